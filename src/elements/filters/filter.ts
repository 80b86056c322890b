import type { ColorMatrix } from '../../math/color-matrix.js';
import type { Filters, FilterStep } from '../../scene/filters.js';
import { isNumbers, optional, type Prop } from '../../scene/prop.js';
import { faultOfOptions, isRecord, rule, type Rules, show } from '../../validate/rules.js';
import { aShader, vetoColors } from '../shader/rule.js';
import type { Shader } from '../shader/shader.js';
import { colorMatrixStep } from './color-matrix.js';
import { shaderStep } from './shader.js';

declare const brand: unique symbol;

/** What `blur()`, `outline()` and their kin give. It is compared by value, so it can be made afresh in each render. */
export interface StockFilter {
  readonly [brand]: true;
}

/** One entry of a list of filters. `false`, `null` and `undefined` are left out. */
export type Filter = StockFilter | ColorMatrix | Shader | false | null | undefined;

/** One of the stock filters. */
export interface FilterKind<Options> {
  /** That of its function. */
  readonly name: string;
  readonly rules: Rules<Options>;
  /** Gives nothing if it would change no pixel. */
  stepOf(options: Options): FilterStep | undefined;
}

/** What a `StockFilter` really is. */
interface Use<Options = object> {
  /** Its name, for errors that show it. */
  readonly filter: string;
  readonly options: Options;
  readonly kind: FilterKind<Options>;
}

/** Its options are checked only by the prop that is given it, which can say where it is, and can read colours. */
export const stockFilter = <Options extends object>(kind: FilterKind<Options>, options: Options): StockFilter =>
  ({ filter: kind.name, options, kind }) satisfies Use<Options> as unknown as StockFilter;

const MAX_FILTERS = 32;

const isUse = (value: unknown): value is Use => isRecord(value) && isRecord(value.kind) && 'stepOf' in value.kind;

function faultOf(entry: unknown, hasBackdrop: boolean): string | undefined {
  if (entry === false || entry === null || entry === undefined || isNumbers(entry, 20)) return undefined;
  if (isUse(entry)) return faultOfOptions(`${entry.filter}()`, entry.options, entry.kind.rules)?.message;
  if (aShader.accepts(entry))
    return entry.variant.code.readsBackdrop && !hasBackdrop ? 'Only an <Effect> has a backdrop().' : vetoColors(entry);
  const advice =
    typeof entry === 'function'
      ? 'Call it, as in blur(4) or ripple().'
      : 'Expected a filter such as blur(4), a colour matrix of 20 numbers, or a shader.';
  return `It is ${show(entry)}. ${advice}`;
}

/** `hasBackdrop` says whether a shader in it may read `backdrop()`. */
export const filtersProp = (
  name: string,
  change: number,
  hasBackdrop = false,
): Prop<readonly Filter[] | undefined> => ({
  ...optional(rule<readonly Filter[]>('a list of filters, such as [blur(4), greyscale()]', Array.isArray), change),
  veto(list) {
    if (!Array.isArray(list)) return undefined;
    if (list.length > MAX_FILTERS) return `It has ${list.length} filters, and the limit is ${MAX_FILTERS}.`;
    const faults = Array.from(list, (entry) => faultOf(entry, hasBackdrop));
    const index = faults.findIndex(Boolean);
    return index < 0 ? undefined : `${name}[${index}] is wrong. ${faults[index]}`;
  },
});

/** The steps of a list that has been checked, unless they would change no pixel. `padding` is for its first shader. */
export function stepsOf(list: readonly Filter[] = [], padding = 0): Filters | undefined {
  const first = list.findIndex((entry) => aShader.accepts(entry));
  const steps = list.flatMap((entry, i) => {
    if (isUse(entry)) return entry.kind.stepOf(entry.options) ?? [];
    if (aShader.accepts(entry)) return shaderStep(entry, i === first ? padding : 0);
    return entry ? colorMatrixStep(entry as ColorMatrix) : [];
  });
  return steps.length > 0 ? steps : undefined;
}
