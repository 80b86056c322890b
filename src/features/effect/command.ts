import type { DrawCommand, ShaderBinding } from '../../frame/commands.js';
import type { PixelRect } from '../../frame/frame.js';
import type { Matrix, Point } from '../../math/matrix.js';
import type { Halo } from '../../scene/filters.js';

/** Filters a rectangle of a scratch target, and lays the result down. Its rectangles are in device pixels of the canvas. */
export interface EffectCommand extends DrawCommand, ShaderBinding {
  readonly kind: 'effect';
  /** The scratch target that holds the contents. */
  readonly source: number;
  /** Where the contents are, and all that their blurs reach and need. */
  readonly contentBounds: PixelRect;
  readonly field: PixelRect;
  /** Past these sides, a blur repeats the pixels inside them: the canvas's, along each axis that the contents span. */
  readonly edges: PixelRect;
  /** From the canvas to the source, and to the pass's target. */
  readonly from: Readonly<Point>;
  readonly to: Readonly<Point>;

  /** The filters. Their lengths are in the effect's own pixels, and each of those is `density` device pixels. */
  readonly blur: number;
  readonly glow: Halo | undefined;
  readonly colorMatrix: readonly number[] | undefined;
  readonly density: number;
  readonly opacity: number;
  /** Whether it gives no alpha. */
  readonly adds: boolean;

  // Only with a shader.
  /** Names the element in errors. */
  readonly label: string;
  readonly uniforms: Float32Array;
  /** From the effect's own space to logical pixels of the canvas and back, and its contents' box there. */
  readonly toCanvas: Readonly<Matrix>;
  readonly toOwn: Readonly<Matrix>;
  readonly ownBounds: PixelRect;
  /** The backdrop of the pass's target that holds `scissor`, if the shader reads it. */
  readonly backdrop: number;
}
