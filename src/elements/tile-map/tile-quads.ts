import { texelAt } from '../../assets/frames.js';
import type { Placement } from '../../assets/maps/placement.js';
import { pixelsOf } from '../../assets/pixels.js';
import { frameOf, type Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import type { Quad, QuadSink } from '../../scene/quad.js';
import { filter } from '../../scene/texels.js';
import { quadOf } from '../sprite/single-quad.js';

/** Each texture's quad over a unit square around the origin, as of a version of its bitmap. */
const units = /* @__PURE__ */ new WeakMap<Texture, { version: number; quad: Quad | null }>();

function unitQuadOf(texture: Texture): Quad | null {
  const { version } = texture.bitmap;
  let known = units.get(texture);
  if (known?.version !== version)
    units.set(texture, (known = { version, quad: quadOf({ texture, area: new Box().set(-0.5, -0.5, 0.5, 0.5) }) }));
  return known.quad;
}

/** Cuts an upright quad down to a box, however its picture is flipped or turned. */
function cut({ corners: c }: Quad, box: Box): void {
  for (let axis = 0; axis < 2; axis++) {
    const least = axis === 0 ? box.left : box.top;
    const most = axis === 0 ? box.right : box.bottom;
    // The corner that differs from the first along this axis.
    const next = c[4 + axis] === c[axis] ? 8 : 4;
    const length = c[next + axis]! - c[axis]!;
    const du = (c[next + 2]! - c[2]!) / length;
    const dv = (c[next + 3]! - c[3]!) / length;
    for (let at = 0; length !== 0 && at < 16; at += 4) {
      const shift = Math.min(Math.max(c[at + axis]!, least), most) - c[at + axis]!;
      c[at + axis]! += shift;
      c[at + 2]! += shift * du;
      c[at + 3]! += shift * dv;
    }
  }
}

/** Adds the quad of a tile's picture, and returns whether it has one. Neighbours get the very same corners, so they meet. */
export function emitTile(sink: QuadSink, texture: Texture, { x, y, ax, ay, bx, by }: Placement, clip?: Box): boolean {
  const unit = unitQuadOf(texture);
  if (!unit) return false;
  const { quad } = sink;
  const { corners, texelBounds } = unit;
  for (let i = 0; i < 4; i++) {
    const across = corners[i * 4]!;
    const down = corners[i * 4 + 1]!;
    quad.setCorner(
      i,
      x + across * ax + down * bx,
      y + across * ay + down * by,
      corners[i * 4 + 2]!,
      corners[i * 4 + 3]!,
    );
  }
  if (clip) cut(quad, clip);
  quad.setTexelBounds(unit.bitmap, texelBounds[0]!, texelBounds[1]!, texelBounds[2]!, texelBounds[3]!, texture.frame);
  sink.add();
  return true;
}

/** Whether a picture is mostly opaque at a point. Where its pixels cannot be read, all of it is. */
export function isInked(texture: Texture, placement: Placement, x: number, y: number): boolean {
  const at = placement.locate(x, y);
  const texel = at && texelAt(frameOf(texture), at.x, at.y);
  const pixels = texel && pixelsOf(texture.bitmap);
  return !!texel && (!pixels || filter(pixels, texel.x, texel.y, false)[3] >= 0.5);
}
