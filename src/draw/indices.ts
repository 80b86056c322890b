/** The index buffer: the slots of the quads, in the order that they are drawn. */
export class Indices {
  /** Six for each quad. An index is four times the slot, plus the corner. */
  data = new Uint32Array(0);
  /** The quads that a back end has yet to upload. There are none while `staleTo` is 0. */
  staleFrom = 0;
  staleTo = 0;
  /** For each position, its slot, or -1. */
  private slots = new Int32Array(0);

  slotAt(position: number): number {
    return this.slots[position]!;
  }

  copySlots(out: Int32Array, count: number): void {
    out.set(this.slots.subarray(0, count));
  }

  write(position: number, slot: number): void {
    if (position >= this.slots.length) this.reserve(position);
    if (this.slots[position] === slot) return;
    this.slots[position] = slot;
    const { data } = this;
    const at = position * 6;
    const corner = slot * 4;
    data[at] = corner;
    data[at + 1] = data[at + 4] = corner + 1;
    data[at + 2] = data[at + 3] = corner + 2;
    data[at + 5] = corner + 3;
    if (position < this.staleFrom || this.staleTo === 0) this.staleFrom = position;
    if (position >= this.staleTo) this.staleTo = position + 1;
  }

  reserve(quads: number): void {
    const { slots, data } = this;
    if (quads < slots.length) return;
    const capacity = Math.max(256, 2 ** (32 - Math.clz32(quads)));
    (this.slots = new Int32Array(capacity).fill(-1)).set(slots);
    (this.data = new Uint32Array(capacity * 6)).set(data);
  }
}
