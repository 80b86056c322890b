import type { Blend } from './priorities.js';

/** One `<Draw>`, as a back end sees it. */
export interface Drawing {
  /** It turns false for good when its element leaves. */
  readonly alive: boolean;
  readonly props: {
    readonly blend: Blend;
    readonly setup: ((regl: unknown) => unknown) | undefined;
    readonly draw: ((context: unknown, resources: unknown) => void) | undefined;
  };
}
