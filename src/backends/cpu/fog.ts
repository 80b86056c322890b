import type { Fog } from '../../frame/commands.js';
import { clamp01 } from '../../math/color.js';
import type { Texel } from './raster.js';

/** The GLSL of `scene/fog.ts`, for a pixel at a z of the canvas. */
export function applyFog({ values: m }: Fog, canvasZ: number, color: Texel): void {
  const z = canvasZ * m[5] + m[6];
  const share = clamp01((-z / Math.max(1 + z * m[4], 1e-9) - m[8]) * m[9]) * m[10];
  for (let i = 0; i < 4; i++) color[i]! += (m[i]! * color[3] - color[i]!) * share;
}
