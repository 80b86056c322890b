interface Shelf {
  readonly y: number;
  readonly height: number;
  /** The taken stretches, left to right. */
  readonly spans: { x: number; width: number }[];
  /** No gap is wider than this. */
  room: number;
}

/** Places are multiples of this, so that a picture's first mipmaps are the same wherever it is. */
const ALIGNMENT = 8;

/** Places rectangles in rows of similar height, and takes them back. */
export class ShelfPacker {
  /** Top to bottom. */
  private readonly shelves: Shelf[] = [];

  constructor(private readonly size: number) {}

  /** How much of the height is in use. */
  get bottom(): number {
    const last = this.shelves.at(-1);
    return last ? last.y + last.height : 0;
  }

  take(width: number, height: number): { x: number; y: number } | null {
    width = Math.ceil(width / ALIGNMENT) * ALIGNMENT;
    // Heights are rounded up by at most a quarter, so that a shelf serves many sizes.
    const grain = Math.max(ALIGNMENT, 2 ** (Math.floor(Math.log2(height)) - 2));
    const rowHeight = Math.ceil(height / grain) * grain;
    for (const shelf of this.shelves) {
      const x = shelf.height === rowHeight && shelf.room >= width ? this.takeSpan(shelf, width) : -1;
      if (x >= 0) return { x, y: shelf.y };
    }
    let y = 0;
    for (let i = 0; i <= this.shelves.length; i++) {
      const below = this.shelves[i];
      if ((below?.y ?? this.size) - y >= rowHeight) {
        this.shelves.splice(i, 0, { y, height: rowHeight, spans: [{ x: 0, width }], room: this.size - width });
        return { x: 0, y };
      }
      if (below) y = below.y + below.height;
    }
    return null;
  }

  release(x: number, y: number): void {
    const index = this.shelves.findIndex((shelf) => shelf.y === y);
    const shelf = this.shelves[index]!;
    shelf.spans.splice(
      shelf.spans.findIndex((span) => span.x === x),
      1,
    );
    shelf.room = this.size;
    if (shelf.spans.length === 0) this.shelves.splice(index, 1);
  }

  private takeSpan(shelf: Shelf, width: number): number {
    let x = 0;
    for (let i = 0; i <= shelf.spans.length; i++) {
      const right = shelf.spans[i];
      if ((right?.x ?? this.size) - x >= width) {
        shelf.spans.splice(i, 0, { x, width });
        return x;
      }
      if (right) x = right.x + right.width;
    }
    shelf.room = width - 1;
    return -1;
  }
}
