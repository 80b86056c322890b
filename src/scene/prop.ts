import { isDrawable } from '../math/box.js';
import { type Color, isColor } from '../math/color.js';
import { aBoolean, aFunction, aNumber, isRecord, type Rule, rule } from '../validate/rules.js';
import type { SceneNode } from './node.js';

/** How one prop of an element is checked and stored. */
export interface Prop<T> {
  readonly rule: Rule<T>;
  /** What it holds when it is absent or `undefined`. */
  readonly initial: T;
  /** The `Dirty` bits that a new value sets. */
  readonly change: number;
  /** More bits, for a prop where those depend on the values. */
  alsoChanges?(this: void, value: T, old: T, node: SceneNode): number;
  /** A check that needs the node. Returns what was expected, if the value will not do. */
  readonly veto?: (value: unknown, node: SceneNode) => string | undefined;
  /** Makes a quicker setter, which leaves all but the usual values to the general one. */
  quicken?(this: void, general: (this: SceneNode, value: unknown) => void): (this: never, value: unknown) => void;
  /** Set if layout may change its value, so that it runs before a ref reads that. */
  readonly followsLayout?: boolean;
  /** Whether a value can be drawn, where that is not simply whether all its numbers are finite. */
  isFinite?(this: void, value: T): boolean;
}

export type ValuesOf<Table> = { -readonly [Name in keyof Table]: Table[Name] extends Prop<infer T> ? T : never };

export function prop<T>(rule: Rule<T>, initial: NoInfer<T>, change: number): Prop<T> {
  return { rule, initial, change };
}

export function optional<T>(rule: Rule<T>, change: number): Prop<T | undefined> {
  return { rule, initial: undefined, change };
}

export const number = (initial: number, change: number) => prop(aNumber, initial, change);
export const boolean = (initial: boolean, change: number) => prop(aBoolean, initial, change);
export const handler = <Args extends unknown[]>() => optional<(...args: Args) => void>(aFunction, 0);

export const aColor = /* @__PURE__ */ rule<Color>('a CSS colour or a number from 0x000000 to 0xffffff', isColor);

/** A fill or a stroke. */
export const aPaint = /* @__PURE__ */ rule<Color | null>(
  'a CSS colour, a number from 0x000000 to 0xffffff, or "none"',
  (value) => value === null || value === 'none' || isColor(value),
);

/** The colour of a fill or a stroke, unless it is no paint. */
export const colorOf = (paint: Color | null | undefined): Color | undefined =>
  paint === 'none' ? undefined : (paint ?? undefined);

export const isNumbers = (value: unknown, length: number): boolean =>
  Array.isArray(value) && value.length === length && value.every((item) => typeof item === 'number');

const isPoint = (value: unknown) => isNumbers(value, 2) || (isRecord(value) && isNumbers([value.x, value.y], 2));

export function isPoints(value: unknown): boolean {
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && 'length' in value)) return false;
  const list = value as unknown[];
  return typeof list[0] === 'number'
    ? list.length % 2 === 0 && list.every((item) => typeof item === 'number')
    : list.every(isPoint);
}

/** Whether every number in a value, or in its lists and plain objects, can be drawn. */
export function isFinite(value: unknown): boolean {
  // Only a prop that is itself a typed array is read: those of a swarm are too long.
  return value instanceof Float32Array || value instanceof Float64Array ? value.every(isDrawable) : holdsFinite(value);
}

function holdsFinite(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value !== 'number' || isDrawable(value);
  return Array.isArray(value)
    ? value.every(holdsFinite)
    : !isPlain(value) || '$$typeof' in value || Object.values(value).every(holdsFinite);
}

const isPlain = (value: object): value is Record<string, unknown> => Object.getPrototypeOf(value) === Object.prototype;

/** Arrays and plain objects are compared by value, so that writing them inline changes nothing. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameValue(item, b[i]));
  if (!isPlain(a) || !isPlain(b)) return false;
  // A React element is a plain object too, but one that leads into React's own cyclic structures.
  // A ref is itself, whatever it holds for now.
  if ('$$typeof' in a || 'current' in a) return false;
  for (const key in a) if (!sameValue(a[key], b[key])) return false;
  for (const key in b) if (!(key in a) && b[key] !== undefined) return false;
  return true;
}

/** A node's `values` with its defaults, which a spread would leave out. */
export const copyOf = <Values extends object>(values: Values): Values => ({
  ...(Object.getPrototypeOf(values) as Values),
  ...values,
});
