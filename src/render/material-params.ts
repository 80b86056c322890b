import { TABLE_IDS } from '../frame/tables.js';
import type { Quad } from '../scene/quad.js';
import { DataTexture } from './data-texture.js';

/** The texels of the shortest block. Shaders always read this many. */
const GRAIN = 2;

/** The parameters of the quads that have a material, each in a block of one table. Blocks are powers of two long. */
export class MaterialParams {
  readonly table = new DataTexture(TABLE_IDS.materialParams, GRAIN);
  /** By slot. A block starts at a record of the table, and has 2 ** `order` records. */
  private readonly blocks = new Map<number, { start: number; order: number }>();
  /** The starts of the free blocks of each order. */
  private readonly free: number[][] = [];

  /** Stores a quad's parameters, and returns their first texel. */
  write(slot: number, { params, paramCount }: Quad): number {
    const { table } = this;
    const records = Math.max(Math.ceil(paramCount / table.stride), 1);
    const order = Math.ceil(Math.log2(records));
    let block = this.blocks.get(slot);
    if (block?.order !== order) {
      this.release(slot);
      this.blocks.set(slot, (block = { start: this.allocate(order), order }));
    }
    for (let i = 0; i < records; i++) table.edit(block.start + i);
    for (let i = 0; i < paramCount; i++) table.data[block.start * table.stride + i] = params[i]!;
    return block.start * GRAIN;
  }

  release(slot: number): void {
    const block = this.blocks.size > 0 && this.blocks.get(slot);
    if (!block) return;
    (this.free[block.order] ??= []).push(block.start);
    this.blocks.delete(slot);
  }

  private allocate(order: number): number {
    const reused = this.free[order]?.pop();
    if (reused !== undefined) return reused;
    const start = this.table.extent;
    this.table.reserve(start + 2 ** order);
    return start;
  }
}
