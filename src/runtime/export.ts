import type { Bounds } from '../math/box.js';
import type { ViewBuilder } from '../render/view-builder.js';
import { aPositiveNumber, checkOptions, isRecord, rule, type Rules } from '../validate/rules.js';
import { withoutNulls } from './options.js';
import type { Stage } from './stage.js';

/** Which picture of a scene to take. With neither option, it is the canvas's own. */
export interface PictureOptions {
  /** Any rectangle in logical pixels, on the canvas or off it, such as a node's `getBounds()`. By default, the canvas. */
  bounds?: Bounds | undefined;
  /** Pixels of the picture to a logical one. By default, as many as the canvas has. */
  pixelRatio?: number | undefined;
}

/** Chromium silently shrinks a drawing buffer of more pixels than this. */
export const LARGEST_AREA = 5760 * 5760;

const isBounds = (value: unknown) =>
  isRecord(value) &&
  [value.x, value.y].every(Number.isFinite) &&
  [value.width, value.height].every((side) => aPositiveNumber.accepts(side));

export const PICTURE_RULES: Rules<PictureOptions> = {
  bounds: /* @__PURE__ */ rule('{ x, y, width, height }, with a width and a height above 0', isBounds),
  pixelRatio: aPositiveNumber,
};

/** Draws the picture that the options ask for, and gives what `read` makes of its target, or of the canvas. */
export function takePicture(
  subject: string,
  stage: Stage,
  options: PictureOptions,
  read: (view?: ViewBuilder) => ImageData,
): ImageData {
  checkOptions(subject, (options = withoutNulls(options)), PICTURE_RULES);
  const isCanvas = !options.bounds && !options.pixelRatio;
  stage.refresh(isCanvas);
  if (isCanvas) return enlarge(read(), stage.shown.width, stage.shown.height);

  const { scene, builder, platform } = stage;
  const { viewport } = scene;
  const { bounds = { ...viewport, x: 0, y: 0 } } = options;
  const { pixelRatio = stage.shown.width / viewport.width || stage.size.pixelRatio } = options;
  const pixels = (length: number) => Math.max(Math.round(length * pixelRatio), 1);
  const [across, down] = [pixels(bounds.width), pixels(bounds.height)];
  if (Math.max(across, down) > platform.textureLimit || across * down > LARGEST_AREA) {
    const limit = `${platform.textureLimit} on a side and ${LARGEST_AREA} in all`;
    throw new Error(`${subject} was asked for ${across} x ${down} pixels, and the limit is ${limit}.`);
  }

  const [width, height] = [across / pixelRatio, down / pixelRatio];
  const size = {
    width,
    height,
    deviceWidth: stage.pixelsFor(width, across),
    deviceHeight: stage.pixelsFor(height, down),
  };
  const crop = { x: bounds.x, y: bounds.y, screen: viewport };
  const view = builder.openView({ ...scene.canvas, viewport: { ...viewport, ...size }, crop });
  try {
    stage.guard(() => stage.execute(view));
    return enlarge(read(view), across, down);
  } finally {
    builder.closeView(view);
  }
}

/** Scales strict pixel art up, as a browser shows it. Any other picture has this size already. */
function enlarge(image: ImageData, width: number, height: number): ImageData {
  if (width * height <= image.width * image.height) return image;
  const from = new Uint32Array(image.data.buffer);
  const nearest = (at: number, side: number, of: number) => Math.floor(((at + 0.5) * side) / of);
  const pixelAt = (_: number, i: number) =>
    from[nearest(Math.floor(i / width), image.height, height) * image.width + nearest(i % width, image.width, width)]!;
  const data = new Uint8ClampedArray(new Uint32Array(width * height).map(pixelAt).buffer);
  return 'colorSpace' in image ? new ImageData(data, width) : ({ data, width, height } as ImageData);
}
