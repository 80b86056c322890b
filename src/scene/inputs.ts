import { Box, type Bounds } from '../math/box.js';
import type { Point } from '../math/matrix.js';
import { flatten, type Points } from '../math/path.js';
import { ORDER, type SceneNode } from './node.js';

export const POINTER_HANDLERS = [
  'onClick',
  'onDoubleClick',
  'onContextMenu',
  'onPointerDown',
  'onPointerUp',
  'onPointerMove',
  'onPointerOver',
  'onPointerOut',
  'onPointerEnter',
  'onPointerLeave',
  'onPointerCancel',
  'onLostPointerCapture',
  'onWheel',
] as const;
export const FOCUS_HANDLERS = ['onFocus', 'onBlur', 'onKeyDown', 'onKeyUp'] as const;

export type HandlerName = (typeof POINTER_HANDLERS)[number] | (typeof FOCUS_HANDLERS)[number];

/** In the element's own space: a rectangle from its top left, a circle, or a polygon. */
export type HitShape =
  | (Partial<Bounds> & Pick<Bounds, 'width' | 'height'>)
  | { x?: number; y?: number; radius: number }
  | { points: Points };

export function boxOf(shape: HitShape): Box {
  const box = new Box();
  if ('points' in shape) {
    const flat = flatten(shape.points);
    for (let i = 0; i < flat.length; i += 2) box.addPoint(flat[i]!, flat[i + 1]!, 0);
    return box;
  }
  const { x = 0, y = 0 } = shape;
  if (!('radius' in shape)) return box.set(x, y, x + shape.width, y + shape.height);
  return box.set(x - shape.radius, y - shape.radius, x + shape.radius, y + shape.radius);
}

/** Where the pointer finds a node on the canvas: the box around its hit area, or else its bounds. */
export function hitBoundsOf(node: SceneNode): Bounds {
  const area = node.input?.hitArea;
  return typeof area === 'object'
    ? new Box().addProjected(boxOf(area), node.matrixToCanvas()).toBounds()
    : node.getBounds();
}

/** The point of an action that is aimed at a node, such as a click by the keyboard. */
export function middleOf(node: SceneNode): Point {
  const area = node.input?.hitArea;
  const { x, y, width, height } = typeof area === 'object' ? boxOf(area).toBounds() : node.getBounds();
  const middle = { x: x + width / 2, y: y + height / 2 };
  return typeof area === 'object' ? node.toCanvas(middle.x, middle.y) : middle;
}

/** The props of a node that are about input. Most nodes have none. */
export interface InputValues extends Partial<Record<HandlerName, (event: unknown) => void>> {
  hitArea?: 'alpha' | HitShape;
  pointerEvents?: 'auto' | 'none';
  cursor?: string;
  role?: string;
  tabIndex?: number;
  [aria: `aria-${string}`]: string | number | boolean | undefined;
  [data: `data-${string}`]: unknown;
}

export const hasPointerHandler = ({ input }: SceneNode): boolean =>
  input !== null && POINTER_HANDLERS.some((name) => input[name]);

/** The nodes of a scene that take input, so that the others cost nothing. */
export class Inputs {
  /** Those with a pointer handler or a cursor. */
  readonly listeners = new Set<SceneNode>();
  /** Those with a role or a label. */
  readonly labelled = new Set<SceneNode>();
  /** By pointer id. */
  readonly captures = new Map<number, SceneNode>();
  /** Rises when a node gains or loses an input prop. */
  version = 0;
  /** Moves the keyboard's focus, where there is a document. */
  focus: ((node: SceneNode) => void) | undefined;

  /** Call when a node with input props has come, gone or changed. */
  note(node: SceneNode): void {
    const { cursor, role, 'aria-label': label } = node.input!;
    const keep = (set: Set<SceneNode>, wanted: boolean) => (node.mounted && wanted ? set.add(node) : set.delete(node));
    keep(this.listeners, cursor !== undefined || hasPointerHandler(node));
    const { size } = this.labelled;
    keep(this.labelled, role !== undefined || label !== undefined);
    // Their twins in the document go in tree order, which only a reordering notes.
    if (this.labelled.size > size) node.touch(ORDER);
    this.version++;
  }
}
