import type { Clock } from '../scene/clock.js';

/** In steps, and in frames: two times that are this near are the same but for rounding. */
const ROUNDING = 1e-6;

/** Something that runs each time that its clock passes a multiple of `step`. */
export interface Stepper {
  readonly clock: Clock;
  /** In seconds. At 0 it takes no steps. */
  readonly step: number;
  /** Of two whose steps end together, the lower goes first. */
  readonly rank: number;
  /** The multiple that it runs for next, and how many it has yet to run for in this frame. */
  beat: number;
  stepsLeft: number;
}

const beatAt = (time: number, step: number) => Math.floor(time / step + ROUNDING);

/** When its next step ends, as a share of the frame, so that the steps of different clocks can be compared. */
const momentOf = ({ clock, step, beat }: Stepper) => (beat * step - clock.previous) / clock.delta;

function isBefore(a: Stepper, b: Stepper): boolean {
  const lead = momentOf(b) - momentOf(a);
  return lead > ROUNDING || (lead > -ROUNDING && a.rank < b.rank);
}

/** The fixed steps of one frame, in the order in which they end. */
export class StepQueue<Item extends Stepper> {
  private readonly waiting: Item[] = [];

  /** Adds the steps that its clock has passed in this frame. */
  add(item: Item): void {
    const { clock, step } = item;
    item.stepsLeft = step && beatAt(clock.time, step) - beatAt(clock.previous, step);
    if (item.stepsLeft === 0) return;
    item.beat = beatAt(clock.previous, step) + 1;
    this.insert(item);
  }

  /** Takes the earliest step, which is the one before its item's `beat` by then. There must be one. */
  take(): Item {
    const item = this.waiting.shift()!;
    item.beat++;
    if (--item.stepsLeft > 0) this.insert(item);
    return item;
  }

  /** It searches from the end, which is where each goes when all have the same step. */
  private insert(item: Item): void {
    const { waiting } = this;
    let at = waiting.length;
    for (; at > 0 && isBefore(item, waiting[at - 1]!); at--) waiting[at] = waiting[at - 1]!;
    waiting[at] = item;
  }
}
