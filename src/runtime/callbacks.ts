import type { Clock } from '../scene/clock.js';

/** Gets the seconds since the last frame, and since the start. */
export type FrameCallback = (delta: number, time: number) => void;

export interface Subscriber {
  callback: FrameCallback;
  clock: Clock;
  order: number;
  /** Settles ties in `order`. It is given at the first subscription, and lasts. */
  sequence: number;
  /** Whether its last run threw. */
  failing: boolean;
}

/** The `useFrame` callbacks of one stage. */
export class FrameCallbacks {
  private readonly subscribers = new Set<Subscriber>();
  private sorted: Subscriber[] | null = null;
  private sequence = 0;

  get empty(): boolean {
    return this.subscribers.size === 0;
  }

  /** A place in mount order. */
  nextSequence(): number {
    return ++this.sequence;
  }

  add(subscriber: Subscriber): void {
    this.subscribers.add(subscriber);
    this.sorted = null;
  }

  remove(subscriber: Subscriber): void {
    this.subscribers.delete(subscriber);
    this.sorted = null;
  }

  /** One that throws stops no other, and is reported once until it has run cleanly again. */
  run(report: (error: unknown) => void): void {
    const sorted = (this.sorted ??= [...this.subscribers].sort((a, b) => a.order - b.order || a.sequence - b.sequence));
    for (let i = 0; i < sorted.length; i++) {
      const subscriber = sorted[i]!;
      if (this.sorted !== sorted && !this.subscribers.has(subscriber)) continue;
      const { callback, clock } = subscriber;
      try {
        callback(clock.delta, clock.time);
        subscriber.failing = false;
      } catch (error) {
        if (!subscriber.failing) report(error);
        subscriber.failing = true;
      }
    }
  }
}
