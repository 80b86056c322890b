import type { SceneEvent, SceneKeyEvent, ScenePointerEvent, SceneWheelEvent } from '../elements/input.js';
import type { Point } from '../math/matrix.js';
import { scrollersAround } from '../react/page-scrollers.js';
import { chainOf } from '../scene/chain.js';
import type { SceneNode } from '../scene/node.js';
import { isScrolling } from '../scene/roles.js';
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
/** In logical pixels: what is left of a move by rounding. The page scrolls by whole ones. */
const HAIR = 0.5;

/** Scrolls something by a distance on the canvas, and returns how far it went. */
type Mover = (by: Point) => Point;

/** What takes over from a scroller that has reached its end, innermost first, and along which axis. */
interface Onward {
  readonly axis: 'x' | 'y';
  readonly movers: readonly Mover[];
}

interface Press {
  readonly pointerId: number;
  /** The point of the canvas that it has scrolled up to. */
  at: Point;
  /** Set once it is a drag. */
  onward?: Onward;
  /** Whether its last move went past the end. */
  spilt?: boolean;
  /** How far it had gone, at each time lately. */
  trail: (Point & { time: number })[];
}

const STILL = { x: 0, y: 0 };
const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
const axisOf = ({ x, y }: Point) => (Math.abs(x) > Math.abs(y) ? 'x' : 'y');

/** The scrollers around one. */
const outersOf = ({ parentNode }: Scroller) =>
  chainOf(parentNode).filter((node): node is Scroller => isScrolling(node));

const moverOf =
  (scroller: Scroller): Mover =>
  (by) => {
    const origin = scroller.toCanvas(0, 0);
    const wanted = scroller.toLocal(origin.x + by.x, origin.y + by.y);
    const went = scroller.scrollBy(wanted.x, wanted.y);
    return minus(scroller.toCanvas(went.x, went.y), origin);
  };

/** Turns the wheel, drags and keys into scrolling. Each method takes the event of that name. */
export class Gestures {
  private press: Press | undefined;
  /** On the canvas. */
  private velocity = STILL;
  /** Set if the fling is of a drag that had gone past the end. */
  private onward: Onward | undefined;

  constructor(private readonly scroller: Scroller) {}

  get coasting(): boolean {
    return Math.hypot(this.velocity.x, this.velocity.y) > SLOWEST;
  }

  coast(seconds: number): void {
    const { x, y } = this.velocity;
    const kept = Math.exp(-seconds / FRICTION);
    const by = { x: x * FRICTION * (1 - kept), y: y * FRICTION * (1 - kept) };
    const { rest } = this.push(by, this.onward);
    this.velocity = { x: Math.abs(rest.x) > 1 ? 0 : x * kept, y: Math.abs(rest.y) > 1 ? 0 : y * kept };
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

  onPointerDown(event: ScenePointerEvent): void {
    const { pointerId, button, x, y } = event;
    if (button !== 0) return;
    this.press = { pointerId, at: { x, y }, trail: [] };
    // A press that stops a fling is no click.
    if (this.coasting) this.startDrag(this.press, this.velocity, event);
    this.stop();
  }

  onPointerMove(event: ScenePointerEvent): void {
    const { press } = this;
    if (press?.pointerId !== event.pointerId) return;
    if (event.buttons === 0) return this.onPointerCancel(event);
    const by = minus(press.at, event);
    if (!press.onward) {
      if (!this.wants(press, event)) return;
      this.startDrag(press, by, event);
    }
    press.at = { x: event.x, y: event.y };
    press.spilt = this.push(by, press.onward).spilt;
    this.remember(press, by, event);
  }

  onPointerUp(event: ScenePointerEvent): void {
    const { press, scroller } = this;
    if (press?.pointerId !== event.pointerId) return;
    this.press = undefined;
    if (!press.onward) return;
    this.remember(press, minus(press.at, event), event);
    const [first, last] = [press.trail[0]!, press.trail.at(-1)!];
    const seconds = last.time - first.time;
    if (seconds > 0) this.velocity = { x: (last.x - first.x) / seconds, y: (last.y - first.y) / seconds };
    this.onward = press.spilt ? press.onward : undefined;
    scroller.scene.animate(scroller);
  }

  /** Its release will not be heard. A drag is captured, and so never leaves. */
  onPointerLeave(event: ScenePointerEvent): void {
    this.onPointerCancel(event);
  }

  onPointerCancel({ pointerId }: ScenePointerEvent): void {
    if (this.press?.pointerId === pointerId) this.press = undefined;
  }

  /** Whether a press has become its drag. The browser has no finger that is on a scroller, so the outermost takes any. */
  private wants({ pointerId, at }: Press, event: ScenePointerEvent): boolean {
    const { scroller } = this;
    const way = minus(scroller.toLocal(at.x, at.y), { x: event.localX, y: event.localY });
    if (scroller.scene.inputs.captures.has(pointerId) || Math.hypot(way.x, way.y) < SLOP) return false;
    const isLastResort = event.pointerType === 'touch' && outersOf(scroller).length === 0;
    return isLastResort || scroller.canScroll(axisOf(way));
  }

  private startDrag(press: Press, way: Point, { pointerType }: ScenePointerEvent): void {
    const { scroller } = this;
    const movers = [...outersOf(scroller).map(moverOf), ...(pointerType === 'touch' ? this.pageMovers(press) : [])];
    press.onward = { axis: axisOf(way), movers };
    scroller.setPointerCapture(press.pointerId);
  }

  /** Those of the page's elements around the canvas. */
  private pageMovers(press: Press): Mover[] {
    const { inputs, viewport } = this.scroller.scene;
    if (!inputs.canvas) return [];
    const { width, height } = inputs.canvas.getBoundingClientRect();
    const [across, down] = [width / viewport.width, height / viewport.height];
    return scrollersAround(inputs.canvas).map((element) => (by) => {
      const { x, y } = element.scrollBy(by.x * across, by.y * down);
      const went = { x: x / across, y: y / down };
      // It carries the canvas along with the finger, so that is no part of the next move.
      press.at = { x: press.at.x + went.x, y: press.at.y + went.y };
      return went;
    });
  }

  /** Scrolls by a distance on the canvas. `spilt` is whether it passed any on, and `rest` is what nothing could take. */
  private push(by: Point, onward: Onward | undefined): { rest: Point; spilt: boolean } {
    const rest = minus(by, moverOf(this.scroller)(by));
    if (!onward) return { rest, spilt: false };
    const { axis, movers } = onward;
    const spilt = Math.abs(rest[axis]) > HAIR;
    for (const move of movers)
      if (Math.abs(rest[axis]) > HAIR) rest[axis] -= move({ ...STILL, [axis]: rest[axis] })[axis];
    return { rest, spilt };
  }

  /** A headless event has no time of its own, and goes by the scene's. */
  private remember(press: Press, by: Point, { nativeEvent }: ScenePointerEvent): void {
    const time = 'timeStamp' in nativeEvent ? nativeEvent.timeStamp / 1000 : this.scroller.scene.clock.time;
    const { x, y } = press.trail.at(-1) ?? STILL;
    press.trail = [...press.trail.filter((point) => time - point.time <= RECENT), { x: x + by.x, y: y + by.y, time }];
  }

  /** Returns whether it went anywhere. */
  private scrollAtOnce(x: number, y: number): boolean {
    this.stop();
    const went = this.scroller.scrollBy(x, y);
    return went.x !== 0 || went.y !== 0;
  }

  private stop(): void {
    this.velocity = STILL;
  }
}
