import { PASSES, type Pass } from '../frame/blend-modes.js';
import { aBoolean, aString, badValue, checkOptions, isRecord, oneOf, rule, type Rules } from '../validate/rules.js';

export const SORTS = ['depth', 'y', 'tree'] as const;

/** What items are ordered by: far first, small y first, or only as they are written. */
export type Sort = (typeof SORTS)[number];

/** The priorities of a canvas that is given none, first drawn first. */
export const defaultPriorities = [
  'background',
  'before-enemy',
  'enemy',
  'before-shot',
  'shot',
  'before-player',
  'player',
  'before-bullet',
  'bullet',
  'topmost',
] as const;

/** One step of the draw order, and how its items are sorted. */
export interface PriorityOptions {
  /** What the `priority` prop calls it. */
  name: string;
  /** The order of the five passes, or `'none'` to give passes no part in the order. */
  blendOrder?: readonly Pass[] | 'none' | undefined;
  /** The sort key within a pass. `'depth'` by default. */
  sort?: Sort | undefined;
  /** Keeps the depth that the priority before left. By default it is cleared. */
  keepDepth?: boolean | undefined;
}

export type PriorityList = readonly (string | PriorityOptions)[];

/** How a list of items is ordered. */
export interface OrderRule {
  readonly sort: Sort;
  /** The place of each pass. All are 0 where passes play no part. */
  readonly ranks: Readonly<Record<Pass, number>>;
}

export interface PriorityRule extends OrderRule {
  readonly name: string;
  readonly index: number;
  readonly keepDepth: boolean;
}

export function rankPasses(order: readonly Pass[]): OrderRule['ranks'] {
  return Object.fromEntries(PASSES.map((pass) => [pass, Math.max(order.indexOf(pass), 0)])) as OrderRule['ranks'];
}

const ENTRY_RULES: Rules<PriorityOptions> = {
  name: aString,
  blendOrder: /* @__PURE__ */ rule(
    '"none", or a list with each of "solid", "alpha", "add", "subtract" and "multiply" once',
    (value) =>
      value === 'none' ||
      (Array.isArray(value) && value.length === PASSES.length && PASSES.every((pass) => value.includes(pass))),
  ),
  sort: /* @__PURE__ */ oneOf(SORTS),
  keepDepth: aBoolean,
};

export function resolvePriorities(subject: string, list: PriorityList): PriorityRule[] {
  const names = new Set<string>();
  return list.map((entry, index) => {
    const options: PriorityOptions = typeof entry === 'string' ? { name: entry } : entry;
    const refuse = (expected: string) => badValue(subject, `priorities[${index}]`, entry, expected);
    if (!isRecord(options) || !options.name) throw refuse('Expected a name, or an object with a name.');
    checkOptions(`${subject} priority "${options.name}"`, options, ENTRY_RULES);
    const { name, blendOrder = PASSES, sort = 'depth', keepDepth = false } = options;
    if (names.has(name)) throw refuse('That name is already in the list.');
    names.add(name);
    return { name, index, sort, keepDepth, ranks: rankPasses(blendOrder === 'none' ? [] : blendOrder) };
  });
}
