import type { Viewport } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { narrow, shift } from '../../math/clip.js';
import { isPaintedWhole, narrowToView } from '../../scene/detail.js';
import type { Footprint } from '../../scene/footprint.js';
import type { Crop } from '../../scene/view.js';
import type { ViewSource } from './source.js';

/** In device pixels. A cutout that is longer than this, as that of a tilted view may be, is stretched. */
const LONGEST = 4096;
/** In device pixels, roughly: a cutout's edges lie on a grid, so that it seldom changes. */
const GRAIN = 256;

/** The part of a `<View>` that is drawn. */
export interface Cutout {
  readonly viewport: Viewport;
  readonly crop: Crop;
}

/** All of a small view, and of a large one what may be seen, if anything. */
export function cutoutOf(node: ViewSource, footprint: Footprint): Cutout | undefined {
  const screen = node.viewportFor(footprint);
  const area = new Box().set(0, 0, screen.width, screen.height);
  const [across, down] = [screen.deviceWidth / screen.width, screen.deviceHeight / screen.height];
  if (!isPaintedWhole(screen.deviceWidth, screen.deviceHeight)) {
    const extent = node.extent(new Box());
    const seen = shift(narrowToView(new Box().add(extent), footprint), -extent.left, -extent.top);
    // A power of two, so that at usual scales it is a whole number of both logical and device pixels.
    const step = 2 ** Math.round(Math.log2(GRAIN / Math.max(across, down)));
    const before = (at: number) => Math.floor(at / step) * step;
    narrow(area, seen.set(before(seen.left), before(seen.top), -before(-seen.right), -before(-seen.bottom)));
  }
  if (area.empty) return undefined;
  const { x, y, width, height } = area.toBounds();
  const share = Math.min(Math.min(LONGEST, node.scene.textureLimit) / Math.max(width * across, height * down), 1);
  const pixels = (length: number) => Math.max(Math.round(length * share), 1);
  return {
    viewport: { ...screen, width, height, deviceWidth: pixels(width * across), deviceHeight: pixels(height * down) },
    crop: { x, y, screen, isOnScreen: true },
  };
}
