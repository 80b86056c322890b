import type { Point } from '../math/matrix.js';
import { primitivesIn } from '../render/items.js';
import type { Stage } from '../runtime/stage.js';
import { chainOf } from '../scene/chain.js';
import { hasPointerHandler } from '../scene/inputs.js';
import type { SceneNode } from '../scene/node.js';
import { rolesOf } from '../scene/roles.js';
import { activeBeside, block, place } from './blocks.js';
import { isRestless, StaleTwins } from './stale-twins.js';
import { describe, type Twin } from './twin.js';
import { TwinOrder } from './twin-order.js';
import { cornerOf, isWorld, TwinPlacer } from './twin-placer.js';
import { zoomOf } from './zoom.js';

/**
 * A DOM element for each node with a role or a label, at its bounds. They lie over the canvas, where a screen reader's
 * touch and a test's click look for them. They are clipped to it, so the focus ring is an element of its own.
 * The contents of each `Html` are among them, in tree order.
 */
export class AccessibilityTree {
  readonly element = block(
    'pointer-events:none;-webkit-text-fill-color:transparent;overflow:hidden;overflow:clip;transform-origin:0 0;' +
      '-webkit-user-select:none;user-select:none;-webkit-tap-highlight-color:transparent',
  );
  /** As in a browser, focus that came by a pointer shows no ring. */
  byPointer = false;
  private readonly ring = block(
    'pointer-events:none;outline:2px solid #fff;box-shadow:0 0 0 4px #101010;border-radius:2px',
  );
  private readonly order: TwinOrder;
  private readonly stale: StaleTwins;
  private readonly placer: TwinPlacer;
  /** That of the canvas, as of the last sync. */
  private ordering = -1;
  private syncing = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly stage: Stage,
  ) {
    this.stale = new StaleTwins(stage.scene, stage.builder.tree);
    this.order = new TwinOrder(this.element, stage.scene, stage.builder.tree, this.stale.reworded);
    this.placer = new TwinPlacer(stage.builder.tree);
    stage.scene.inputs.enrolled = this.stale.rearranged;
    stage.scene.inputs.relabelled = this.stale.reworded;
    stage.builder.watchers.add(this.stale.note);
    stage.scene.inputs.focus = (node) => this.focus(node, false);
    this.element.addEventListener('focusout', () => (this.byPointer = false));
    // As in react-dom, contents that are moved or removed do not hear of the focus that they lose by that.
    for (const type of ['focusin', 'focusout'])
      this.element.addEventListener(type, (event) => this.syncing && event.stopPropagation(), true);
  }

  /** The node of an event's target. Events that a change of the mirror itself causes have none. */
  nodeOf(target: EventTarget | null): SceneNode | undefined {
    return this.syncing ? undefined : this.order.nodes.get(target!);
  }

  /** Whether an event's target is in an `Html`. */
  isEmbedded(target: EventTarget | null): boolean {
    return target !== this.element && !this.order.nodes.has(target!) && this.element.contains(target as Node | null);
  }

  /** Where on the canvas an event on a node's twin happened, in logical pixels. */
  locate(node: SceneNode, { offsetX, offsetY }: MouseEvent): Point {
    const { canvas, element } = this;
    const { width, height } = this.stage.scene.viewport;
    const { x, y } = cornerOf(this.order.twins.get(node));
    const zoom = zoomOf(canvas);
    // The page may have moved the canvas since the twins were placed.
    return {
      x: x + offsetX / zoom + ((element.offsetLeft - canvas.offsetLeft) * width) / canvas.clientWidth,
      y: y + offsetY / zoom + ((element.offsetTop - canvas.offsetTop) * height) / canvas.clientHeight,
    };
  }

  /** Shows the canvas's cursor over the twins too. On their parent, it would have the browser restyle them all. */
  showCursor(cursor: string): void {
    this.placer.cursor = cursor;
    for (const { element } of this.placer.near.values()) element.style.cursor = cursor;
  }

  focus(node: SceneNode, byPointer: boolean): void {
    this.sync();
    this.order.twins.get(node)?.element.focus({ preventScroll: true });
    this.byPointer = byPointer;
    this.sync();
  }

  sync(): void {
    const { scene, builder } = this.stage;
    const { labelled, embedded } = scene.inputs;
    const { element, canvas, ring } = this;
    if (this.syncing || labelled.size + embedded.size + this.order.twins.size === 0) return;
    builder.update();
    const { width, height } = scene.viewport;
    const { offsetLeft: left, offsetTop: top } = canvas;
    const [scaleX, scaleY] = [canvas.clientWidth / width || 1, canvas.clientHeight / height || 1];
    const active = activeBeside(canvas);

    this.syncing = true;
    if (element.previousSibling !== canvas) canvas.after(element);
    place(element, { x: left, y: top, width, height });
    element.style.transform = `scale(${scaleX}, ${scaleY})`;
    const aroundFocus: (Twin | undefined)[] = [];
    const inContents = this.isEmbedded(active);
    for (let at = active; at && !inContents; at = at.parentElement)
      aroundFocus.push(this.order.twins.get(this.order.nodes.get(at)!));
    this.update();
    for (const { element: holder, outer } of this.order.holders.values()) {
      // Its own space is the canvas's, in CSS pixels.
      const { x, y } = cornerOf(outer);
      place(holder, { x: -x, y: -y, width: 0, height: 0 });
      holder.style.transform = `scale(${1 / scaleX}, ${1 / scaleY})`;
    }
    // An element that is moved or removed loses the focus. It goes back to it, or else to the nearest around it.
    const focused = aroundFocus.find(
      (twin) => twin && element.contains(twin.element) && !twin.element.hidden && !twin.element.style.visibility,
    );
    const wanted = inContents ? active : focused?.element;
    if (wanted && wanted !== activeBeside(canvas)) wanted.focus({ preventScroll: true });
    this.syncing = false;

    if (!focused || this.byPointer) return ring.remove();
    const box = this.placer.boundsOf(focused, this.order.nodes.get(focused.element)!);
    place(ring, {
      x: left + box.x * scaleX,
      y: top + box.y * scaleY,
      width: box.width * scaleX,
      height: box.height * scaleY,
    });
    if (!ring.isConnected) element.after(ring);
  }

  dispose(): void {
    this.syncing = true;
    this.element.remove();
    this.ring.remove();
  }

  private update(): void {
    const { stale, placer } = this;
    const { builder } = this.stage;
    const rearranged = stale.rearranged.size > 0;
    if (rearranged) this.order.update(stale.rearranged, activeBeside(this.canvas));
    for (const node of stale.reshaped) if (this.order.twins.has(node)) this.order.twins.get(node)!.local = undefined;
    const restacks = rearranged || stale.reworded.size > 0 || builder.canvas.ordering !== this.ordering;
    for (const node of stale.reworded) this.reword(node);
    if (placer.update(builder.canvas.visibility.root, this.order.twins) || restacks) this.stack();
    this.ordering = builder.canvas.ordering;
    stale.clear();
  }

  /** Where twins overlap, that of the node which the pointer would meet is on top. */
  private stack(): void {
    const near = [...this.placer.near];
    const listening = new Set(near.flatMap(([node]) => (chainOf(node).some(hasPointerHandler) ? node : [])));
    const ranks = new Map<SceneNode, number>();
    if (listening.size > 1)
      for (const [rank, { node }] of primitivesIn(this.stage.builder.canvas.sorted()).entries()) ranks.set(node, rank);
    const levels = new Map<Twin | undefined, number>();
    const rankOf = (node: SceneNode | null): number | undefined =>
      node ? (ranks.get(node) ?? rankOf(node.firstChild)) : undefined;
    // Inner ones come first, and lift those around them.
    for (const [node, twin] of near.reverse()) {
      const own = listening.has(node) ? (rankOf(node) ?? 0) + 2 : 0;
      const level = Math.max(own, levels.get(twin) ?? 0);
      levels.set(twin.outer, Math.max(level, levels.get(twin.outer) ?? 0));
      const { style } = twin.element;
      if (style.zIndex !== String(level)) style.zIndex = String(level);
    }
    // Contents lie over every twin, so none around them may have a stack of its own.
    for (let { outer: twin } of this.order.holders.values())
      for (; twin; twin = twin.outer) twin.element.style.zIndex = '';
  }

  private reword(node: SceneNode): void {
    const twin = this.order.twins.get(node);
    if (!twin) return;
    // A span that is cut off, or is not revealed yet, is no link.
    if (node.shapesParent) twin.element.hidden = !rolesOf(node).isArea?.();
    twin.restless = !isWorld(node) && isRestless(node);
    describe(twin, node, this.order.twins);
  }
}
