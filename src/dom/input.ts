import type { Point } from '../math/matrix.js';
import type { Root } from '../react/root.js';
import { liveRoots, stages } from '../react/roots.js';
import { dispatch } from '../runtime/events.js';
import { onCanvas } from '../runtime/on-canvas.js';
import type { PointerAction } from '../runtime/pointers.js';
import type { Stage } from '../runtime/stage.js';
import { chainOf } from '../scene/chain.js';
import { middleOf } from '../scene/inputs.js';
import { isScrolling } from '../scene/roles.js';
import { AccessibilityTree } from './accessibility-tree.js';
import { activeBeside } from './blocks.js';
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
  /** The canvas and the twins over it, which take the pointer as one. */
  private readonly surfaces: readonly HTMLElement[];
  /** The pointers that have moved onto a twin. A screen reader presses one without that. */
  private readonly overTwins = new Set<number>();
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
    this.surfaces = [canvas, element];
    stage.scene.inputs.canvas = canvas;
    for (const surface of this.surfaces) {
      for (const type of ACTIONS) this.listen(surface, type, this.onPointer);
      this.listen(surface, 'mousedown', this.onPress);
      this.listen(surface, 'touchstart', this.taps.onTouchStart, { passive: true });
      this.listen(surface, 'touchend', this.taps.onTouchEnd);
    }
    for (const type of Object.keys(KEYBOARD)) this.listen(element, type, this.onKeyboard);
    this.listen(element, 'pointerover', (event) => this.overTwins.add((event as PointerEvent).pointerId));
    this.listen(element, 'pointerleave', (event) => this.overTwins.delete((event as PointerEvent).pointerId));
  }

  sync(): void {
    const { canvas, stage, original } = this;
    const { version, draggers, wheelers, scrollers } = stage.scene.inputs;
    if (version === 0) return;
    this.accessibility.sync();
    if (this.cursor === stage.pointers.cursor && this.version === version) return;
    canvas.style.cursor = (this.cursor = stage.pointers.cursor) || original.cursor;
    if (this.version !== version) {
      this.version = version;
      // The page keeps its scrolling, by wheel and by touch, until the scene wants those.
      canvas.style.touchAction = original.touchAction || (draggers.size > 0 ? 'none' : '');
      this.intercept('wheel', this.onPointer, wheelers.size > 0);
      this.intercept('touchmove', this.onTouchMove, !original.touchAction && scrollers.size > 0);
    }
    this.accessibility.showCursor(canvas.style.cursor);
    this.accessibility.element.style.setProperty('--touch', canvas.style.touchAction || 'auto');
  }

  dispose(): void {
    for (const remove of this.removals) remove();
    this.intercept('wheel', this.onPointer, false);
    this.intercept('touchmove', this.onTouchMove, false);
    Object.assign(this.canvas.style, this.original);
    this.taps.cancel();
    this.accessibility.dispose();
  }

  /** The browser waits for such a listener before it scrolls, so it is there only while it is wanted. */
  private intercept(type: string, listener: (event: Event) => void, wanted: boolean): void {
    for (const surface of this.surfaces) {
      if (wanted) surface.addEventListener(type, listener, { passive: false });
      else surface.removeEventListener(type, listener);
    }
  }

  /** A finger that went down on a `Scroll` is the scene's. One beside it is the browser's. */
  private readonly onTouchMove = (event: Event): void => {
    const isOnScroll = chainOf(this.stage.pointers.pressedNode).some(isScrolling);
    if (isOnScroll && event.cancelable && !this.accessibility.isEmbedded(event.target)) event.preventDefault();
  };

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
    // To the scene, a pointer that is over an `Html` has left the canvas.
    if (this.accessibility.isEmbedded(native.target)) {
      if (native.type !== 'pointermove' || native.pointerType === 'touch') return;
      stage.pointers.handle('pointerleave', { ...onCanvas(canvas, stage.scene.viewport, native), native });
      return;
    }
    const twinned = this.accessibility.nodeOf(native.target);
    const movesWithin = this.surfaces.some((surface) => surface.contains(native.relatedTarget as Node | null));
    if (native.type === 'pointerleave' && movesWithin) return;
    const aimed = twinned && this.isAimed(native) ? twinned : undefined;
    this.taps.note(native);
    if (native.type === 'click' || native.type === 'pointerdown') this.clickHandled = false;
    if (native.type === 'pointerup') this.clickHandled = !native.button;
    // A click that is made by code or a screen reader has no count.
    if (native.type === 'click' && clickHandled && !(aimed && native.detail === 0)) return;
    const point = aimed ? middleOf(aimed) : twinned ? this.accessibility.locate(twinned, native) : this.locate(native);
    const signal = { ...point, native };
    stage.pointers.handle(native.type as PointerAction, signal, aimed, (click) => this.taps.schedule(native, click));
    // Only then does a drag go on outside the canvas.
    if (native.isTrusted && native.buttons > 0 && stage.scene.inputs.captures.has(native.pointerId))
      canvas.setPointerCapture(native.pointerId);
    this.sync();
  };

  /** Whether an event on a twin is for its node, as those of code and of screen readers are, and not for a point. */
  private isAimed({ isTrusted, type, pointerId }: PointerEvent): boolean {
    return !isTrusted || type === 'click' || (/^pointer(down|up)$/.test(type) && !this.overTwins.has(pointerId));
  }

  /** An event's offset is from the canvas's corner, whatever transforms and scrolling are above it, but `zoom` scales it. */
  private locate(native: MouseEvent): Point {
    const { width, height } = this.stage.scene.viewport;
    const { clientWidth, clientHeight, style } = this.canvas;
    const zoom = zoomOf(this.canvas);
    // The client size is rounded to whole pixels.
    const shown = (client: number, css: string) => (Math.abs(parseFloat(css) - client) < 1 ? parseFloat(css) : client);
    return {
      x: (native.offsetX / zoom) * (width / (shown(clientWidth, style.width) || width)),
      y: (native.offsetY / zoom) * (height / (shown(clientHeight, style.height) || height)),
    };
  }

  private readonly onPress = (event: Event): void => {
    const { scene, pointers } = this.stage;
    if (this.accessibility.isEmbedded(event.target)) return;
    const node = chainOf(pointers.pressedNode).find((each) => scene.inputs.labelled.has(each));
    if (!node && event.target === this.canvas) return;
    // The browser would take the focus away again, or give it to a twin whose shape was missed.
    event.preventDefault();
    if (node) return this.accessibility.focus(node, true);
    // This is what a press on the canvas itself does.
    activeBeside(this.canvas)?.blur();
    this.canvas.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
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
