import { TABLE_IDS } from '../frame/tables.js';
import { withRoom } from '../math/pool.js';
import { DataTexture } from './data-texture.js';

/** The texels of the shortest block. Shaders always read this many. */
const GRAIN = 2;

/** The blocks that a slot may have: its quad's own parameters, and for an item's first slot, its style. */
export const OWN = 0;
export const STYLE = 1;

/** The parameters of the quads that have a material, in blocks of one table. Blocks are powers of two long. */
export class MaterialParams {
  readonly table = new DataTexture(TABLE_IDS.materialParams, GRAIN);
  /** By twice the slot plus the kind: the record at which a block starts, and 1 more than the power of two that is its length, or 0. */
  private starts = new Int32Array(0);
  private orders = new Uint8Array(0);
  /** The starts of the free blocks of each order. */
  private readonly free: number[][] = [];

  /** Stores the first `count` of some numbers, and returns their first texel. That stays the same while they fit. */
  write(slot: number, kind: typeof OWN | typeof STYLE, numbers: readonly number[], count: number): number {
    const { table } = this;
    const block = slot * 2 + kind;
    const records = Math.max(Math.ceil(count / table.stride), 1);
    const order = 33 - Math.clz32(records - 1);
    this.starts = withRoom(this.starts, block + 1);
    this.orders = withRoom(this.orders, block + 1);
    if (this.orders[block] !== order) {
      this.releaseBlock(block);
      this.starts[block] = this.allocate(order);
      this.orders[block] = order;
    }
    const start = this.starts[block]!;
    const { data, stride } = table;
    for (let i = 0; i < records; i++) table.edit(start + i);
    for (let i = 0; i < count; i++) data[start * stride + i] = numbers[i]!;
    return start * GRAIN;
  }

  release(slot: number): void {
    this.releaseBlock(slot * 2 + OWN);
    this.releaseBlock(slot * 2 + STYLE);
  }

  private releaseBlock(block: number): void {
    if (block >= this.orders.length || this.orders[block] === 0) return;
    (this.free[this.orders[block]!] ??= []).push(this.starts[block]!);
    this.orders[block] = 0;
  }

  private allocate(order: number): number {
    const reused = this.free[order]?.pop();
    if (reused !== undefined) return reused;
    const start = this.table.extent;
    this.table.reserve(start + 2 ** (order - 1));
    return start;
  }
}
