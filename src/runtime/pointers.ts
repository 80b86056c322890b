import { findAt, inherited } from '../picking/hits.js';
import type { Found } from '../picking/picker.js';
import { chainOf } from '../scene/chain.js';
import type { HandlerName } from '../scene/input-values.js';
import { hasPointerHandler } from '../scene/inputs.js';
import type { SceneNode } from '../scene/node.js';
import { dispatch, fieldsOf, type Signal } from './events.js';
import type { Stage } from './stage.js';

/** The events that are simply sent to whatever is under the pointer. */
const PLAIN = { dblclick: 'onDoubleClick', contextmenu: 'onContextMenu', wheel: 'onWheel' } as const;

export type PointerAction = keyof typeof PLAIN | 'click' | `pointer${'down' | 'move' | 'up' | 'cancel' | 'leave'}`;

/** Runs the click that a release makes, at once or later. */
type ClickScheduler = (click: () => void) => void;

/** In logical pixels: a captured pointer that has gone further than this from its press is dragging, and will not click. */
const CLICK_SLOP = 5;

interface Pointer {
  signal: Signal;
  /** The node that it is over, and its ancestors. */
  hovered: SceneNode[];
  /** The same of when its main button went down, and where that was, for as long as it may click. */
  press: { nodes: SceneNode[]; at: Signal } | null;
  captor: SceneNode | undefined;
}

/** Turns what pointers do on the canvas into events on nodes. */
export class Pointers {
  /** The CSS cursor of what a pointer was last over. */
  cursor = '';
  /** The node that the last press was on. */
  pressedNode: SceneNode | null = null;
  private readonly pointers = new Map<number, Pointer>();
  private busy = false;

  constructor(private readonly stage: Stage) {}

  /** `aimed` is for an action that is on a node, whatever is at its point. */
  handle(
    action: PointerAction,
    signal: Signal,
    aimed?: SceneNode,
    schedule: ClickScheduler = (click) => click(),
  ): void {
    const id = signal.native.pointerId ?? 1;
    this.run(() => {
      if (action === 'click' || action in PLAIN) {
        const { node = aimed, lens } = (!aimed && this.targetAt(signal)) || {};
        if (action === 'click') this.click(node, { ...signal, lens });
        else this.send(PLAIN[action as keyof typeof PLAIN], node, { ...signal, lens });
      } else {
        const pointer = this.pointers.get(id) ?? { signal, hovered: [], press: null, captor: undefined };
        // A pointer that is captured keeps the lens that it was pressed through.
        this.pointers.set(id, Object.assign(pointer, { signal: { ...signal, lens: pointer.signal.lens } }));
        this.act(action, id, pointer, aimed, schedule);
      }
    });
  }

  /** Call after each frame: things may have moved under a pointer that has not. */
  follow(): void {
    if (this.busy || this.pointers.size === 0 || this.stage.scene.inputs.version === 0) return;
    this.run(this.hoverAll);
  }

  private readonly hoverAll = (): void => this.pointers.forEach((pointer, id) => this.hover(id, pointer));

  /** Runs handlers, and commits the state that they set. */
  run(work: () => void): void {
    const { busy } = this;
    this.busy = true;
    try {
      work();
      this.stage.commit();
    } finally {
      this.busy = busy;
    }
  }

  private act(
    action: PointerAction,
    id: number,
    pointer: Pointer,
    aimed: SceneNode | undefined,
    schedule: ClickScheduler,
  ): void {
    const { press } = pointer;
    let { signal } = pointer;
    const { button = 0, pointerType } = signal.native;
    const { captures } = this.stage.scene.inputs;
    if (action === 'pointerleave') {
      if (!captures.has(id)) this.forget(id, pointer);
    } else if (action === 'pointercancel') {
      this.send('onPointerCancel', captures.get(id) ?? pointer.hovered[0], signal);
      captures.delete(id);
      this.forget(id, pointer);
    } else {
      const target = this.hover(id, pointer, aimed);
      ({ signal } = pointer);
      if (press && pointer.captor && Math.hypot(signal.x - press.at.x, signal.y - press.at.y) > CLICK_SLOP)
        pointer.press = null;
      if (action === 'pointermove') return this.send('onPointerMove', target, signal);
      if (action === 'pointerdown') {
        pointer.press = button === 0 ? { nodes: chainOf(target), at: signal } : null;
        this.pressedNode = target;
        return this.send('onPointerDown', target, signal);
      }
      const released = chainOf(target);
      const pressed = pointer.press?.nodes;
      pointer.press = null;
      this.send('onPointerUp', target, signal);
      captures.delete(id);
      const shared = pressed?.find((node) => node.mounted && released.includes(node));
      if (shared || (pressed?.length === 0 && !target)) schedule(() => this.run(() => this.click(shared, signal)));
      if (pointerType === 'touch') this.forget(id, pointer);
      else if (pointer.captor) this.hover(id, pointer);
    }
  }

  private click(target: SceneNode | null | undefined, signal: Signal): void {
    const { options, report } = this.stage;
    try {
      if (target) dispatch('onClick', target, signal);
      else options.onPointerMissed?.(fieldsOf(signal) as never);
    } catch (error) {
      report(error);
    }
  }

  private send(name: HandlerName, target: SceneNode | null | undefined, signal: Signal): void {
    if (target) dispatch(name, target, signal);
  }

  private targetAt({ x, y }: Signal): Found | undefined {
    const { scene, picker } = this.stage;
    const { width, height } = scene.viewport;
    this.cursor = '';
    if (scene.inputs.listeners.size === 0 || !(x >= 0 && y >= 0 && x <= width && y <= height)) return undefined;

    const found = findAt(picker, { x, y }, 'listeners');
    this.cursor = inherited(found[0]?.node ?? null, 'cursor') ?? '';
    return found.find(({ node }) => chainOf(node).some(hasPointerHandler));
  }

  /** Finds the node that a pointer's events go to now. */
  private hover(id: number, pointer: Pointer, aimed?: SceneNode): SceneNode | null {
    const { captures } = this.stage.scene.inputs;
    if (captures.get(id)?.mounted === false) captures.delete(id);
    const captor = captures.get(id);
    if (captor) this.cursor = inherited(captor, 'cursor') ?? '';
    const found = (captor ?? aimed) ? undefined : this.targetAt(pointer.signal);
    if (!captor && found?.lens !== pointer.signal.lens) pointer.signal = { ...pointer.signal, lens: found?.lens };
    const target = captor ?? aimed ?? found?.node ?? null;
    this.moveTo(target, pointer, captor);
    return target;
  }

  private forget(id: number, pointer: Pointer): void {
    this.pointers.delete(id);
    this.moveTo(null, pointer, undefined);
  }

  private moveTo(target: SceneNode | null, pointer: Pointer, captor: SceneNode | undefined): void {
    const { signal, hovered: before, captor: holder } = pointer;
    pointer.captor = captor;
    if (holder !== captor) this.send('onLostPointerCapture', holder, signal);
    const [old = null] = before;
    if (old === target) return;
    const after = (pointer.hovered = chainOf(target));
    if (old) {
      dispatch('onPointerOut', old, signal, before);
      for (const node of before) if (!after.includes(node)) dispatch('onPointerLeave', old, signal, [node]);
    }
    if (target) {
      dispatch('onPointerOver', target, signal, after);
      for (const node of [...after].reverse())
        if (!before.includes(node)) dispatch('onPointerEnter', target, signal, [node]);
    }
  }
}
