// Picking answers what is at a point, on the CPU: for the pointer and for `hitTest`. It surveys the nodes whose boxes
// are there, and draws nothing.
import type { Point } from '../math/matrix.js';
import type { DrawSorter } from '../render/draw-sorter.js';
import type { FrameBuilder } from '../render/frame-builder.js';
import type { Instance } from '../render/instance.js';
import type { SceneNode } from '../scene/node.js';
import type { Lens } from './lens.js';

/** A node at a point, and what it is seen through. */
export interface Found {
  readonly node: SceneNode;
  readonly lens: Lens | undefined;
}

/** Whom to ask: the nodes with handlers and those inside them, all that the pointer can hit, or simply all. */
export type Among = 'listeners' | 'hittable' | 'all';

/** A point of a view, and the order of at least the items that are there. */
export interface Probe extends Point {
  readonly picker: Picker;
  readonly sorter: DrawSorter;
}

/** The picking of one root, and where its features plug in. */
export class Picker {
  /** How much of its contents a mask lets through. The mask feature sets it. */
  maskShareAt: (node: SceneNode, probe: Probe) => number = () => 1;
  /** What a porthole shows at a point. The view feature sets it. */
  findWithin: (instance: Instance, at: Point, among: Among, lens: Lens | undefined) => Found[] = () => [];

  constructor(readonly builder: FrameBuilder) {}

  /** A point is moved off an edge that it is exactly on, so that left and top edges are in, and the others out. */
  probeAt(x: number, y: number, sorter: DrawSorter): Probe {
    return { x: x + 1e-7, y: y + 1.7e-7, picker: this, sorter };
  }

  /** How much of its contents any node lets through. */
  shareAt(node: SceneNode, probe: Probe): number {
    return node.grouping?.mask ? this.maskShareAt(node, probe) : 1;
  }
}
