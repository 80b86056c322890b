import type { Matrix, Point } from '../math/matrix.js';
import type { Quad } from './quad.js';

/** Where a ray passes through a triangle of a model. */
export interface RayFace {
  readonly z: number;
  /** Its material's alpha, times that of its texel. Reading that can copy a whole image. */
  readAlpha(): number;
  readonly alphaTest: number | undefined;
}

/** A line through the canvas at one point. An item tells it, in drawing order, what it may pass through. */
export interface PickRay extends Readonly<Point> {
  /** `m` takes the quad onto the canvas. Its colour and opacity multiply the item's. */
  quad(quad: Quad, m: Readonly<Matrix>, color: number, opacity: number): void;
  face(face: RayFace): void;
}
