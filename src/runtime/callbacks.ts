import type { Clock } from '../scene/clock.js';
import { FixedSteps, type Beat, type Stepper } from './fixed-steps.js';

/** Gets the seconds since the last frame, and since the start. */
export type FrameCallback = (delta: number, time: number) => void;

/** One `useFrame`. */
export class Subscriber implements Stepper {
  order = 0;
  /** Settles ties in `order`. It is given at the first subscription, and lasts. */
  sequence = 0;
  /** Its place among all the subscribers, by those two. */
  rank = 0;
  step = 0;
  beat: Beat | undefined;
  stepsLeft = 0;
  subscribed = false;
  /** Whether its last run threw. */
  failing = false;

  constructor(
    public callback: FrameCallback,
    readonly clock: Clock,
  ) {}

  /** What it throws is reported once, until it has run cleanly again. */
  run(delta: number, time: number, report: (error: unknown) => void): void {
    const { callback } = this;
    if (!this.subscribed) return;
    try {
      callback(delta, time);
      this.failing = false;
    } catch (error) {
      if (!this.failing) report(error);
      this.failing = true;
    }
  }
}

/** The `useFrame` callbacks of one stage. */
export class FrameCallbacks {
  private readonly subscribers = new Set<Subscriber>();
  private sorted: Subscriber[] | null = null;
  private sequence = 0;
  private readonly steps = new FixedSteps<Subscriber>();

  get empty(): boolean {
    return this.subscribers.size === 0;
  }

  /** A place in mount order. */
  nextSequence(): number {
    return ++this.sequence;
  }

  add(subscriber: Subscriber): void {
    subscriber.subscribed = true;
    this.subscribers.add(subscriber);
    this.sorted = null;
  }

  remove(subscriber: Subscriber): void {
    subscriber.subscribed = false;
    this.subscribers.delete(subscriber);
    this.sorted = null;
  }

  /** Steps run in the order of time. A callback with no step runs as soon as all those before it have finished. */
  run(report: (error: unknown) => void): void {
    const { steps } = this;
    const sorted = (this.sorted ??= this.sort());
    steps.plan(sorted);
    let next = 0;
    const runUnstepped = () => {
      for (; next < sorted.length && sorted[next]!.stepsLeft === 0; next++) {
        const subscriber = sorted[next]!;
        if (!subscriber.beat) subscriber.run(subscriber.clock.delta, subscriber.clock.time, report);
      }
    };
    runUnstepped();
    steps.run((subscriber, step, time) => {
      subscriber.run(step, time, report);
      runUnstepped();
    });
  }

  private sort(): Subscriber[] {
    const sorted = [...this.subscribers].sort((a, b) => a.order - b.order || a.sequence - b.sequence);
    for (const [rank, subscriber] of sorted.entries()) subscriber.rank = rank;
    return sorted;
  }
}
