/** Walks of the tree recurse, and so do React's. */
export const MAX_DEPTH = 1000;

/** Where in a scene React is making an element. */
export interface HostContext {
  /** How many elements are around it. */
  readonly depth: number;
  /** Whether a string may be a child here. */
  readonly inText: boolean;
}

const contexts: HostContext[] = [];

/** Equal contexts are one object, so that a render allocates none. */
export const hostContext = (depth: number, inText: boolean): HostContext =>
  (contexts[depth * 2 + Number(inText)] ??= { depth, inText });
