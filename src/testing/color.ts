import { converter } from 'culori';
import type { ColorParser } from '../math/color.js';

/** Stands in for the browser's. */
export function createColorParser(): ColorParser {
  const toRgb = converter('rgb');
  return (css) => {
    try {
      return toRgb(css);
    } catch {
      // It throws on some malformed strings, and returns nothing for others.
      return undefined;
    }
  };
}
