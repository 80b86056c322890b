import type { Bitmap } from '../assets/bitmap.js';
import type { ShaderCode } from '../frame/commands.js';
import { premultiplied } from '../math/color.js';

/** A shader with its textures. Sprites that have the very same one share a draw. */
export class ShaderVariant {
  private readonly longer = new WeakMap<Bitmap, ShaderVariant>();

  constructor(
    readonly code: ShaderCode,
    readonly bitmaps: readonly Bitmap[],
  ) {}

  with(bitmap: Bitmap): ShaderVariant {
    if (!this.longer.has(bitmap)) this.longer.set(bitmap, new ShaderVariant(this.code, [...this.bitmaps, bitmap]));
    return this.longer.get(bitmap)!;
  }
}

/** What a `shader` prop holds. It is a plain object, so it is compared by value. */
export interface ShaderUse {
  readonly variant: ShaderVariant;
  /** Four to a texel. A colour is kept as it was given, since only a root can read one. */
  readonly values: readonly (number | string)[];
}

/** Writes the numbers of a use into `out`, from `at` on, and returns where they end. */
export function writeUniforms({ values }: ShaderUse, out: number[] | Float32Array, at: number): number {
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (typeof value === 'number') out[at++] = value;
    else for (const channel of premultiplied(value)) out[at++] = channel;
  }
  return at;
}

/** The uniforms of one shader take at most this many texels. */
export const MAX_UNIFORM_TEXELS = 64;
/** With the few that a sprite needs, that is within the 16 that WebGL2 promises. */
export const MAX_SAMPLERS = 8;
