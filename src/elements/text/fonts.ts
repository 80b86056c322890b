import { drop, widthInFont } from './glyphs.js';
import type { Metrics } from './metrics.js';
import { cssMetrics } from './painted.js';
import { lineHeightOf, outlineOf, sizeOf, type TextStyle } from './style.js';

/** Without `paints`, there is no canvas, and a CSS font is estimated. */
export function metricsOf(style: TextStyle, paints: boolean): Metrics {
  const { font } = style;
  if (typeof font === 'string') return cssMetrics(style, paints);
  return { widthOf: (text) => widthInFont(text, font, style), dropOf: () => drop(font, style) };
}

export const heightOf = (style: TextStyle): number => sizeOf(style) * lineHeightOf(style);

/** Whether text in the two can be shaped and painted as one. */
export const sameFace = (a: TextStyle, b: TextStyle): boolean =>
  a.font === b.font &&
  sizeOf(a) === sizeOf(b) &&
  a.fontWeight === b.fontWeight &&
  a.fontStyle === b.fontStyle &&
  a.letterSpacing === b.letterSpacing &&
  outlineOf(a) === outlineOf(b);

/** A loaded font that has no ellipsis gets three dots. */
export const ellipsisOf = ({ font }: TextStyle): string =>
  typeof font === 'string' || font.data.glyphs.has(0x2026) ? '\u2026' : '...';
