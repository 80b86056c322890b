// What only some nodes do. Each role is a small interface, which a node takes on by implementing it.
import type { Mutable, Viewport } from '../frame/frame.js';
import type { Matrix, Point } from '../math/matrix.js';
import type { Footprint } from './footprint.js';
import type { SceneNode } from './node.js';
import type { Transform } from './transform.js';
import type { View } from './view.js';

/** A node that lays its children out. */
export interface Arranger {
  /** Appends to `m` where one of its children goes. */
  placeChild(child: SceneNode, m: Matrix): void;
}

/** An arranger that shows its children only within its own extent, and can move them all at once. */
export interface Scrolling extends Arranger {
  /** How far it is scrolled. `placeChild` includes this, for all but the shape of its mask. */
  readonly scrollOffset: Readonly<Point>;
}

/** A node with named parts that its children can follow. */
export interface Rig {
  /** Appends to `m` where one of its parts is. */
  applyAttachment(child: SceneNode, part: string, m: Matrix): void;
}

/** A node that shows words. */
export interface Captioned {
  readonly caption: string;
  /** The accessible role that it has when it is given none. */
  impliedRole(): string | undefined;
}

/** A node that the pointer may hit wherever it `covers` a point, even where it draws nothing. */
export interface Area {
  isArea(): boolean;
}

/** A node that adds fields of its own to pointer events. */
export interface EventDetail {
  /** `local` is in the node's space, which `transform` takes onto the view that the pointer is over. */
  eventFields(local: Point, transform: Transform): object;
}

/** A node whose surface is not in its plane. */
export interface Solid {
  /** Where a point of its view is on that surface, in the space of `wanted`. */
  surfaceAt(
    at: { point: Point; transform: Transform },
    wanted: Transform,
  ): readonly [x: number, y: number, z: number] | undefined;
}

/** A node that draws some distance past its `inkBounds`, which is measured on the canvas and so is the same at any zoom. */
export interface Spreading {
  /** In logical or device pixels, whichever are larger. */
  readonly screenReach: number;
}

/** A node that shows a view of another within its extent, which the pointer can reach into. */
export interface Porthole {
  /** The node whose children it shows, if that is mounted. */
  readonly subject: SceneNode | undefined;
  /** Its size, as finely as it is drawn there. */
  viewportFor(footprint: Footprint): Viewport;
  viewOf(subject: SceneNode, viewport: Viewport): Mutable<View>;
}

export const isPorthole = (node: SceneNode): node is SceneNode & Porthole => rolesOf(node).viewOf !== undefined;

type Roles = Scrolling & Porthole & Rig & Captioned & Area & EventDetail & Solid & Spreading;

/** The members of whichever roles a node has. */
export const rolesOf = (node: SceneNode): Partial<Roles> => node as Partial<Roles>;

export const isScrolling = (node: SceneNode): boolean => rolesOf(node).scrollOffset !== undefined;
