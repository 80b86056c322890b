import type { Rgba } from '../frame/frame.js';
import { CUT_MARGIN, DEPTH_STEPS } from '../frame/tables.js';
import { Z_LIMIT } from '../math/box.js';
import { unproject, type Matrix, type Point } from '../math/matrix.js';
import type { Primitive } from '../render/primitive.js';
import { mapQuad, texelOf } from './quad-sampling.js';

/** One layer of an item at a point. */
export interface Fragment {
  readonly z: number;
  /** Premultiplied where alpha counts. It is `null` if it was not asked for, or cannot be read. */
  readonly texel: Rgba | null;
  /** False if its texel's alpha discards it. */
  readonly kept: boolean;
  /** Set for the shadow of a sprite, which is drawn but not hit. */
  readonly silhouette?: boolean;
  readonly color: number;
  readonly opacity: number;
}

/** The z of a plane under a point of the canvas, as the depth buffer sees it. NaN where it is not drawn. */
export function depthAt(m: Readonly<Matrix>, { x, y }: Point): number {
  const w = m[3] * x + m[7] * y + m[15];
  const z = (m[2] * x + m[6] * y + m[14]) / w;
  if (!(w > 0 && Math.abs(z) <= Z_LIMIT)) return NaN;
  return m[2] === 0 && m[6] === 0 && m[3] === 0 && m[7] === 0 ? Math.round(z * DEPTH_STEPS) / DEPTH_STEPS : z;
}

/** The layers of an item at a point, in drawing order. Reading texels can copy a whole image, so it is on request. */
export function fragmentsOf(primitive: Primitive, point: Point, texels: boolean): Fragment[] {
  const { viewport } = primitive.transform;
  const fragments: Fragment[] = [];
  const passes = (texel: Rgba | null, test = -1) =>
    !texel || texel[3] > Math.max(primitive.alpha ? 0 : -1, test + CUT_MARGIN);
  primitive.raycast({
    x: point.x,
    y: point.y,
    quad(quad, m, color, opacity) {
      const map = mapQuad(quad, m, viewport);
      const z = depthAt(m, unproject(m, point.x, point.y));
      const { inside } = map(point.x, point.y);
      if (!inside || Number.isNaN(z)) return;
      const texel = texels || quad.material ? texelOf(quad, map, point, primitive.alpha, viewport) : null;
      fragments.push({
        z,
        texel,
        kept: passes(texel, primitive.paint.alphaTest),
        silhouette: quad.silhouette,
        color,
        opacity,
      });
    },
    face(face) {
      if (Math.abs(face.z) > Z_LIMIT) return;
      const kept = !texels || passes([0, 0, 0, face.readAlpha()], primitive.paint.alphaTest ?? face.alphaTest);
      fragments.push({ z: face.z, texel: null, kept, color: 0, opacity: 1 });
    },
  });
  return fragments;
}
