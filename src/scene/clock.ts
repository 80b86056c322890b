/** Time as one part of a scene sees it, in seconds. */
export class Clock {
  speed = 1;
  time = 0;
  /** How far the last frame moved it. */
  delta = 0;
  /** Its time before the last frame. */
  previous = 0;
  /** What rounding has added to `time`. Taking that back keeps fixed steps on their frames for any length of run. */
  private drift = 0;

  constructor(readonly parent: Clock | null) {}

  get paused(): boolean {
    return this.speed === 0 || (this.parent?.paused ?? false);
  }

  /** A parent must be moved before its children. */
  advance(seconds: number): void {
    this.delta = (this.parent?.delta ?? seconds) * this.speed;
    const gain = this.delta && this.delta - this.drift;
    this.previous = this.time;
    this.time += gain;
    if (gain !== 0) this.drift = this.time - this.previous - gain;
  }
}
