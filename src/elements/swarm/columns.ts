import type { NumberArray } from '../../assets/gpu-array.js';
import { ROW_TEXELS } from '../../frame/tables.js';
import { isRecord, show } from '../../validate/rules.js';

/** A typed array of any number type for each value. Item `i` of each belongs to sprite `i`. */
export interface Columns {
  /** The x of each sprite. */
  readonly x: NumberArray;
  /** The y of each sprite. */
  readonly y: NumberArray;
  /** The z of each sprite. */
  readonly z?: NumberArray | undefined;
  /** In radians. */
  readonly rotation?: NumberArray | undefined;
  /** Multiplies the size of each sprite. */
  readonly scale?: NumberArray | undefined;
  /** From 0 to 1. */
  readonly opacity?: NumberArray | undefined;
  /** `0xRRGGBB`. */
  readonly color?: NumberArray | undefined;
  /** An index into `frames`. */
  readonly frame?: NumberArray | undefined;
}

export const COLUMN_NAMES = ['x', 'y', 'z', 'rotation', 'scale', 'opacity', 'color', 'frame'] as const;

/** What a square of the smallest textures that WebGL2 promises can hold. */
export const MAX_SPRITES = ROW_TEXELS ** 2;

/** For each type of array, GLSL that makes a float of one item's `bits`. */
const DECODERS: Record<string, string> = {
  Float32Array: 'uintBitsToFloat(bits.x)',
  Float64Array: 'fromDouble(bits.xy)',
  Float16Array: 'unpackHalf2x16(bits.x).x',
  Int8Array: 'float(int(bits.x << 24) >> 24)',
  Int16Array: 'float(int(bits.x << 16) >> 16)',
  Int32Array: 'float(int(bits.x))',
  Uint8Array: 'float(bits.x)',
  Uint8ClampedArray: 'float(bits.x)',
  Uint16Array: 'float(bits.x)',
  Uint32Array: 'float(bits.x)',
};

export const decoderOf = (array: NumberArray): string | undefined => DECODERS[array[Symbol.toStringTag]];

/** Says what is wrong, if anything is. */
export function faultOf(columns: unknown): string | undefined {
  if (!isRecord(columns) || !columns.x || !columns.y) return 'Expected an object with the typed arrays x and y.';
  for (const [name, array] of Object.entries(columns)) {
    if (!(COLUMN_NAMES as readonly string[]).includes(name)) {
      return `There is no column ${show(name)}. The columns: ${COLUMN_NAMES.join(', ')}.`;
    }
    if (array === undefined) continue;
    if (!ArrayBuffer.isView(array) || !decoderOf(array as NumberArray))
      return `Expected ${name} to be a typed array of numbers.`;
  }
  return undefined;
}

/** Says which column is past the limit, if one is. */
export function excessOf(columns: Columns): string | undefined {
  const name = COLUMN_NAMES.find((each) => (columns[each]?.length ?? 0) > MAX_SPRITES);
  return name && `The column ${name} has ${columns[name]!.length} items, and the limit is ${MAX_SPRITES}.`;
}

/** How many sprites every column has room for. */
export function capacityOf(columns: Columns): number {
  let least = Infinity;
  for (let i = 0; i < COLUMN_NAMES.length; i++) least = Math.min(least, columns[COLUMN_NAMES[i]!]?.length ?? Infinity);
  return least;
}
