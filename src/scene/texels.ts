import type { PixelData } from '../assets/bitmap.js';
import type { Rgba } from '../frame/frame.js';
import type { Box } from '../math/box.js';

/** Where `data` ends early, the rest is white. */
function addTexel(
  sum: number[],
  { data, width, height }: PixelData,
  column: number,
  row: number,
  weight: number,
  premultiply: boolean,
): void {
  const at = (Math.min(Math.max(row, 0), height - 1) * width + Math.min(Math.max(column, 0), width - 1)) * 4;
  const alpha = premultiply ? (data[at + 3] ?? 255) / 255 : 1;
  for (let i = 0; i < 4; i++) sum[i]! += ((data[at + i] ?? 255) / 255) * (i < 3 ? alpha : 1) * weight;
}

/** The bilinear texel at a point. */
export function filter(pixels: PixelData, u: number, v: number, premultiply: boolean): Rgba {
  const sum: [number, number, number, number] = [0, 0, 0, 0];
  for (let corner = 0; corner < 4; corner++) {
    const column = Math.floor(u - 0.5) + (corner & 1);
    const row = Math.floor(v - 0.5) + (corner >> 1);
    const weight = (1 - Math.abs(u - 0.5 - column)) * (1 - Math.abs(v - 0.5 - row));
    addTexel(sum, pixels, column, row, weight, premultiply);
  }
  return sum;
}

/** The mean of the texels in a rectangle, each by the share of it that is inside. */
export function average(pixels: PixelData, { left, top, right, bottom }: Box, premultiply: boolean): Rgba {
  const sum: [number, number, number, number] = [0, 0, 0, 0];
  for (let row = Math.floor(top); row < bottom; row++) {
    const down = (Math.min(row + 1, bottom) - Math.max(row, top)) / (bottom - top);
    for (let column = Math.floor(left); column < right; column++) {
      const across = (Math.min(column + 1, right) - Math.max(column, left)) / (right - left);
      addTexel(sum, pixels, column, row, across * down, premultiply);
    }
  }
  return sum;
}
