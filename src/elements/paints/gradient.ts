import { isColor, type Color } from '../../math/color.js';
import type { SceneNode } from '../../scene/node.js';
import { isNumbers } from '../../scene/prop.js';
import { aNumber, checkOptions, badValue, isRecord, rule, show, type Rules } from '../../validate/rules.js';
import { checkLimit } from '../limit.js';

type Place = readonly [x: number, y: number];

/** Colours that are evenly spaced, or each with its offset from 0 to 1. They are mixed premultiplied, as in CSS. */
export type Stops = readonly Color[] | readonly (readonly [offset: number, color: Color])[];

/** The options of `linearGradient`. */
export interface LinearGradientOptions {
  /** In the element's own space. By default, from the top of its box to the bottom. */
  from?: Place | undefined;
  /** Where the last stop is. */
  to?: Place | undefined;
  /** Colours that are spaced evenly, or pairs of an offset from 0 to 1 and a colour. */
  stops: Stops;
}

/** The options of `radialGradient`. */
export interface RadialGradientOptions {
  /** In the element's own space. By default, the centre of its box. */
  center?: Place | undefined;
  /** By default, half the longer side of its box. */
  radius?: number | undefined;
  /** Colours that are spaced evenly, or pairs of an offset from 0 to 1 and a colour. */
  stops: Stops;
}

/** The options of `conicGradient`. */
export interface ConicGradientOptions {
  /** In the element's own space. By default, the centre of its box. */
  center?: Place | undefined;
  /** Where it starts, in radians clockwise from the x axis. */
  angle?: number | undefined;
  /** Colours that are spaced evenly, or pairs of an offset from 0 to 1 and a colour. */
  stops: Stops;
}

/** A fill, a stroke, or the colour of a text. It is a plain object, so it is compared by value and can be written inline. */
export type Gradient =
  | Readonly<{ gradient: 'linear' } & LinearGradientOptions>
  | Readonly<{ gradient: 'radial' } & RadialGradientOptions>
  | Readonly<{ gradient: 'conic' } & ConicGradientOptions>;

/** Each pixel looks through the stops. */
export const MAX_STOPS = 256;

const isColorLike = (value: unknown) => typeof value === 'string' || typeof value === 'number';
const isStop = (value: unknown) =>
  Array.isArray(value) &&
  value.length === 2 &&
  value[0] >= 0 &&
  value[0] <= 1 &&
  typeof value[0] === 'number' &&
  isColorLike(value[1]);

const aPlace = /* @__PURE__ */ rule<Place>('[x, y]', (value) => isNumbers(value, 2));
const stops = /* @__PURE__ */ rule<Stops>(
  'one or more colours, or of [offset, colour] with offsets from 0 to 1',
  (value) => Array.isArray(value) && value.length > 0 && (value.every(isColorLike) || value.every(isStop)),
);

function create<Options extends { stops: Stops }>(
  gradient: Gradient['gradient'],
  options: Options,
  rules: Rules<Options>,
): Gradient {
  checkOptions(`${gradient}Gradient()`, options, rules);
  if (options.stops === undefined) throw badValue(`${gradient}Gradient()`, 'stops', undefined, stops.expected);
  return { gradient, ...options };
}

/** Colours along the line from one point to another. */
export const linearGradient = (options: LinearGradientOptions): Gradient =>
  create('linear', options, { from: aPlace, to: aPlace, stops });

/** Colours from a centre out to a radius. */
export const radialGradient = (options: RadialGradientOptions): Gradient =>
  create('radial', options, { center: aPlace, radius: aNumber, stops });

/** Colours around a centre, clockwise. */
export const conicGradient = (options: ConicGradientOptions): Gradient =>
  create('conic', options, { center: aPlace, angle: aNumber, stops });

export const isGradient = (value: unknown): value is Gradient =>
  isRecord(value) && 'gradient' in value && Array.isArray(value.stops);

/** In the order of their offsets. */
export function stopsOf({ stops }: Gradient): (readonly [offset: number, color: Color])[] {
  return stops
    .map((stop, i) => (typeof stop === 'object' ? stop : ([i / Math.max(stops.length - 1, 1), stop] as const)))
    .sort(([a], [b]) => a - b);
}

/** Only a root can read a colour, so those of a gradient are checked when an element is given it. */
export function vetoGradient(value: unknown): string | undefined {
  const wrong = isGradient(value) ? stopsOf(value).find(([, color]) => !isColor(color)) : undefined;
  return wrong && `Its stop ${show(wrong[1])} is not a CSS colour or a number from 0x000000 to 0xffffff.`;
}

/** Whether a prop is no gradient, or one that is within the limit. */
export const checkStops = (node: SceneNode, name: string, value: unknown): boolean =>
  !isGradient(value) || checkLimit(node, name, value, value.stops.length, 'stops', MAX_STOPS);
