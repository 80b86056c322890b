import { identity } from '../math/matrix.js';
import type { SceneNode } from './node.js';

const scratch = /* @__PURE__ */ identity();
const MOST = 2 ** 12;

/** The device pixels that one unit of a node's x (0) or y (1) takes, at its origin. */
export function densityOf(node: SceneNode, axis: 0 | 1): number {
  const { scene } = node;
  const { width, height, deviceWidth, deviceHeight } = scene.viewport;
  const m = node.matrixToCanvas(scratch);
  const at = axis * 4;
  const w = m[15];
  const x = ((m[at]! - (m[at + 3]! * m[12]) / w) * deviceWidth) / width;
  const y = ((m[at + 1]! - (m[at + 3]! * m[13]) / w) * deviceHeight) / height;
  const density = Math.sqrt(x * x + y * y) / w;
  return density >= 0 ? Math.min(Math.max(density, 1 / MOST), MOST) : 1;
}

/** A node whose quads depend on how large it is drawn. */
export interface Scaled extends SceneNode {
  /** Whether they were made for another size. */
  readonly misfit: boolean;
}
