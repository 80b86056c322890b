import type { SceneNode } from '../scene/node.js';

/**
 * Whether a prop that has `count` of something is within its limit. If not, that is reported, and the caller leaves the
 * element out. It is not thrown, since data that has grown too large must not take the rest of the scene with it.
 */
export function checkLimit(
  node: SceneNode,
  name: string,
  value: unknown,
  count: number,
  what: string,
  limit: number,
): boolean {
  if (count > limit) node.reportInvalid(name, value, `It has ${count} ${what}, and the limit is ${limit}.`);
  return count <= limit;
}
