import bidiFactory, { type Bidi } from 'bidi-js';
import { within, type Face, type Flow } from './flow.js';
import type { Line } from './layout.js';
import { graphemeCuts, HAS_RTL } from './lines.js';

/** A stretch of a line with one face and one direction. */
export class Piece {
  /** Its left edge, from that of the whole text. */
  x = 0;
  width = 0;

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
    return this.flow.shaped(this.face.from, this.face.to, this.line);
  }

  /** The x of the boundary at an offset. What follows is measured, so that a kerned glyph starts where it is drawn. */
  xAt(offset: number): number {
    const { flow, face, line, width } = this;
    const rest =
      offset <= face.from ? width : Math.min(face.metrics.widthOf(flow.shaped(offset, face.to, line)), width);
    return this.x + (this.rtl ? rest : width - rest);
  }
}

let bidi: Bidi | undefined;

/** A loaded font is not shaped, and keeps the order of its text. */
function levelsOf(flow: Flow, { text, rtl }: Line): ArrayLike<number> | undefined {
  if (typeof flow.base.style.font !== 'string' || !(rtl || HAS_RTL.test(text))) return undefined;
  bidi ??= (bidiFactory as unknown as () => Bidi)();
  return bidi.getEmbeddingLevels(text, rtl ? 'rtl' : 'ltr').levels;
}

/** Rule L2 of Unicode's bidirectional algorithm: from the highest level down, each series at that level or above is reversed. */
function reorder(pieces: Piece[]): void {
  for (let level = pieces.reduce((most, piece) => Math.max(most, piece.level), 0); level > 0; level--) {
    for (let from = 0, to = 0; from < pieces.length; from = ++to) {
      while (to < pieces.length && pieces[to]!.level >= level) to++;
      pieces.splice(from, to - from, ...pieces.slice(from, to).reverse());
    }
  }
}

/** The pieces of a line, from left to right. */
export function piecesOf(flow: Flow, line: Line): Piece[] {
  const levels = levelsOf(flow, line);
  const levelAt = (offset: number) => levels?.[offset - line.from] ?? 0;
  const pieces: Piece[] = [];
  for (const face of within(flow.faces, line.from, line.to)) {
    for (let from = face.from, to = from; from < face.to; from = to) {
      while (to < face.to && levelAt(to) === levelAt(from)) to++;
      pieces.push(new Piece(flow, line, { ...face, from, to }, levelAt(from)));
    }
  }
  reorder(pieces);
  let { x } = line;
  for (const piece of pieces) {
    piece.x = x;
    x += piece.width = piece.face.metrics.widthOf(piece.text);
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
