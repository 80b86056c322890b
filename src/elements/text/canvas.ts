import { createContext2d } from '../../assets/canvas.js';
import { segment, SOFT_HYPHEN } from './lines.js';

// The 2D canvas that measures and paints all text.

/** Letters that run right to left, or that join, are wrong when they are drawn one by one. */
const SHAPED = /[\u0590-\u0dff\ufb1d-\ufdff\ufe70-\ufefc]/;

let shared: CanvasRenderingContext2D | undefined;

const sharedContext = (): CanvasRenderingContext2D => (shared ??= createContext2d(1, 1));

/** What the context was last given, which is slow to give again. */
let applied = { font: '', letterSpacing: '' };

export function contextIn(font: string, letterSpacing: string): CanvasRenderingContext2D {
  if (font === applied.font && letterSpacing === applied.letterSpacing) return sharedContext();
  applied = { font, letterSpacing };
  // Without this `textRendering`, widths are rounded to the pixels of one scale, and letters crowd at another.
  return Object.assign(sharedContext(), applied, { textRendering: 'geometricPrecision', textAlign: 'left' });
}

/** Sizing a canvas is slow, so it is never smaller than this, which a sheet of labels fits in. */
export const LEAST_SIZE = { width: 1024, height: 128 };

/** Makes the top left of the canvas clear, to this size. It may reset the context. */
export function clearCanvas(width: number, height: number): CanvasRenderingContext2D {
  const context = sharedContext();
  const size = { width: Math.max(width, LEAST_SIZE.width), height: Math.max(height, LEAST_SIZE.height) };
  if (context.canvas.width !== size.width || context.canvas.height !== size.height) {
    Object.assign(context.canvas, size);
    applied = { font: '', letterSpacing: '' };
  }
  context.clearRect(0, 0, width, height);
  return context;
}

/** A part of a line that is drawn by one call, and how far it is from the line's start. */
interface Run {
  readonly text: string;
  readonly x: number;
}

/** A line is one run, unless it is spaced and the canvas has no `letterSpacing`, as before Safari 18.4 and Chrome 99. */
const isOneRun = (line: string, spacing: number): boolean =>
  spacing === 0 || 'letterSpacing' in Object.getPrototypeOf(sharedContext()) || SHAPED.test(line);

/** The runs of a line in the context's font. */
export function runsOfLine(line: string, spacing: number): Run[] {
  line = line.replaceAll(SOFT_HYPHEN, '');
  if (isOneRun(line, spacing)) return [{ text: line, x: 0 }];
  let width = 0;
  return segment(line, 'grapheme').map((text) => {
    const x = width;
    width += sharedContext().measureText(text).width + spacing;
    return { text, x };
  });
}

/** The width of a line in the context's font. */
export function widthOfLine(line: string, spacing: number): number {
  const last = runsOfLine(line, spacing).at(-1);
  return last ? last.x + sharedContext().measureText(last.text).width + (isOneRun(line, spacing) ? 0 : spacing) : 0;
}
