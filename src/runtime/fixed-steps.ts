import type { FrameCallback } from './callbacks.js';

/** Frames that add up to a step, but for rounding, have reached it. */
const NEARLY = 1 - 1e-9;

/** Cuts the time of frames into equal steps, and keeps what is left over for the next frame. */
export class FixedSteps {
  private spare = 0;

  /** Each call of `callback` gets the time at which its step ends. */
  wrap(callback: FrameCallback, step: number): FrameCallback {
    return (delta, time) => {
      this.spare += delta;
      while (this.spare >= step * NEARLY) {
        this.spare -= step;
        callback(step, time - this.spare);
      }
    };
  }
}
