import { type Bounds, Box } from '../math/box.js';
import type { Point } from '../math/matrix.js';
import * as Dirty from './dirty.js';
import { boxOf, POINTER_HANDLERS } from './input-values.js';
import type { SceneNode } from './node.js';
import { isScrolling, rolesOf } from './roles.js';

/** Where the pointer finds a node on the canvas: the box around its hit area, or else its bounds. */
export function hitBoundsOf(node: SceneNode): Bounds {
  const area = node.input?.hitArea;
  return typeof area === 'object'
    ? new Box().addProjected(boxOf(area), node.transformOnCanvas().matrix).toBounds()
    : node.getBounds();
}

/** The point of an action that is aimed at a node, such as a click by the keyboard. */
export function middleOf(node: SceneNode): Point {
  const area = node.input?.hitArea;
  const { x, y, width, height } = typeof area === 'object' ? boxOf(area).toBounds() : node.getBounds();
  const middle = { x: x + width / 2, y: y + height / 2 };
  return typeof area === 'object' ? node.toCanvas(middle.x, middle.y) : middle;
}

export const hasPointerHandler = ({ input }: SceneNode): boolean =>
  input !== null && POINTER_HANDLERS.some((name) => input[name]);

/** The nodes of a scene that take input, so that the others cost nothing. */
export class Inputs {
  /** Those with a pointer handler or a cursor. */
  readonly listeners = new Set<SceneNode>();
  /** Of those, the ones that may follow a drag, that take the wheel, and that scroll. */
  readonly draggers = new Set<SceneNode>();
  readonly wheelers = new Set<SceneNode>();
  readonly scrollers = new Set<SceneNode>();
  /** Those with a role or a label. */
  readonly labelled = new Set<SceneNode>();
  /** The elements that hold the contents of each `Html`. They go among the accessible twins, so that Tab follows the tree. */
  readonly embedded = new Map<SceneNode, HTMLElement>();
  /** By pointer id. */
  readonly captures = new Map<number, SceneNode>();
  /** Rises when a node gains or loses an input prop. */
  version = 0;
  /** The nodes that have come to need an element on the page, or no longer do. Whoever mirrors them empties it. */
  enrolled: Set<SceneNode> | undefined;
  /** The labelled nodes whose input props have changed. Whoever mirrors them empties it. */
  relabelled: Set<SceneNode> | undefined;
  /** Where the events come from, if that is on a page. */
  canvas: HTMLCanvasElement | undefined;
  /** Moves the keyboard's focus, where there is a document. */
  focus: ((node: SceneNode) => void) | undefined;

  /** With no element, the node has none any more. */
  embed(node: SceneNode, element?: HTMLElement): void {
    if (element) this.embedded.set(node, element);
    else this.embedded.delete(node);
    this.enrolled?.add(node);
    this.version++;
  }

  /** Call when a node with input props has come, gone or changed. */
  note(node: SceneNode): void {
    const { cursor, role = rolesOf(node).impliedRole?.(), 'aria-label': label } = (node.input ??= {});
    const keep = (set: Set<SceneNode>, wanted: boolean) => (node.mounted && wanted ? set.add(node) : set.delete(node));
    const [listening, labelled] = [this.listeners.size, this.labelled.size];
    keep(this.listeners, cursor !== undefined || hasPointerHandler(node));
    const { onPointerDown, onPointerMove, onWheel } = node.input;
    keep(this.draggers, !isScrolling(node) && !!(onPointerDown ?? onPointerMove));
    keep(this.wheelers, !!onWheel);
    keep(this.scrollers, isScrolling(node) && this.listeners.has(node));
    keep(this.labelled, role !== undefined || label !== undefined);
    if (this.labelled.size !== labelled) this.enrolled?.add(node);
    if (this.labelled.has(node)) this.relabelled?.add(node);
    else this.relabelled?.delete(node);
    if (this.listeners.size > listening || this.labelled.size > labelled)
      node.scene.withoutEditing(() => node.markDirty(Dirty.Input));
    this.version++;
    // The role of a text depends on its spans.
    if (node.shapesParent) this.note(node.parentNode!);
  }
}
