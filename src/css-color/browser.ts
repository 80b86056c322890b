// What `#css-color` is in a page or a worker. The browser knows every colour that CSS has, and an app ships no table.
import { createContext2d } from '../assets/canvas.js';
import type { ColorParser } from '../math/color.js';

let context: CanvasRenderingContext2D | undefined;
/** A style that is no colour, and that a wrong one leaves in place. */
let marker: CanvasGradient;

export const parseColor: ColorParser = (css) => {
  context ??= createContext2d(1, 1);
  context.fillStyle = marker ??= context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = css;
  const style: unknown = context.fillStyle;
  if (typeof style !== 'string') return undefined;
  let bytes: ArrayLike<number>;
  let alpha = 1;
  if (style.startsWith('#')) bytes = style.match(/\w\w/g)!.map((pair) => parseInt(pair, 16));
  else if (style.startsWith('rgb')) alpha = (bytes = style.match(/[\d.]+/g)!.map(Number))[3] ?? 1;
  else {
    // A colour of another space is given back in that space, so it is painted to find its red, green and blue.
    context.fillStyle = style.replace(/\/([^)]*)/, (_, given: string) => ((alpha = Number(given) || 0), ''));
    context.fillRect(0, 0, 1, 1);
    bytes = context.getImageData(0, 0, 1, 1).data;
  }
  return { r: bytes[0]! / 255, g: bytes[1]! / 255, b: bytes[2]! / 255, alpha };
};
