import type { SceneEvent, SceneKeyEvent, ScenePointerEvent, SceneWheelEvent } from '../elements/input.js';
import type { Point } from '../math/matrix.js';
import type { SceneNode } from '../scene/node.js';
import type { Ticker } from '../scene/tickers.js';

/** What gestures scroll. */
export interface Scroller extends SceneNode, Ticker {
  /** The size of what it shows at once. */
  readonly page: { readonly width: number; readonly height: number };
  canScroll(axis: 'x' | 'y'): boolean;
  /** Returns how far it went. */
  scrollBy(x: number, y: number): Point;
  scrollTo(node: SceneEvent['target']): void;
}

/** In logical pixels: how far a press moves before it is a drag, and how far an arrow key or a line of a wheel scrolls. */
const SLOP = 6;
const LINE = 40;
/** The share of the view that Page Down scrolls by. */
const PAGE = 0.875;
/** In seconds: a fling slows to 1/e of its speed in `FRICTION`, and that speed is of the last `RECENT` of the drag. */
const FRICTION = 0.325;
const RECENT = 0.1;
/** In logical pixels a second. */
const SLOWEST = 10;

interface Press {
  readonly pointerId: number;
  /** The point that it has scrolled up to, in the scroller's space. */
  readonly at: Point;
  dragging: boolean;
  /** Where it has lately been. */
  trail: (Point & { time: number })[];
}

/** Turns the wheel, drags and keys into scrolling. Each method takes the event of that name. */
export class Gestures {
  private press: Press | undefined;
  private velocity = { x: 0, y: 0 };

  constructor(private readonly scroller: Scroller) {}

  get coasting(): boolean {
    return Math.hypot(this.velocity.x, this.velocity.y) > SLOWEST;
  }

  coast(seconds: number): void {
    const { x, y } = this.velocity;
    const kept = Math.exp(-seconds / FRICTION);
    const went = this.scroller.scrollBy(x * FRICTION * (1 - kept), y * FRICTION * (1 - kept));
    this.velocity = { x: went.x && x * kept, y: went.y && y * kept };
  }

  /** The page, or a scroller around, gets the wheel only once this one has reached its end. */
  onWheel({ deltaX, deltaY, deltaMode, ctrlKey, shiftKey, nativeEvent, preventDefault }: SceneWheelEvent): void {
    if (ctrlKey || nativeEvent.defaultPrevented) return;
    const { scroller } = this;
    const unit = [1, LINE, scroller.page.height * PAGE][deltaMode] ?? 1;
    const [x, y] = deltaX === 0 && (shiftKey || !scroller.canScroll('y')) ? [deltaY, 0] : [deltaX, deltaY];
    if (this.scrollAtOnce(x * unit, y * unit)) preventDefault();
  }

  onKeyDown({ key, altKey, metaKey, nativeEvent, preventDefault }: SceneKeyEvent): void {
    if (altKey || metaKey || nativeEvent.defaultPrevented) return;
    const { page } = this.scroller;
    const along = (length: number): [number, number] =>
      this.scroller.canScroll('y') ? [0, length * page.height] : [length * page.width, 0];
    // prettier-ignore
    const moves: Record<string, [x: number, y: number]> = {
      ArrowLeft: [-LINE, 0], ArrowRight: [LINE, 0], ArrowUp: [0, -LINE], ArrowDown: [0, LINE],
      PageUp: along(-PAGE), PageDown: along(PAGE), Home: along(-Infinity), End: along(Infinity),
    };
    if (moves[key] && this.scrollAtOnce(...moves[key])) preventDefault();
  }

  /** What a press has focused is under the pointer, and must stay there. */
  onFocus({ target, currentTarget }: SceneEvent): void {
    if (target === currentTarget || this.press) return;
    this.stop();
    this.scroller.scrollTo(target);
  }

  onPointerDown({ pointerId, button, localX: x, localY: y }: ScenePointerEvent): void {
    if (button !== 0) return;
    this.press = { pointerId, at: { x, y }, dragging: false, trail: [] };
    // A press that stops a fling is no click.
    if (this.coasting) this.startDrag(this.press);
    this.stop();
  }

  onPointerMove(event: ScenePointerEvent): void {
    const { press, scroller } = this;
    if (press?.pointerId !== event.pointerId) return;
    if (event.buttons === 0) return this.onPointerCancel(event);
    const [x, y] = [press.at.x - event.localX, press.at.y - event.localY];
    if (!press.dragging) {
      const isTaken = scroller.scene.inputs.captures.has(press.pointerId);
      if (isTaken || Math.hypot(x, y) < SLOP || !scroller.canScroll(Math.abs(x) > Math.abs(y) ? 'x' : 'y')) return;
      this.startDrag(press);
    }
    const went = scroller.scrollBy(x, y);
    // The page carries the canvas along with the finger, so what it scrolls by is no part of the next move.
    const paged = event.pointerType === 'touch' && scroller.canScroll('y') ? scrollPage(y - went.y) : 0;
    Object.assign(press.at, { x: event.localX, y: event.localY + paged });
    this.remember(press, event);
  }

  onPointerUp(event: ScenePointerEvent): void {
    const { press, scroller } = this;
    if (press?.pointerId !== event.pointerId) return;
    this.press = undefined;
    if (!press.dragging) return;
    this.remember(press, event);
    const [first, last] = [press.trail[0]!, press.trail.at(-1)!];
    const seconds = last.time - first.time;
    if (seconds > 0) this.velocity = { x: (first.x - last.x) / seconds, y: (first.y - last.y) / seconds };
    scroller.scene.animate(scroller);
  }

  /** Its release will not be heard. A drag is captured, and so never leaves. */
  onPointerLeave(event: ScenePointerEvent): void {
    this.onPointerCancel(event);
  }

  onPointerCancel({ pointerId }: ScenePointerEvent): void {
    if (this.press?.pointerId === pointerId) this.press = undefined;
  }

  private startDrag(press: Press): void {
    press.dragging = true;
    this.scroller.setPointerCapture(press.pointerId);
  }

  /** A headless event has no time of its own, and goes by the scene's. */
  private remember(press: Press, { localX: x, localY: y, nativeEvent }: ScenePointerEvent): void {
    const time = 'timeStamp' in nativeEvent ? nativeEvent.timeStamp / 1000 : this.scroller.scene.clock.time;
    press.trail = [...press.trail.filter((point) => time - point.time <= RECENT), { x, y, time }];
  }

  /** Returns whether it went anywhere. */
  private scrollAtOnce(x: number, y: number): boolean {
    this.stop();
    const went = this.scroller.scrollBy(x, y);
    return went.x !== 0 || went.y !== 0;
  }

  private stop(): void {
    this.velocity = { x: 0, y: 0 };
  }
}

/** A canvas that can be dragged takes touches from the browser, so what is left of one is passed on. Returns how far the page went. */
function scrollPage(pixels: number): number {
  const page = globalThis.document?.scrollingElement;
  if (!page || pixels === 0) return 0;
  const before = page.scrollTop;
  page.scrollBy({ top: pixels, behavior: 'instant' });
  return page.scrollTop - before;
}
