/** What a prop or an option accepts, and how to say so in an error. */
export interface Rule<T> {
  /** Completes the sentence of an error, such as "Expected a number." */
  readonly expected: string;
  accepts(value: unknown): value is T;
}

export function rule<T>(what: string, accepts: (value: unknown) => boolean): Rule<T> {
  return { expected: `Expected ${what}.`, accepts: accepts as Rule<T>['accepts'] };
}

export function oneOf<const T>(values: readonly T[]): Rule<T> {
  return {
    expected: `Allowed values: ${values.map(show).join(', ')}.`,
    accepts: (value): value is T => values.includes(value as T),
  };
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const aNumber = /* @__PURE__ */ rule<number>('a number', (value) => typeof value === 'number');
export const aBoolean = /* @__PURE__ */ rule<boolean>('true or false', (value) => typeof value === 'boolean');
export const aString = /* @__PURE__ */ rule<string>('a string', (value) => typeof value === 'string');
export const aFunction = /* @__PURE__ */ rule<never>('a function', (value) => typeof value === 'function');
export const aPositiveNumber = /* @__PURE__ */ rule<number>(
  'a finite number above 0',
  (value) => typeof value === 'number' && value > 0 && value < Infinity,
);
export const aSize = /* @__PURE__ */ rule<number>(
  'a finite number, 0 or more',
  (value) => typeof value === 'number' && value >= 0 && value < Infinity,
);

/** A value as one would write it in code, cut short if it is long. */
export function show(value: unknown): string {
  const text = spell(value, 2);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}

function spell(value: unknown, depth: number): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 100));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth === 0) return '...';
  if (Array.isArray(value))
    return `[${value
      .slice(0, 12)
      .map((item) => spell(item, depth - 1))
      .join(', ')}]`;
  if (Object.getPrototypeOf(value) !== Object.prototype) return value.constructor?.name ?? 'an object';
  const entries = Object.entries(value).slice(0, 12);
  return `{ ${entries.map(([key, item]) => `${key}: ${spell(item, depth - 1)}`).join(', ')} }`;
}

/** `subject` is an element, such as `<Sprite>`, or a call, such as `createTexture()`. */
export function badValue(subject: string, name: string, value: unknown, expected: string): Error {
  const text = show(value);
  const written = !subject.startsWith('<')
    ? `${name}: ${text}`
    : typeof value === 'string'
      ? `${name}=${text}`
      : `${name}={${text}}`;
  return new Error(`${subject} got ${written}. ${expected}`);
}

export type Rules<T> = { readonly [Name in keyof T]-?: Rule<T[Name]> };

/** The error for an option that is unknown or breaks its rule, if there is one. `undefined` stands for the default. */
export function faultOfOptions<T extends object>(subject: string, options: T, rules: Rules<T>): Error | undefined {
  if (!isRecord(options)) return badValue(subject, 'options', options, 'Expected an object.');
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!hasOwn(rules, name))
      return badValue(
        subject,
        name,
        value,
        `There is no such option. Known options: ${Object.keys(rules).join(', ')}.`,
      );
    const known = rules[name as keyof T];
    if (!known.accepts(value)) return badValue(subject, name, value, known.expected);
  }
  return undefined;
}

/** Throws that. */
export function checkOptions<T extends object>(subject: string, options: T, rules: Rules<T>): void {
  const fault = faultOfOptions(subject, options, rules);
  if (fault) throw fault;
}

/** `Object.hasOwn`, which Safari lacks before 15.4. */
export const hasOwn = (object: object, key: PropertyKey): boolean => Object.prototype.hasOwnProperty.call(object, key);
