import type { Point } from '../math/matrix.js';

/** A point of the window, in the logical pixels of a canvas that is upright. */
export function onCanvas(
  canvas: HTMLCanvasElement,
  logical: { width: number; height: number },
  { clientX = 0, clientY = 0 }: { clientX?: number; clientY?: number },
): Point {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return {
    x: (clientX - left) * (width ? logical.width / width : 1),
    y: (clientY - top) * (height ? logical.height / height : 1),
  };
}
