import type { SyntheticEvent } from 'react';
import type { Bounds } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import { dispatch, type Native } from '../../runtime/events.js';
import { onCanvas } from '../../runtime/on-canvas.js';
import type { Stage } from '../../runtime/stage.js';
import { chainOf } from '../../scene/chain.js';
import { FOCUS_HANDLERS, type HandlerName, POINTER_HANDLERS } from '../../scene/input-values.js';
import type { SceneNode } from '../../scene/node.js';
import { isScrolling } from '../../scene/roles.js';
import { scrollersAround } from '../page-scrollers.js';
import type { Pin } from './pin.js';

type Scroller = SceneNode & { scrollTo(target: { getBounds(): Bounds }): void };

// prettier-ignore
const FINGER = { pointerdown: 'onPointerDown', pointermove: 'onPointerMove', pointerup: 'onPointerUp', pointercancel: 'onPointerCancel' } as const;

/**
 * Passes what happens in the contents of one `<Html>` to the scene. Its own handlers hear all of it. Those around it hear
 * only what scrolls or zooms, since a drag in an input must not drag its card.
 */
export class HtmlEvents {
  private readonly scrolls: Scroller[];
  /** The finger that may be dragging those. */
  private finger: number | undefined;
  /** Whether the last one did. */
  private dragged = false;

  constructor(
    private readonly pin: Pin,
    private readonly stage: Stage,
    private readonly canvas: HTMLCanvasElement,
  ) {
    const { holder, node } = pin;
    this.scrolls = chainOf(node).filter((each): each is Scroller => isScrolling(each));
    // React's listeners for these are passive, and could not stop the page from scrolling.
    holder.addEventListener('wheel', this.onWheel, { passive: false });
    if (this.scrolls.length === 0) return;
    holder.addEventListener('touchmove', this.onTouchMove, { passive: false });
    holder.addEventListener('touchend', this.onTouchEnd);
    holder.addEventListener('focusin', this.onFocus);
    for (const type of Object.keys(FINGER)) holder.addEventListener(type, this.onFinger as EventListener);
  }

  /** The `<Html>`'s own, as props of the element around its contents. */
  get handlers(): object {
    const { node } = this.pin;
    return Object.fromEntries(
      [...POINTER_HANDLERS, ...FOCUS_HANDLERS]
        .filter((name) => name !== 'onWheel' && node.input?.[name])
        .map((name) => [name, ({ nativeEvent }: SyntheticEvent) => this.send(name, nativeEvent, [node])]),
    );
  }

  private readonly onWheel = (event: WheelEvent): void => {
    const { node } = this.pin;
    const { deltaX, deltaY, shiftKey, ctrlKey, defaultPrevented } = event;
    const [x, y] = shiftKey && deltaX === 0 ? [deltaY, 0] : [deltaX, deltaY];
    const isUsed = defaultPrevented || (!ctrlKey && this.scrollersOf(event).some((each) => each.canGo(x, y)));
    this.send('onWheel', event, isUsed ? [node] : chainOf(node));
  };

  private readonly onFinger = (event: PointerEvent): void => {
    const { type, pointerId, pointerType, target } = event;
    if (type === 'pointerdown' && pointerType === 'touch') {
      const drags =
        getComputedStyle(target as Element).touchAction === 'none' || (target as Element).matches('[type=range]');
      this.finger = drags || this.scrollersOf(event).length > 0 ? undefined : pointerId;
    }
    if (pointerId !== this.finger) return;
    this.send(FINGER[type as keyof typeof FINGER], event, this.scrolls);
    if (type !== 'pointerup' && type !== 'pointercancel') return;
    this.dragged = this.stage.scene.inputs.captures.delete(pointerId);
    this.finger = undefined;
  };

  private readonly onTouchMove = (event: TouchEvent): void => {
    if (this.finger !== undefined && event.cancelable) event.preventDefault();
  };

  /** A drag does not click, though it may be too short for the browser to count it as one. */
  private readonly onTouchEnd = (event: TouchEvent): void => {
    if (this.dragged && event.cancelable) event.preventDefault();
    this.dragged = false;
  };

  private readonly onFocus = ({ target }: FocusEvent): void => {
    if (target === this.pin.holder) return;
    const getBounds = () => {
      const { left, top, right, bottom } = (target as Element).getBoundingClientRect();
      const [from, to] = [
        this.locate({ clientX: left, clientY: top }),
        this.locate({ clientX: right, clientY: bottom }),
      ];
      return { ...from, width: to.x - from.x, height: to.y - from.y };
    };
    // The contents must be where the scene has them, before each look and after the last.
    this.stage.notify();
    for (const scroll of this.scrolls) {
      scroll.scrollTo({ getBounds });
      this.stage.notify();
    }
  };

  private scrollersOf({ target }: Event) {
    return scrollersAround(target as Element, this.pin.holder);
  }

  private locate(point: Partial<MouseEvent>): Point {
    return onCanvas(this.canvas, this.stage.scene.viewport, point);
  }

  private send(name: HandlerName, event: Event, path: SceneNode[]): void {
    const signal = { ...this.locate(event), native: event as Native };
    this.stage.pointers.run(() => dispatch(name, this.pin.node, signal, path));
  }
}
