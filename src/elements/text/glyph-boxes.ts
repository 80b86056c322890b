import type { Bounds } from '../../math/box.js';
import type { Point } from '../../math/matrix.js';
import { indexAt, type Flow } from './flow.js';
import type { Line, TextLayout } from './layout.js';
import { graphemeCuts } from './lines.js';
import { edgesIn, piecesOf } from './pieces.js';

/** One grapheme, and its box: as wide as it advances, and as high as its line. */
export interface GlyphBox extends Bounds {
  /** The grapheme. */
  text: string;
  /** The index of its line. */
  line: number;
}

/** By its offset, the left and the right of each space that hangs past a line, and of the line break after those. */
function hangingEdges(flow: Flow, { to, hangsTo, x, width, rtl }: Line): [number, [left: number, right: number]][] {
  let distance = width;
  return Array.from({ length: hangsTo - to + 1 }, (_, i) => {
    const [offset, start] = [to + i, distance];
    const space = offset < hangsTo ? flow.text[offset]! : '';
    distance = space === '\t' ? flow.tabStopAfter(start) : start + flow.faceAt(offset).metrics.widthOf(space);
    return [offset, rtl ? [x + width - distance, x + width - start] : [x + start, x + distance]];
  });
}

/** Each grapheme in reading order. A line break has no width. */
export function glyphBoxesOf({ flow, lines }: TextLayout, origin: Point): GlyphBox[] {
  const edges = new Map(
    lines.flatMap((line) => [
      ...piecesOf(flow, line).flatMap((piece) => [...edgesIn(flow, piece)]),
      ...hangingEdges(flow, line),
    ]),
  );
  const stretches = lines.map(({ from }, i) => ({ from, to: lines[i + 1]?.from ?? flow.text.length }));
  const cuts = graphemeCuts(flow.text);
  return cuts.slice(0, -1).map((cut, i) => {
    const line = indexAt(stretches, cut);
    const { x, top, height } = lines[line]!;
    const [left, right] = edges.get(cut) ?? [x, x];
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
