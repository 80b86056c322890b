import type { Block, BlockLine } from './block.js';
import { within, type Flow, type Run } from './flow.js';
import type { Line, TextLayout } from './layout.js';
import { graphemeCuts, trimmedEnd } from './lines.js';
import { piecesOf, type Piece } from './pieces.js';
import { sizeOf } from './style.js';

// Spans that differ only in colour are shaped and painted as one, so that they look as the whole line does. Each then
// shows its own upright slice of that picture, and so does the part of a text that is revealed. Where a letter leans
// over the border between two spans, they get a picture each.

/** Across the border of two spans: marks and scripts whose letters shape each other, or the usual ligatures. */
const SHAPED_TOGETHER = /^(f[fijlt]|.\p{M}|.\u200d|\u200d|[\u0600-\u109f\u1780-\u18af\ufb50-\ufefc]{2})/u;
/** In ems: a letter that reaches no further than this over a border is not worth another picture. */
const SLIVER = 1 / 40;
/** In UTF-16 units: how far from a border its nearest letters are looked for. */
const NEAR = 16;

/** What of one picture one run shows. */
export interface Slice<Own extends Run> {
  readonly run: Own;
  /** The picture. Other slices may have the same. */
  readonly block: Block;
  /** Where it is in the text. It is absent where one slice is the whole text. */
  readonly piece?: Piece;
  /** The offset at which the text of `block` starts. */
  readonly start: number;
  /** Its edges, which are endless where no other slice of its picture lies beside it. */
  left: number;
  right: number;
}

function partsOf(flow: Flow, line: Line): BlockLine[] {
  const { text, rtl, x, width, middle, hyphenated } = line;
  const isOnePiece = !flow.levels && !hyphenated && !text.includes('\t');
  return isOnePiece
    ? [{ text, rtl, x, offset: 0, width, y: middle }]
    : piecesOf(flow, line).map((piece) => piece.place());
}

/** One slice that shows all of a text with one style. */
export function wholeOf<Own extends Run>({ flow, lines }: TextLayout<Own>): Slice<Own>[] {
  const block = { lines: lines.flatMap((line) => partsOf(flow, line)) };
  return flow.runs.map((run) => ({ run, block, start: 0, left: -Infinity, right: Infinity }));
}

/** Where to cut a picture at an offset. Beside a space that is its middle, so that no overhanging glyph is cut. */
export function cutAt(piece: Piece, text: string, offset: number): number {
  const { from, to } = piece.face;
  const other =
    offset > from && text[offset - 1] === ' ' ? offset - 1 : offset < to && text[offset] === ' ' ? offset + 1 : offset;
  return other === offset ? piece.xAt(offset) : (piece.xAt(offset) + piece.xAt(other)) / 2;
}

/** Whether the two sides of an offset must be painted apart for each to keep its ink, and can be. */
function needsParting({ text }: Flow, piece: Piece, offset: number): boolean {
  const { from, to, metrics, style } = piece.face;
  if (!metrics.inkOf || SHAPED_TOGETHER.test(text.slice(offset - 1, offset + 1))) return false;
  const cut = cutAt(piece, text, offset);
  const start = Math.max(from, offset - NEAR);
  const before = graphemeCuts(text, start, trimmedEnd(text, start, offset)).slice(-2);
  const after = graphemeCuts(text, offset + Number(text[offset] === ' '), Math.min(offset + NEAR, to)).slice(0, 2);
  return [before, after].some(([first = offset, last = first]) => {
    if (last === first) return false;
    const [left, right] = metrics.inkOf!(text.slice(first, last));
    const x = piece.xAt(piece.rtl ? last : first);
    return Math.min(cut - (x + left), x + right - cut) > sizeOf(style) * SLIVER;
  });
}

/** The runs of a piece, in groups that share a picture. */
function groupsOf<Own extends Run>(flow: Flow<Own>, piece: Piece): Own[][] {
  const groups: Own[][] = [];
  for (const run of within(flow.runs, piece.face.from, piece.face.to)) {
    if (groups.length === 0 || needsParting(flow, piece, run.from)) groups.push([]);
    groups.at(-1)!.push(run);
  }
  return groups;
}

/** Line by line, and piece by piece from left to right. */
export function slicesOf<Own extends Run>({ flow, lines }: TextLayout<Own>): Slice<Own>[] {
  return lines
    .flatMap((line) => piecesOf(flow, line))
    .flatMap((piece) =>
      groupsOf(flow, piece).flatMap((runs) => {
        const start = runs[0]!.from;
        const block = { lines: [piece.place(start, runs.at(-1)!.to)] };
        const far = piece.rtl ? -Infinity : Infinity;
        const cuts = [-far, ...runs.slice(1).map(({ from }) => cutAt(piece, flow.text, from)), far];
        return runs.map((run, i) => {
          const [left, right] = piece.rtl ? [cuts[i + 1]!, cuts[i]!] : [cuts[i]!, cuts[i + 1]!];
          return { run, block, piece, start, left, right };
        });
      }),
    );
}
