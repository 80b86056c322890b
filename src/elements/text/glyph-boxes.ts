import type { Bounds } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import { indexAt } from './flow.js';
import type { TextLayout } from './layout.js';
import { graphemeCuts } from './lines.js';
import { edgesIn, piecesOf } from './pieces.js';

/** One grapheme, and its box: as wide as it advances, and as high as its line. */
export interface GlyphBox extends Bounds {
  /** The grapheme. */
  text: string;
  /** The index of its line. */
  line: number;
}

/** Each grapheme in reading order. One that no line shows, such as a space where the text wraps, has no width. */
export function glyphBoxesOf({ flow, lines }: TextLayout, origin: Point): GlyphBox[] {
  const edges = new Map(lines.flatMap((line) => piecesOf(flow, line).flatMap((piece) => [...edgesIn(flow, piece)])));
  const stretches = lines.map(({ from }, i) => ({ from, to: lines[i + 1]?.from ?? flow.text.length }));
  const cuts = graphemeCuts(flow.text);
  return cuts.slice(0, -1).map((cut, i) => {
    const line = indexAt(stretches, cut);
    const { x, width, top, height, rtl } = lines[line]!;
    const end = rtl ? x : x + width;
    const [left, right] = edges.get(cut) ?? [end, end];
    return {
      text: flow.text.slice(cut, cuts[i + 1]),
      line,
      x: origin.x + left,
      y: origin.y + top,
      width: right - left,
      height,
    };
  });
}
