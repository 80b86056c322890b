import type { Load } from '../assets/library.js';

/** The loads that a scene is waiting for, each under whoever wants it. They decide when it is ready. */
export class Loads {
  private readonly pending = new Map<object, Promise<unknown>>();
  /** Failures that no call of `drain` has reported yet. */
  private readonly failures = new Map<object, Error>();
  private readonly waiters = new Set<{ errors: Error[]; wake?: () => void }>();

  /** How many files the scene has asked for, and how many of those have come or failed. */
  readonly progress = { loaded: 0, total: 0 };
  readonly progressListeners = new Set<() => void>();
  private readonly counted = new WeakSet<object>();
  /** What renders have asked for. It is held until no load is pending, so that one which is suspended finds it all again. */
  private readonly held = new Set<Load<unknown>>();

  /** Holds a load that a render asks for, and adds it to `progress`, once. Listeners hear of that after the render. */
  count(load: Load<unknown>): void {
    if (this.held.size === 0) queueMicrotask(() => this.busy || this.held.clear());
    this.held.add(load);
    if (this.counted.has(load)) return;
    const tell = () => this.progressListeners.forEach((listener) => listener());
    this.counted.add(load);
    this.progress.total++;
    queueMicrotask(tell);
    void load.settled.then(() => (this.progress.loaded++, tell()));
  }

  get busy(): boolean {
    return this.pending.size > 0;
  }

  /** Counts `work` as pending until it settles or its owner withdraws. */
  track(work: Promise<unknown>, owner: object): void {
    this.pending.set(owner, work);
    const end = () => this.pending.get(owner) === work && this.end(owner);
    work.then(end, end);
  }

  /** Tracks a load that a render is suspended on. */
  follow(load: Load<unknown>): void {
    if (this.pending.has(load)) return;
    this.track(
      load.settled.then(() => load.error && this.fail(load, load.error)),
      load,
    );
  }

  fail(owner: object, error: Error): void {
    this.failures.set(owner, error);
    for (const { errors } of this.waiters) errors.push(error);
  }

  /** Forgets the load or the failure of an owner that wants something else now. */
  withdraw(owner: object): void {
    this.failures.delete(owner);
    this.end(owner);
  }

  withdrawAll(): void {
    for (const owner of this.pending.keys()) this.withdraw(owner);
  }

  /** Calls `settle` whenever nothing is pending, until it starts no more loads. Resolves to the failures up to then. */
  async wait(settle: () => void): Promise<Error[]> {
    const waiter: { errors: Error[]; wake?: () => void } = { errors: [...this.failures.values()] };
    this.waiters.add(waiter);
    try {
      do {
        await (this.pending.size > 0 && new Promise<void>((resolve) => (waiter.wake = resolve)));
        settle();
      } while (this.pending.size > 0);
    } finally {
      this.waiters.delete(waiter);
    }
    return waiter.errors;
  }

  /** The same, but it rejects with the first failure, and no later call hears of those again. */
  async drain(settle: () => void): Promise<void> {
    const [error] = await this.wait(settle).finally(() => this.failures.clear());
    if (error) throw error;
  }

  private end(owner: object): void {
    this.pending.delete(owner);
    if (this.pending.size > 0) return;
    this.held.clear();
    for (const { wake } of this.waiters) wake?.();
  }
}
