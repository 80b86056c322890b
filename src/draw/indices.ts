/** The index buffer: the slots of the quads, in the order that they are drawn. */
export class Indices {
  /** Six for each quad. An index is four times the slot, plus the corner. */
  data = new Uint32Array(0);
  /** The quads that a back end has yet to upload. */
  staleFrom = Infinity;
  staleTo = 0;
  /** For each position, its slot plus 1. */
  private slots = new Int32Array(0);

  slotAt(position: number): number {
    return this.slots[position]! - 1;
  }

  write(position: number, slot: number): void {
    if (position >= this.slots.length) this.grow(position);
    if (this.slots[position] === slot + 1) return;
    this.slots[position] = slot + 1;
    const { data } = this;
    const at = position * 6;
    const corner = slot * 4;
    data[at] = corner;
    data[at + 1] = data[at + 4] = corner + 1;
    data[at + 2] = data[at + 3] = corner + 2;
    data[at + 5] = corner + 3;
    if (position < this.staleFrom) this.staleFrom = position;
    if (position >= this.staleTo) this.staleTo = position + 1;
  }

  private grow(position: number): void {
    const capacity = Math.max(256, position * 2);
    const { slots, data } = this;
    (this.slots = new Int32Array(capacity)).set(slots);
    (this.data = new Uint32Array(capacity * 6)).set(data);
  }
}
