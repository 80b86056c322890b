/** Time as one part of a scene sees it, in seconds. */
export class Clock {
  speed = 1;
  time = 0;
  /** How far the last frame moved it. */
  delta = 0;

  constructor(readonly parent: Clock | null) {}

  get paused(): boolean {
    return this.speed === 0 || (this.parent?.paused ?? false);
  }

  /** A parent must be moved before its children. */
  advance(seconds: number): void {
    this.delta = (this.parent?.delta ?? seconds) * this.speed;
    this.time += this.delta;
  }
}
