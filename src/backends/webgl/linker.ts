import type { GlProgram } from './program.js';

/** In milliseconds: between two looks at the driver, and before the first program that no frame has asked for. */
const POLL = 20;
const HEAD_START = 200;

/** Gets programs ready between frames, one at a time, so that no frame waits for the driver. */
export class Linker {
  private linking: GlProgram | undefined;
  private readonly planned: (() => GlProgram)[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `start` is called when nothing else is linking. The last that was planned goes first. */
  plan(start: () => GlProgram): void {
    this.planned.push(start);
    this.timer ??= setTimeout(this.step, HEAD_START);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private readonly step = (): void => {
    if (!this.linking || this.linking.poll()) this.linking = this.planned.pop()?.();
    this.timer = this.linking && setTimeout(this.step, POLL);
  };
}
