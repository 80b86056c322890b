import { Box, Z_LIMIT } from '../../math/box.js';
import { identity } from '../../math/matrix.js';
import { isUpright, roundHalfDown, snapEdge } from '../../math/pixel-grid.js';
import { isSmall } from '../../render/framing.js';
import { type GroupItem, opacityOf } from '../../render/items.js';
import { QuadPrimitive } from '../../render/quad-primitive.js';

const scratch = /* @__PURE__ */ identity();
const local = /* @__PURE__ */ new Box();
const clipRect = /* @__PURE__ */ new Box();

/** If a mask's shape is one opaque upright rectangle, the device pixels whose centres it covers. It holds until the next call. */
export function plainClipOf({ items, transform }: GroupItem): Box | undefined {
  const item = items[0]!;
  if (
    items.length > 1 ||
    !isSmall(transform.instance.node) ||
    !(item instanceof QuadPrimitive) ||
    !item.node.filled ||
    item.key.blend !== 'normal'
  )
    return undefined;
  const m = item.matrixIn(scratch);
  if (!isUpright(m) || !(Math.abs(item.level) <= Z_LIMIT) || opacityOf(item) < 1 || item.paint.alphaTest)
    return undefined;
  const { width, height, deviceWidth, deviceHeight, pixelArt } = item.transform.viewport;
  const snap = (at: number, ratio: number) => roundHalfDown((pixelArt ? snapEdge(at) : at) * ratio);
  const { left, top, right, bottom } = clipRect.clear().addProjected(item.node.extent(local), m);
  const x = deviceWidth / width;
  const y = deviceHeight / height;
  return clipRect.set(snap(left, x), snap(top, y), snap(right, x), snap(bottom, y));
}
