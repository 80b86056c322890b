import type { Clock } from './clock.js';

/** A node that changes with time. */
export interface Ticker {
  /** Whether more time would change it. */
  readonly moving: boolean;
  readonly asleep: boolean;
  readonly nearestClock: Clock;
  tick(seconds: number): void;
}

/** The nodes of a scene that are playing an animation of their own. */
export class Tickers {
  /** Each with its nearest clock. */
  private readonly clocks = new Map<Ticker, Clock>();

  constructor(private readonly report: (error: unknown) => void) {}

  /** Whether one of them needs more frames. */
  get running(): boolean {
    if (this.clocks.size === 0) return false;
    for (const [node, clock] of this.clocks) if (node.moving && !clock.paused && !node.asleep) return true;
    return false;
  }

  add(node: Ticker): void {
    if (!this.clocks.has(node)) this.clocks.set(node, node.nearestClock);
  }

  delete(node: object): void {
    if (this.clocks.size > 0) this.clocks.delete(node as Ticker);
  }

  /** Call once the clocks have moved. */
  tick(): void {
    this.clocks.forEach(this.tickOne);
  }

  private readonly tickOne = ({ delta }: Clock, node: Ticker): void => {
    if (!node.moving) this.clocks.delete(node);
    else if (delta > 0 && !node.asleep) {
      try {
        node.tick(delta);
      } catch (error) {
        this.report(error);
      }
    }
  };
}
