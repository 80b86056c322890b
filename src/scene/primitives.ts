import { Box } from '../math/box.js';
import type { Color } from '../math/color.js';
import type { SceneNode } from './node.js';
import type { Blend, Pass, Sort } from './priorities.js';
import type { QuadSink } from './quad.js';

/** The props that say how an item blends and meets depth. */
export interface Paint {
  blend: Blend;
  alpha: boolean | undefined;
  alphaTest: number | undefined;
  color: Color;
  flash: number;
  flashColor: Color;
  depthTest: boolean | undefined;
  depthWrite: boolean | undefined;
}

/** What makes a node a unit or a translucent. */
export interface Grouping {
  readonly sort: Sort | undefined;
  readonly translucent: boolean;
  readonly isolate: boolean;
  readonly flatten: boolean;
  readonly blend: Blend;
  readonly depthWrite: boolean | undefined;
}

/** One item that is not a group. Its node makes it, and the planner fills in the rest. */
abstract class Leaf {
  // What the order depends on. The planner reorders when one of these changes.
  blend: Blend = 'normal';
  /** Whether it is in the solid pass when all that it inherits is opaque. */
  solid = false;
  depthTest = false;
  /** Left undefined, it follows the pass. */
  depthWrite: boolean | undefined = undefined;
  /** How many times it may cover one pixel. At 0 there is nothing to draw. */
  layers = 0;
  /** Set for an item that covers the canvas, before or after all else in its list. */
  cover: 'under' | 'over' | null = null;

  /** The alpha of its colour. */
  opacity = 1;

  // Its place in the order.
  priority = 0;
  pass: Pass = 'alpha';
  band = 0;
  key = 0;
  /** Its z on the canvas, or NaN where that is not the same all over. */
  level = 0;

  constructor(readonly node: SceneNode) {}
}

/** A node that is drawn as quads in its plane z = 0. */
export interface FlatSource extends SceneNode {
  readonly paint: Paint;
  /** Whether it may make more than one quad. */
  readonly composite: boolean;
  layOut(sink: QuadSink): void;
}

export class Flat extends Leaf {
  readonly kind = 'flat';
  declare readonly node: FlatSource;
  /** The lasting slots of its quads. */
  slots: number[] = [];
  /** Whether its quads are placed by its node's own space, and not within its parent's. */
  ownSpace = false;
  /** What its quads cover, before the node's position and rotation or its own space apply. */
  readonly ink = new Box();
}

export type Primitive = Flat;
