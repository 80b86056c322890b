// What `#css-color` is in Node, which has no parser of its own.
import { converter } from 'culori';
import type { ColorParser } from '../math/color.js';

const toRgb = converter('rgb');

export const parseColor: ColorParser = (css) => {
  try {
    return toRgb(css);
  } catch {
    // It throws on some malformed strings, and returns nothing for others.
    return undefined;
  }
};
