import { createContext2d } from '../../assets/canvas.js';
import { segment, SOFT_HYPHEN } from './lines.js';

// The 2D canvas that measures and paints all text.

/** Letters that run right to left, or that join, are wrong when they are drawn one by one. */
const SHAPED = /[\u0590-\u0dff\ufb1d-\ufdff\ufe70-\ufefc]/;

let shared: CanvasRenderingContext2D | undefined;

export const sharedContext = (): CanvasRenderingContext2D => (shared ??= createContext2d(1, 1));

/** Sizing a canvas is slow, so it is never smaller than this, which most labels fit in. */
const LEAST_SIZE = { width: 512, height: 128 };

/** Makes the top left of the canvas clear, to this size. It may reset the context. */
export function clearCanvas(width: number, height: number): void {
  const context = sharedContext();
  const size = { width: Math.max(width, LEAST_SIZE.width), height: Math.max(height, LEAST_SIZE.height) };
  if (context.canvas.width !== size.width || context.canvas.height !== size.height) Object.assign(context.canvas, size);
  context.resetTransform();
  context.clearRect(0, 0, width, height);
}

/** A part of a line that is drawn by one call, and how far it is from the line's start. */
interface Run {
  readonly text: string;
  readonly x: number;
}

/**
 * Measures a line in the context's font. It is one run, unless it is spaced and the canvas has no `letterSpacing`, as
 * before Safari 18.4 and Chrome 99. Then each character is a run.
 */
export function measureLine(line: string, spacing: number): { runs: Run[]; width: number } {
  const context = sharedContext();
  line = line.replaceAll(SOFT_HYPHEN, '');
  if (spacing === 0 || 'letterSpacing' in Object.getPrototypeOf(context) || SHAPED.test(line))
    return { runs: [{ text: line, x: 0 }], width: context.measureText(line).width };
  let width = 0;
  const runs = segment(line, 'grapheme').map((text) => {
    const x = width;
    width += context.measureText(text).width + spacing;
    return { text, x };
  });
  return { runs, width };
}
