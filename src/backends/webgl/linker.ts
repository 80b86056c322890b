import type { GlProgram } from './program.js';

/** In milliseconds: between two looks at the driver, and before the first program that no frame has asked for. */
const POLL = 20;
const HEAD_START = 200;

/** Gets programs ready between frames, one at a time, so that no frame waits for the driver. */
export class Linker {
  private readonly linking = new Set<GlProgram>();
  private readonly planned: (() => GlProgram)[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `start` is called when nothing else is linking. */
  plan(start: () => GlProgram): void {
    this.planned.push(start);
    this.timer ??= setTimeout(this.step, HEAD_START);
  }

  watch(program: GlProgram): void {
    this.linking.add(program);
    this.timer ??= setTimeout(this.step, POLL);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private readonly step = (): void => {
    const { linking, planned } = this;
    const [program] = linking;
    if (program?.poll()) linking.delete(program);
    if (linking.size === 0 && planned.length > 0) linking.add(planned.shift()!());
    this.timer = linking.size > 0 ? setTimeout(this.step, POLL) : undefined;
  };
}
