import type { Bitmap } from '../assets/bitmap.js';
import type { Matrix, Point } from '../math/matrix.js';
import type { Quad } from './quad.js';

/** Where a ray passes through a triangle of a model. */
export interface RayFace {
  readonly z: number;
  readonly map: Bitmap | null;
  /** From 0 to 1 over the map. */
  readonly u: number;
  readonly v: number;
  /** Of its material. */
  readonly alpha: number;
  readonly alphaTest: number | undefined;
}

/** A line through the canvas at one point. An item tells it, in drawing order, what it may pass through. */
export interface PickRay extends Readonly<Point> {
  /** `m` takes the quad onto the canvas. Its colour and opacity multiply the item's. */
  quad(quad: Quad, m: Readonly<Matrix>, color: number, opacity: number): void;
  face(face: RayFace): void;
}
