import { Box } from '../../math/box.js';
import type { Matrix } from '../../math/matrix.js';
import { sameItems } from '../../math/pool.js';
import type { SceneNode } from '../../scene/node.js';
import { type Fades, sameFades } from '../lights/fades.js';

/**
 * Segments in a node's plane, as the x and y of their two ends. Each shades what lies on its right, as seen on the screen, so
 * the edge of a solid goes anticlockwise and leaves the solid itself lit. It never changes.
 */
export type Outline = readonly number[];

/** The outlines of a caster that may lie within a region of its plane. One that has not changed is best the same object. */
export type OutlinesOf = (node: SceneNode, region: Box) => readonly Outline[];

export interface Placing {
  readonly world: Readonly<Matrix>;
  readonly owner: number;
  readonly fades: Fades;
}

export const samePlacing = (a: Placing, b: Placing): boolean =>
  a.owner === b.owner && sameFades(a.fades, b.fades) && sameItems(a.world, b.world);

/** An outline in the world. A change makes it another object. */
export class Wall {
  readonly segments: Float64Array;
  readonly box = new Box();

  constructor(
    readonly outline: Outline,
    readonly placing: Placing,
  ) {
    const m = placing.world;
    const flip = m[0] * m[5] < m[1] * m[4] ? 2 : 0;
    this.segments = new Float64Array(outline.length);
    for (let at = 0; at < outline.length; at += 2) {
      const x = (this.segments[at ^ flip] = m[0] * outline[at]! + m[4] * outline[at + 1]! + m[12]);
      const y = (this.segments[(at ^ flip) + 1] = m[1] * outline[at]! + m[5] * outline[at + 1]! + m[13]);
      this.box.addPoint(x, y, 0);
    }
  }
}
