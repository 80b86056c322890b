import { reorder } from './bidi.js';
import type { BlockLine } from './block.js';
import { HYPHEN, within, type Face, type Flow } from './flow.js';
import type { Line } from './layout.js';
import { graphemeCuts } from './lines.js';

/** A stretch of a line with one face and one direction. A tab is one by itself, and so is the hyphen at a break. */
export class Piece {
  /** Its left edge, from that of the whole text. */
  x = 0;
  width = 0;
  /** The left edge of the first of its neighbours in the same face. That is put on a whole texel, and the rest follow. */
  origin = 0;

  constructor(
    private readonly flow: Flow,
    readonly line: Line,
    readonly face: Face,
    /** Its embedding level, which is odd where it runs right to left. */
    readonly level: number,
  ) {}

  get rtl(): boolean {
    return this.level % 2 === 1;
  }

  get text(): string {
    return this.textOf(this.face.from, this.face.to);
  }

  /** The x of the boundary at an offset. What follows is measured, so that a kerned glyph starts where it is drawn. */
  xAt(offset: number): number {
    const { face, width } = this;
    const rest = offset <= face.from ? width : Math.min(face.metrics.widthOf(this.textOf(offset, face.to)), width);
    return this.x + (this.rtl ? rest : width - rest);
  }

  /** A stretch of it, placed for painting. */
  place(from = this.face.from, to = this.face.to): BlockLine {
    const { flow, line, face, rtl, origin } = this;
    const text = this.textOf(from, to);
    const width = face.metrics.widthOf(text);
    const left = rtl ? this.xAt(from) - width : this.xAt(from);
    // A shaper works directions out again, and cannot see an override that started before this.
    const forced = flow.hasOverride && typeof face.style.font === 'string';
    const shown = forced ? (rtl ? '\u202e' : '\u202d') + text.replace(/[\u202a-\u202e\u2066-\u2069]/g, '') : text;
    return { text: shown, rtl, x: origin, offset: left - origin, width, y: line.middle - flow.riseOf(face) };
  }

  private textOf(from: number, to: number): string {
    const { flow, line } = this;
    return line.hyphenated && from === line.to - 1 && to > from ? HYPHEN : flow.shaped(from, to, line);
  }
}

/** The pieces of a line, from left to right. */
export function piecesOf(flow: Flow, line: Line): Piece[] {
  const { text, levels } = flow;
  const levelAt = (offset: number) => levels?.own[offset] ?? 0;
  const standsAlone = (offset: number) => text[offset] === '\t' || (line.hyphenated && offset === line.to - 1);
  const pieces: Piece[] = [];
  let distance = 0;
  for (const face of within(flow.faces, line.from, line.to)) {
    for (let from = face.from, to = from + 1; from < face.to; from = to++) {
      while (to < face.to && levelAt(to) === levelAt(from) && !standsAlone(from) && !standsAlone(to)) to++;
      const piece = new Piece(flow, line, { ...face, from, to }, levelAt(from));
      piece.width = text[from] === '\t' ? flow.tabStopAfter(distance) - distance : face.metrics.widthOf(piece.text);
      distance += piece.width;
      pieces.push(piece);
    }
  }
  reorder(pieces);
  for (const [i, piece] of pieces.entries()) {
    const before = pieces[i - 1];
    piece.x = before ? before.x + before.width : line.x;
    piece.origin = before?.face.metrics === piece.face.metrics ? before.origin : piece.x;
  }
  return pieces;
}

/** Past this many graphemes, measuring the rest of a piece for each would take too long, so each is measured alone. */
const LONGEST_SHAPED = 1000;

/** By its offset, the left and the right of each grapheme of a piece. */
export function edgesIn(flow: Flow, piece: Piece): Map<number, [left: number, right: number]> {
  const { from, to, metrics } = piece.face;
  const cuts = graphemeCuts(flow.text, from, to);
  let x = piece.xAt(from);
  const step = (cut: number, i: number) =>
    (x += (piece.rtl ? -1 : 1) * metrics.widthOf(flow.text.slice(cuts[i - 1] ?? cut, cut)));
  const xs = cuts.map(cuts.length > LONGEST_SHAPED ? step : (cut) => piece.xAt(cut));
  return new Map(
    cuts.slice(0, -1).map((cut, i) => [cut, [Math.min(xs[i]!, xs[i + 1]!), Math.max(xs[i]!, xs[i + 1]!)]]),
  );
}
