import type { Order } from '../draw/order.js';
import type { SceneNode } from '../draw/pierce.js';
import type { Point } from '../math/matrix.js';
import { shareAt } from './pixel.js';

/** What hit tests ask of masks. */
export const masks = {
  shareAt: (order: Order, node: SceneNode, point: Point): number => shareAt(node, { ...point, order }).share,

  /** Whether every mask around a node lets some of it through at a point. */
  lets(order: Order, node: SceneNode, point: Point): boolean {
    for (let at: SceneNode | null = node; at; at = at.up) {
      if (at.grouping?.stencil || (at.grouping?.mask && masks.shareAt(order, at, point) === 0)) return false;
    }
    return true;
  },
};
