// Sections 9.3 and 9.7 of CSS Flexible Box Layout: items are put in lines, and grow or shrink to fill them.

/** An item along the direction of its box. Its sizes include its padding. */
export interface Flexible {
  /** Its size before it grows or shrinks, and the same within its limits. */
  readonly base: number;
  readonly hypothetical: number;
  readonly padding: number;
  readonly margins: number;
  readonly grow: number;
  readonly shrink: number;
  clamp(size: number): number;
  /** The result. */
  size: number;
}

/** In pixels: a line may be this much too long, so that one which fits exactly is not broken by rounding. */
const HAIR = 1e-3;

/** How long a line is before it is flexed. */
export const lengthOf = (line: readonly Flexible[], gap: number): number =>
  line.reduce((sum, { hypothetical, margins }, i) => sum + hypothetical + margins + (i && gap), 0);

export function breakIntoLines<Item extends Flexible>(items: readonly Item[], room: number, gap: number): Item[][] {
  const lines: Item[][] = [];
  let length = 0;
  for (const item of items) {
    const own = item.hypothetical + item.margins;
    length += gap + own;
    if (lines.length === 0 || length > room + HAIR) {
      lines.push([]);
      length = own;
    }
    lines.at(-1)!.push(item);
  }
  return lines;
}

/** Sets the `size` of each item of a line. Those that reach a limit stay there, and the rest is shared out again. */
export function resolveLengths(line: readonly Flexible[], room: number, gap: number): void {
  const grows = lengthOf(line, gap) < room;
  const factorOf = (item: Flexible) => (grows ? item.grow : item.shrink);
  const weightOf = (item: Flexible) => (grows ? item.grow : item.shrink * (item.base - item.padding));
  const sum = (items: readonly Flexible[], valueOf: (item: Flexible) => number) =>
    items.reduce((total, item) => total + valueOf(item), 0);

  for (const item of line) item.size = item.hypothetical;
  let open = line.filter((item) => factorOf(item) > 0 && (grows ? item.base <= item.size : item.base >= item.size));
  for (let first: number | undefined; open.length > 0;) {
    for (const item of open) item.size = item.base;
    const spare = room - gap * (line.length - 1) - sum(line, ({ size, margins }) => size + margins);
    first ??= spare;
    // Factors that add up to less than 1 take only that share of the room.
    const most = first * sum(open, factorOf);
    const shared = sum(open, factorOf) < 1 && Math.abs(most) < Math.abs(spare) ? most : spare;
    const weights = sum(open, weightOf);
    const excesses = open.map((item) => {
      const wanted = item.base + (weights && (shared * weightOf(item)) / weights);
      return (item.size = item.clamp(wanted)) - wanted;
    });
    const way = Math.sign(excesses.reduce((total, excess) => total + excess));
    open = way === 0 ? [] : open.filter((_, i) => Math.sign(excesses[i]!) !== way);
  }
}
