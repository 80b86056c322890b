// A sprite's shadow is more quads of its own, so it breaks no batch. A blurred one is painted once, and shared.
import { filterOf } from '../../assets/bitmap.js';
import { pixelsOf } from '../../assets/pixels.js';
import { frameOf, Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import { BLUR_REACH } from '../../scene/filters.js';
import type { PaintedCache } from '../../scene/detail.js';
import type { BareSink, QuadSink } from '../../scene/quad.js';
import { castInto, LONGEST, paintBlurred, type Shadow } from '../paints/shadow.js';
import { boxOf, type Corners } from './framing.js';
import { joinRounded, map } from './mapped.js';
import { emitPicture } from './picture.js';
import { isReducible, reduce } from './reduction.js';
import { enlarge, idOf, wholeWindow } from './vector.js';

/** A sprite, as what casts a shadow. */
export interface Silhouette {
  /** It is `null` where texels have no say. */
  readonly texture: Texture | null;
  /** Of the part of the sprite's box that shows. */
  readonly corners: Corners;
  /** Whether its picture is simply stretched over that, and all else that its shape depends on. */
  readonly stretches: boolean;
  readonly layout: readonly unknown[];
  /** Whether its own quads are of the rounded class. */
  readonly rounded: boolean;
  /** The longest texture that the GPU takes. */
  readonly limit: number;
  /** Adds its quads, as they are for a texture that stands for its own. */
  emit(sink: BareSink, texture: Texture | null): void;
  /** The same for the view, as it is drawn there. */
  draw(sink: QuadSink, texture: Texture | null): void;
}

/** In texels. The shadow of a photo or an SVG is painted from a copy that is about this long. */
const THUMBNAIL = 384;
/** To an octave. A blur is then within 2% of what was asked for. */
const STEPS = 18;

function thumbnailOf(texture: Texture, painted: PaintedCache, limit: number): Texture {
  const { bitmap, resolution } = texture;
  const whole = bitmap.vector ? bitmap : frameOf(texture);
  const times = 2 ** Math.round(Math.log2(THUMBNAIL / Math.max(whole.width, whole.height)));
  const rescaling = { times, window: wholeWindow(whole, times) };
  if (bitmap.vector && times > 1) return enlarge(texture, rescaling, painted);
  if (!isReducible(texture, true, limit)) return texture;
  return new Texture(reduce(texture, rescaling, painted).bitmap, resolution * times);
}

/** A video, a view's texture and a picture that cannot be read count as opaque. */
function isOpaque(texture: Texture, painted: PaintedCache, limit: number): boolean {
  const { bitmap, frame } = texture;
  if (bitmap.play || bitmap.sampling.rendered) return true;
  // The cache follows the bitmap, which may be painted again.
  const known = painted.get(`opaque ${idOf(bitmap)}`, () => ({ bitmap, share: 0, version: -1, opaque: false }), bitmap);
  if (known.version !== bitmap.version) {
    const { data = [] } = pixelsOf(thumbnailOf(new Texture(bitmap), painted, limit).bitmap) ?? {};
    let at = 3;
    while (data[at] === 255) at += 4;
    known.version = bitmap.version;
    known.opaque = at > data.length;
  }
  return known.opaque && (!frame || frame.width * frame.height === frame.fullWidth * frame.fullHeight);
}

/** Boxes of any size share the shadow of the least one whose corners do not touch each other's. */
function emitBoxShadow(sink: QuadSink, blur: number, [x, y, across, down, ...radii]: Corners): void {
  const least = Math.max(...radii) + (BLUR_REACH + 1) * blur;
  const corners: Corners = [0, 0, Math.min(across, least), Math.min(down, least), ...radii];
  const box = boxOf(corners);
  const { bitmap, area } = sink.painted.get(`shadow ${blur} ${corners.join()}`, () =>
    paintBlurred(blur, box, (into) => {
      into.quad.setImage(null, box.left, box.top, box.right, box.bottom);
      map(into.quad, corners);
      into.add();
    }),
  );
  const { left, top, right, bottom } = area;
  const [wider, taller] = [across - corners[2], down - corners[3]];
  emitPicture(
    sink,
    new Texture(bitmap, bitmap.width / (right - left)),
    box.set(x + left - wider, y + top - taller, x + right + wider, y + bottom + taller),
    {
      alpha: true,
      slice: [taller && -top, wider && right, taller && bottom, wider && -left],
      tile: false,
      tileOffsetX: 0,
      tileOffsetY: 0,
    },
  );
}

/** It is painted in units of its blur. Sizes go in small steps where they can, so that one which changes is seldom painted again. */
function emitPictureShadow(sink: QuadSink, blur: number, texture: Texture, silhouette: Silhouette): void {
  const { corners, stretches, layout, limit } = silhouette;
  const { quad, painted, footprint } = sink;
  const { bitmap, frame, resolution } = texture;
  const [x, y, across, down] = corners;
  const stepped = (side: number) =>
    stretches ? 2 ** (Math.round(Math.log2(side / blur) * STEPS) / STEPS) : side / blur;
  const [width, height] = [stepped(across), stepped(down)];
  const [unitX, unitY] = [across / width, down / height];
  const nearest = filterOf(bitmap, footprint.viewport.pixelArt) === 'nearest';
  const key = JSON.stringify([idOf(bitmap), bitmap.version, frame, resolution, nearest, width, height, layout]);
  function cast(into: BareSink): void {
    function add(): void {
      into.quad.corners.forEach(
        (value, i, all) => (all[i] = i & 2 ? value : i & 1 ? (value - y) / unitY : (value - x) / unitX),
      );
      into.add();
    }
    silhouette.emit({ quad: into.quad, add }, thumbnailOf(texture, painted, limit));
  }
  const paint = () => paintBlurred(1, new Box().set(-width, -height, width, height), cast, nearest);
  const { bitmap: picture, area } = painted.get(key, paint, bitmap);
  quad.setImage(picture, x + area.left * unitX, y + area.top * unitY, x + area.right * unitX, y + area.bottom * unitY);
  sink.add();
}

export function emitShadow(own: QuadSink, shadow: Shadow, silhouette: Silhouette): void {
  const { texture, corners, limit, rounded } = silhouette;
  const { quad, painted, footprint } = own;
  const { blur = 0 } = shadow;
  function add(): void {
    if (rounded && !quad.material) joinRounded(quad);
    own.add();
  }
  const sink = castInto({ quad, painted, footprint, add }, shadow, 0xffffff);
  quad.silhouette = true;
  const shortest = Math.min(corners[2], corners[3]);
  if (blur * LONGEST <= shortest * 2 || shortest === 0) silhouette.draw(sink, texture);
  else {
    quad.maxReduction = 1;
    if (!texture || isOpaque(texture, painted, limit)) emitBoxShadow(sink, blur, corners);
    else emitPictureShadow(sink, blur, texture, silhouette);
  }
  quad.silhouette = false;
  quad.maxReduction = Infinity;
  quad.setMaterial(null);
}
