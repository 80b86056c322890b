import type { Root } from '../react/root.js';
import { liveRoots, stages } from '../react/roots.js';
import { chainOf, dispatch, type Signal } from '../runtime/events.js';
import type { PointerAction } from '../runtime/pointers.js';
import type { Stage } from '../runtime/stage.js';
import { middleOf } from '../scene/inputs.js';
import { AccessibilityTree } from './accessibility-tree.js';
import { Taps } from './taps.js';
import { zoomOf } from './zoom.js';

const ACTIONS = [
  'pointerdown',
  'pointermove',
  'pointerup',
  'pointercancel',
  'pointerleave',
  'click',
  'dblclick',
  'contextmenu',
] as const;
const KEYBOARD = { focusin: 'onFocus', focusout: 'onBlur', keydown: 'onKeyDown', keyup: 'onKeyUp' } as const;

/** Joins a root to the DOM's events and to its mirror, until it unmounts. */
export function connect(root: Root, canvas: HTMLCanvasElement): Root {
  const stage = stages.get(root)!;
  const input = new Input(canvas, stage);
  liveRoots.set(root, canvas);
  stage.observers.add({
    changed: () => input.sync(),
    disposed() {
      input.dispose();
      liveRoots.set(root, null);
    },
  });
  return root;
}

class Input {
  private readonly accessibility: AccessibilityTree;
  private readonly taps = new Taps();
  private readonly removals: (() => void)[] = [];
  private readonly original: { cursor: string; touchAction: string };
  private version = 0;
  private cursor = '';
  /** Clicks are made from presses and releases, since a browser sends none for a second finger. */
  private clickHandled = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly stage: Stage,
  ) {
    const { element } = (this.accessibility = new AccessibilityTree(canvas, stage));
    this.original = { cursor: canvas.style.cursor, touchAction: canvas.style.touchAction };
    for (const target of [canvas, element]) for (const type of ACTIONS) this.listen(target, type, this.onPointer);
    for (const type of Object.keys(KEYBOARD)) this.listen(element, type, this.onKeyboard);
    this.listen(canvas, 'mousedown', this.onPress);
    this.listen(canvas, 'touchstart', this.taps.onTouchStart, { passive: true });
    this.listen(canvas, 'touchend', this.taps.onTouchEnd);
  }

  sync(): void {
    const { canvas, stage, original } = this;
    const { version, listeners } = stage.scene.inputs;
    if (version === 0) return;
    this.accessibility.sync();
    if (this.cursor !== stage.pointers.cursor)
      canvas.style.cursor = (this.cursor = stage.pointers.cursor) || original.cursor;
    if (this.version === version) return;
    this.version = version;
    // The page keeps its scrolling, by wheel and by touch, until the scene wants those.
    const inputs = Array.from(listeners, ({ input }) => input!);
    canvas.style.touchAction =
      original.touchAction || (inputs.some((input) => input.onPointerDown ?? input.onPointerMove) ? 'none' : '');
    if (inputs.some((input) => input.onWheel)) canvas.addEventListener('wheel', this.onPointer, { passive: false });
    else canvas.removeEventListener('wheel', this.onPointer);
  }

  dispose(): void {
    for (const remove of this.removals) remove();
    this.canvas.removeEventListener('wheel', this.onPointer);
    Object.assign(this.canvas.style, this.original);
    this.taps.cancel();
    this.accessibility.dispose();
  }

  private listen(
    target: Element,
    type: string,
    listener: (event: Event) => void,
    options?: AddEventListenerOptions,
  ): void {
    target.addEventListener(type, listener, options);
    this.removals.push(() => target.removeEventListener(type, listener));
  }

  private readonly onPointer = (event: Event): void => {
    const { canvas, stage, clickHandled } = this;
    const native = event as PointerEvent;
    const aimed = this.accessibility.nodeOf(native.target);
    this.taps.note(native);
    if (native.type === 'click' || native.type === 'pointerdown') this.clickHandled = false;
    if (native.type === 'pointerup') this.clickHandled = !native.button;
    // A click that is made by code or a screen reader has no count.
    if (native.type === 'click' && clickHandled && !(aimed && native.detail === 0)) return;
    const signal = aimed ? { ...middleOf(aimed), native } : this.locate(native);
    stage.pointers.handle(native.type as PointerAction, signal, aimed, (click) => this.taps.schedule(native, click));
    // Only then does a drag go on outside the canvas.
    if (native.isTrusted && native.buttons > 0 && stage.scene.inputs.captures.has(native.pointerId))
      canvas.setPointerCapture(native.pointerId);
    this.sync();
  };

  /** An event's offset is from the canvas's corner, whatever transforms and scrolling are above it, but `zoom` scales it. */
  private locate(native: MouseEvent): Signal {
    const { width, height } = this.stage.scene.viewport;
    const { clientWidth, clientHeight, style } = this.canvas;
    const zoom = zoomOf(this.canvas);
    // The client size is rounded to whole pixels.
    const shown = (client: number, css: string) => (Math.abs(parseFloat(css) - client) < 1 ? parseFloat(css) : client);
    return {
      x: (native.offsetX / zoom) * (width / (shown(clientWidth, style.width) || width)),
      y: (native.offsetY / zoom) * (height / (shown(clientHeight, style.height) || height)),
      native,
    };
  }

  private readonly onPress = (event: Event): void => {
    const { scene, pointers } = this.stage;
    const node = chainOf(pointers.pressedNode).find((each) => scene.inputs.labelled.has(each));
    if (!node) return;
    // The browser would take the focus away again, since the canvas cannot hold it.
    event.preventDefault();
    this.accessibility.focus(node, true);
  };

  private readonly onKeyboard = (event: Event): void => {
    const native = event as KeyboardEvent;
    const node = this.accessibility.nodeOf(native.target);
    if (!node) return;
    const { pointers } = this.stage;
    const signal = { ...middleOf(node), native };
    pointers.run(() => dispatch(KEYBOARD[native.type as keyof typeof KEYBOARD], node, signal));
    const presses =
      native.type === 'keydown' && (native.key === 'Enter' || native.key === ' ') && !native.defaultPrevented;
    if (presses && chainOf(node).some(({ input }) => input?.onClick)) {
      native.preventDefault();
      if (!native.repeat) (native.target as HTMLElement).click();
    }
    if (native.type === 'keydown') this.accessibility.byPointer = false;
    this.sync();
  };
}
