import type { Block } from './block.js';
import { within, type Run } from './flow.js';
import type { TextLayout } from './layout.js';
import { piecesOf, type Piece } from './pieces.js';

// Spans that differ only in colour are shaped and painted as one, so that they look as the whole line does. Each then
// shows its own slice of that picture, and so does the part of a text that is revealed.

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

/** One slice that shows all of a text with one style. */
export function wholeOf<Own extends Run>({ flow, lines }: TextLayout<Own>): Slice<Own>[] {
  const block = { lines: lines.map(({ text, rtl, x, width, middle }) => ({ text, rtl, x, width, y: middle })) };
  return flow.runs.map((run) => ({ run, block, start: 0, left: -Infinity, right: Infinity }));
}

/** Where to cut a picture at an offset. Beside a space that is its middle, so that no overhanging glyph is cut. */
export function cutAt(piece: Piece, text: string, offset: number): number {
  const { from, to } = piece.face;
  const other =
    offset > from && text[offset - 1] === ' ' ? offset - 1 : offset < to && text[offset] === ' ' ? offset + 1 : offset;
  return other === offset ? piece.xAt(offset) : (piece.xAt(offset) + piece.xAt(other)) / 2;
}

/** Line by line, and from left to right. */
export function slicesOf<Own extends Run>({ flow, lines }: TextLayout<Own>): Slice<Own>[] {
  return lines.flatMap((line) => {
    const pieces = piecesOf(flow, line);
    const blockOf = (text: string, rtl: boolean, x: number, width: number, { face }: Piece): Block => ({
      lines: [{ text, rtl, x, width, y: line.middle - flow.riseOf(face) }],
    });
    // A line in one face is left to the browser whole, in all its directions.
    const isWhole =
      pieces.length > 0 &&
      pieces.every(({ face }) => face.metrics === pieces[0]!.face.metrics && typeof face.style.font === 'string');
    const whole = isWhole ? blockOf(line.text, line.rtl, line.x, line.width, pieces[0]!) : undefined;
    const slices = pieces.flatMap((piece) => {
      const block = whole ?? blockOf(piece.text, piece.rtl, piece.x, piece.width, piece);
      const runs = within(flow.runs, piece.face.from, piece.face.to);
      const start = whole ? line.from : piece.face.from;
      return (piece.rtl ? runs.reverse() : runs).map((run) => ({
        run,
        block,
        piece,
        start,
        left: -Infinity,
        right: Infinity,
      }));
    });
    for (let i = 1; i < slices.length; i++) {
      const [before, { block, piece, run }] = [slices[i - 1]!, slices[i]!];
      if (before.block === block)
        before.right = slices[i]!.left = cutAt(piece, flow.text, piece.rtl ? run.to : run.from);
    }
    return slices;
  });
}
