import { DEPTH_STEPS } from '../../frame/tables.js';
import type { Point } from '../../math/matrix.js';
import { isWhole, roundHalfDown, stepsIn } from '../../math/pixel-grid.js';
import type { Vertex } from './polygon.js';

// What quads and meshes share, as in `webgl/shader-parts.ts`.

/** Flat things that face the screen at one z get the very same depth. */
export function level(at: Vertex): void {
  const w = at[3]!;
  if (!(w > 0)) return;
  at[0]! /= w;
  at[1]! /= w;
  at[2] = Math.floor((at[2]! / w) * DEPTH_STEPS + 0.5) / DEPTH_STEPS;
  at[3] = 1;
}

/** It is `snapPosition`. `across` and `down` are the lengths of the axes of the position's space on the canvas. */
export function snapPosition(position: Point, width: number, height: number, across: number, down: number): void {
  const [stepsX, stepsY] = [stepsIn(across), stepsIn(down)];
  if (!isWhole(width * stepsX) || !isWhole(height * stepsY)) return;
  position.x = roundHalfDown(position.x * stepsX) / stepsX;
  position.y = roundHalfDown(position.y * stepsY) / stepsY;
}

export const newVertices = (count: number, length: number): Vertex[] =>
  Array.from({ length: count }, () => new Float64Array(length));
