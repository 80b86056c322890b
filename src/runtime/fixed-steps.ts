import type { Clock } from '../scene/clock.js';

/** In steps, and in frames: two times that are this near are the same but for rounding. */
const ROUNDING = 1e-6;

/** Something that runs once for each `step` that its clock passes. */
export interface Stepper {
  readonly clock: Clock;
  /** In seconds. At 0 it takes no steps. */
  readonly step: number;
  /** Of two whose steps end together, the lower goes first. */
  readonly rank: number;
  /** The one that it kept in the last frame. */
  beat: Beat | undefined;
  /** How many it has yet to take in this frame. */
  stepsLeft: number;
}

/** The steps of one length on one clock. All who have that length take them together. */
export class Beat<Member extends Stepper = Stepper> {
  /** Those of this frame, by rank. */
  readonly members: Member[] = [];
  /** How many have been taken. */
  count = 0;

  constructor(
    readonly step: number,
    private readonly origin: number,
  ) {}

  /** When the last step ended. */
  get time(): number {
    return this.origin + this.count * this.step;
  }

  countAt(time: number): number {
    return Math.floor((time - this.origin) / this.step + ROUNDING);
  }
}

/** One step of one beat. */
interface Tick<Member extends Stepper> {
  readonly beat: Beat<Member>;
  /** When it ends, by its clock. */
  readonly time: number;
  /** The same as a share of the frame, so that the steps of different clocks can be compared. */
  readonly moment: number;
}

/** Puts the fixed steps of each frame in the order in which they end. */
export class FixedSteps<Member extends Stepper> {
  private readonly beats = new Map<Clock, Map<number, Beat<Member>>>();
  private ticks: Tick<Member>[] = [];

  /** Starts a frame, and sets `stepsLeft` of each. They must be in order of rank. */
  plan(steppers: readonly Member[]): void {
    for (const stepper of steppers) {
      const beat = (stepper.beat = stepper.step > 0 ? this.beatFor(stepper) : undefined);
      beat?.members.push(stepper);
      stepper.stepsLeft = beat ? Math.max(beat.countAt(stepper.clock.time) - beat.count, 0) : 0;
    }
    this.ticks = [];
    for (const [clock, beats] of this.beats) {
      for (const beat of beats.values()) {
        if (beat.members.length === 0) beats.delete(beat.step);
        for (let left = beat.members[0]?.stepsLeft ?? 0; left > 0; left--) {
          beat.count++;
          this.ticks.push({ beat, time: beat.time, moment: (beat.time - clock.previous) / (clock.delta || 1) });
        }
      }
      if (beats.size === 0) this.beats.delete(clock);
    }
    this.ticks.sort((a, b) => a.moment - b.moment);
  }

  /** Calls `take` for each step of each stepper, and so ends the frame. */
  run(take: (stepper: Member, step: number, time: number) => void): void {
    const { ticks } = this;
    for (let from = 0, to = 1; from < ticks.length; from = to++) {
      while (to < ticks.length && ticks[to]!.moment - ticks[from]!.moment < ROUNDING) to++;
      const together = new Map<Beat, number>(ticks.slice(from, to).map(({ beat, time }) => [beat, time]));
      const { members } = ticks[from]!.beat;
      const due =
        to - from === 1
          ? members
          : ticks
              .slice(from, to)
              .flatMap(({ beat }) => beat.members)
              .sort((a, b) => a.rank - b.rank);
      for (const stepper of due) {
        stepper.stepsLeft--;
        take(stepper, stepper.beat!.step, together.get(stepper.beat!)!);
      }
    }
    for (const beats of this.beats.values()) for (const { members } of beats.values()) members.length = 0;
  }

  /** A new beat counts from its clock's start, unless it is for one whose step has changed: that goes on from its last. */
  private beatFor({ clock, step, beat: last }: Member): Beat<Member> {
    if (!this.beats.has(clock)) this.beats.set(clock, new Map());
    const beats = this.beats.get(clock)!;
    let beat = beats.get(step);
    if (beat) return beat;
    // One that has been off for a while has lost its beat, and must not catch up on that time.
    const goesOn = last && last.countAt(clock.previous) === last.count;
    beats.set(step, (beat = new Beat(step, goesOn ? last.time : 0)));
    if (!goesOn) beat.count = beat.countAt(clock.previous);
    return beat;
  }
}
