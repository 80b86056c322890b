import { ROW_TEXELS } from '../assets/numbers.js';
import type { Quad } from '../scene/quad.js';
import type { ShadingCode } from '../scene/shading.js';
import { RECORDS_PER_ROW, Table } from '../scene/table.js';
import { DETAIL_GRAIN, SHADING_BITS } from './record.js';

const TEXELS = ROW_TEXELS / RECORDS_PER_ROW;

/** The numbers of the shaded quads, each in a stretch of one table. Stretches are powers of two long. */
export class Details {
  readonly table = new Table(TEXELS);
  /** Those that have been used, by id. */
  readonly shadings: ShadingCode[] = [];
  /** By slot. `used` has a bit for each shading that the slot has had since it was freed. */
  private readonly stretches = new Map<number, { start: number; order: number; used: number }>();
  /** The free stretches of each length. */
  private readonly free: number[][] = [];
  private end = 0;

  /** Stores a quad's numbers, and returns the value that leads a shader to them. */
  write(slot: number, { shading, detail, detailLength }: Quad): number {
    const order = Math.ceil(Math.log2(Math.max(detailLength / 4, DETAIL_GRAIN)));
    let stretch = this.stretches.get(slot);
    if (stretch?.order !== order) {
      const used = stretch?.used ?? 0;
      this.release(slot);
      this.stretches.set(slot, (stretch = { start: this.allocate(order), order, used }));
    }
    const { table } = this;
    const { start } = stretch;
    for (let i = 0; i < detailLength; i++) table.data[start * 4 + i] = detail[i]!;
    for (let texel = start; texel < start + 2 ** order; texel += DETAIL_GRAIN) table.edit(Math.floor(texel / TEXELS));
    this.shadings[shading!.id] = shading!;
    stretch.used |= 1 << shading!.id;
    return (start / DETAIL_GRAIN) * 2 ** SHADING_BITS + shading!.id;
  }

  /** The shadings that a draw of this slot must have. One that comes and goes with an animation stays in. */
  usedBy(slot: number): number {
    return this.stretches.size > 0 ? (this.stretches.get(slot)?.used ?? 0) : 0;
  }

  release(slot: number): void {
    const stretch = this.stretches.size > 0 && this.stretches.get(slot);
    if (!stretch) return;
    (this.free[stretch.order] ??= []).push(stretch.start);
    this.stretches.delete(slot);
  }

  private allocate(order: number): number {
    const start = this.free[order]?.pop();
    if (start !== undefined) return start;
    this.end += 2 ** order;
    this.table.reserve(Math.floor((this.end - 1) / TEXELS));
    return this.end - 2 ** order;
  }
}
