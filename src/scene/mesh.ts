import type { Bitmap } from '../assets/bitmap.js';
import { Numbers, ROW_TEXELS } from '../assets/numbers.js';
import { channelOf, clamp01, rgbOf } from '../math/color.js';
import { storeRows, type Matrix } from '../math/matrix.js';
import type { Paint } from './primitives.js';

// What a mesh hands to a back end. Its element brings the shader, so an app ships only those that it uses.

/**
 * GLSL ES 3.00 with no header. The vertex shader calls `mat4 begin()` for its instance's matrix into the world, may
 * read `own` and `extra(texel)`, and ends with `place(world)`, or if it is `single`, for a corner of a flat thing,
 * with `placeFlat(origin, offset, size, upright)`. The fragment shader has `color`, `isLit` and `shade()`, and ends with
 * `finish(rgb, texelAlpha, alpha, alphaTest)`, or calls `keep(whether)` and sets `result` itself.
 */
export interface Program {
  /**
   * Whether each draw has one instance, whose record then comes in uniforms. That spares each vertex nine
   * texture reads. Its `color` is constant.
   */
  readonly single?: boolean;
  readonly vertex: string;
  readonly fragment: string;
}

/** One draw call, made for each instance. All calls of one program have the same names in their records. */
export interface Call {
  readonly program: Program;
  readonly primitive: 'triangles' | 'lines' | 'points';
  /** An array stands for the same value at every vertex. */
  readonly attributes: Readonly<Record<string, Numbers | readonly number[]>>;
  readonly uniforms: Readonly<Record<string, number | readonly number[] | Numbers>>;
  /** For each sampler of a picture, its index among those that the mesh took. */
  readonly pictures: Readonly<Record<string, number>>;
  readonly indices: Numbers;
  /** How many of the indices are drawn. */
  readonly count: number;
  readonly doubleSided: boolean;
  /** Whether a texel's alpha can discard a pixel. */
  readonly cuts: boolean;
}

/** Where a bitmap's pixels are on the GPU. It has no width while they cannot be drawn. */
export interface Picture {
  readonly page: object;
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

export interface PictureSink {
  /** With `alone`, it fills a texture whose sampler filters and wraps as the bitmap asks. */
  take(bitmap: Bitmap, premultiplied: boolean, alone: boolean): Picture;
}

let restarts = 0;

/** Texels that are written afresh for each frame. No two streams ever have the same version. */
export class Stream extends Numbers<Float32Array> {
  constructor() {
    super(new Float32Array(0), 4);
  }

  restart(): void {
    this.length = 0;
    this.version = ++restarts;
  }

  /** Makes room for at least this many floats, and gives where they start. It may replace `data`. */
  append(floats: number): number {
    const at = this.length;
    this.length += (floats + 3) & ~3;
    if (this.length > this.data.length) {
      const { data } = this;
      (this.data = new Float32Array(Math.max(2 ** Math.ceil(Math.log2(this.length)), ROW_TEXELS * 4))).set(data);
    }
    return at;
  }
}

/** The floats of an instance's record, which starts with three rows of its matrix into the world. */
export const INSTANCE = {
  size: 28,
  /** Red, green, blue and opacity. */
  color: 12,
  /** The flash colour, and how far it is mixed in. */
  flash: 16,
  /** Its placement, whether it adds, whether it is lit, and its `alphaTest` or `noTest`. */
  rules: 20,
  /** Three floats that are the element's own. */
  own: 24,
  /** How far its depth is set back, so that it loses a tie. */
  setback: 27,
  noTest: -2,
} as const;

/** Takes the instances of the meshes in one frame. */
export class Instances {
  readonly records = new Stream();
  /** For what does not fit in a record, such as a pose. */
  readonly extras = new Stream();
  /** Set by the planner for the instances to come. */
  placement = 0;
  setback = 0;

  /** Returns where the record starts in `records.data`. */
  add(world: Readonly<Matrix>, paint: Paint, rgb: number, opacity: number, lit: boolean): number {
    const at = this.records.append(INSTANCE.size);
    const { data } = this.records;
    const flash = rgbOf(paint.flashColor);
    storeRows(world, data, at);
    for (let i = 0; i < 3; i++) {
      data[at + INSTANCE.color + i] = channelOf(rgb, i);
      data[at + INSTANCE.flash + i] = channelOf(flash, i);
    }
    data[at + INSTANCE.color + 3] = opacity;
    data[at + INSTANCE.flash + 3] = clamp01(paint.flash);
    data[at + INSTANCE.rules] = this.placement;
    data[at + INSTANCE.rules + 1] = paint.blend === 'add' ? 1 : 0;
    data[at + INSTANCE.rules + 2] = lit ? 1 : 0;
    data[at + INSTANCE.rules + 3] = paint.alphaTest ?? INSTANCE.noTest;
    data[at + INSTANCE.setback] = this.setback;
    return at;
  }
}
