// What a filter is written against. It says which passes it needs, and the renderer finds room for them, joins those
// that it can, and shares them between effects. Positions are device pixels of the canvas.
import type { Bitmap } from '../assets/bitmap.js';
import type { ShaderCode } from '../frame/commands.js';
import type { Box } from '../math/box.js';
import type { Point } from '../math/matrix.js';
import type { FilterScale } from './filters.js';
import type { ShaderVariant } from './shader.js';

/** Premultiplied red, green, blue and alpha, written in place. */
export type Texel = [red: number, green: number, blue: number, alpha: number];

/**
 * Works out one pixel. The first kernel of a pass reads the pass's source. Any that follow it only change its colour, and
 * so cost no pass of their own.
 */
export interface Kernel {
  /**
   * The body of a GLSL function that returns the pixel. It has `at`, the colour so far in `color`, `param(texel)`,
   * `fetch(point)`, `texelAt(point)` and `tap(texel)` for the source, `coverageOf(color)`, and if it is given a picture,
   * `readMap(uv)`. With `inPlane` it also has `own`, `bounds` and `onCanvas(ownPoint)`.
   */
  readonly glsl: string;
  /** GLSL that the body calls. */
  readonly includes?: string;
  readonly inPlane?: boolean;
  /** A user's code, which goes into `includes`. */
  readonly code?: ShaderCode;
  /** The same on the CPU. */
  run(pixel: KernelInput, color: Texel): void;
}

/** One pixel of a pass, on the CPU. Its members mirror what the GLSL has. */
export interface KernelInput {
  readonly at: Point;
  readonly own: Point;
  /** The x, y, width and height of the contents, in their element's own space. */
  readonly bounds: ArrayLike<number>;
  readonly params: Float32Array;
  /** The result holds until the next call of any of these. */
  fetch(x: number, y: number): Readonly<Texel>;
  tap(u: number, v: number): Readonly<Texel>;
  readMap(u: number, v: number): Readonly<Texel>;
  texelAt(point: Point): Point;
  onCanvas(x: number, y: number): Point;
}

export const coverageOf = (color: Readonly<Texel>): number => Math.max(color[0], color[1], color[2], color[3]);

export function setTexel(out: Texel, from: ArrayLike<number>, times = 1): void {
  for (let i = 0; i < 4; i++) out[i] = from[i]! * times;
}

/** Gives the source as it is. */
export const COPY: Kernel = {
  glsl: 'return fetch(at);',
  run: (pixel, color) => setTexel(color, pixel.fetch(pixel.at.x, pixel.at.y)),
};

/** What a pass finds past the edges of its source. */
export type Edges = 'clear' | 'repeat' | 'mirror';

/** A picture that a pass may read. */
export interface Layer {
  /** The device pixels that one of its texels spans. */
  readonly stepX: number;
  readonly stepY: number;
}

/** A pass that has yet to be given somewhere to draw. */
export interface Pass {
  /** Appends a kernel. `map` is the id of the texture that it reads, if any. */
  add(kernel: Kernel, params: readonly number[], map?: number): this;
  /** Has it find its source moved by so many pixels. */
  moveSource(x: number, y: number): this;
  /** Gives the textures of a user's kernel. */
  bind(shader: ShaderVariant): this;
}

export interface FilterChain {
  readonly scale: FilterScale;
  readonly edges: Edges;
  /** Whether the picture is so small that a pass costs more than its pixels do. */
  readonly isSmall: boolean;
  /** What the filters so far have made. */
  readonly picture: Layer;
  /** The pixels that may show something once the present filter has run. */
  readonly ink: Readonly<Box>;
  /** The present filter's `reach`, in device pixels. */
  readonly reach: number;
  /** What is behind an effect whose shader reads that: the pixels that are known, and the way from those to their texels. */
  readonly behind: readonly [left: number, top: number, right: number, bottom: number, x: number, y: number];
  /** Starts a pass, each pixel of which reads `source` up to `reach` pixels away. */
  read(source: Layer, reach: number): Pass;
  /** Draws the ink into a layer of its own, which lasts until the next but one. One with fewer texels gets `border` more on each side. */
  store(pass: Pass, stepX: number, stepY: number, border?: number): Layer;
  /** Makes what a pass draws the picture. */
  replace(pass: Pass): void;
  /** Draws a pass behind the picture, or adds it to that. Its source is some other layer. */
  blend(pass: Pass, how: 'behind' | 'add'): void;
  /** Changes each pixel of the picture by a kernel that reads no other. */
  recolor(kernel: Kernel, params: readonly number[], map?: number): void;
  /** The id of a texture with straight alpha that a bitmap fills, or `undefined` while that has no pixels. */
  textureOf(bitmap: Bitmap, smooth?: boolean): number | undefined;
}
