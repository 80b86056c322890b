import { TABLE_IDS } from '../frame/tables.js';
import { withRoom } from '../math/pool.js';
import type { Quad } from '../scene/quad.js';
import { DataTexture } from './data-texture.js';

/** The texels of the shortest block. Shaders always read this many. */
const GRAIN = 2;

/** The parameters of the quads that have a material, each in a block of one table. Blocks are powers of two long. */
export class MaterialParams {
  readonly table = new DataTexture(TABLE_IDS.materialParams, GRAIN);
  /** By slot: the record at which its block starts, and 1 more than the power of two that is its length, or 0. */
  private starts = new Int32Array(0);
  private orders = new Uint8Array(0);
  /** The starts of the free blocks of each order. */
  private readonly free: number[][] = [];

  /** Stores a quad's parameters, and returns their first texel. */
  write(slot: number, { params, paramCount }: Quad): number {
    const { table } = this;
    const records = Math.max(Math.ceil(paramCount / table.stride), 1);
    const order = 33 - Math.clz32(records - 1);
    this.starts = withRoom(this.starts, slot + 1);
    this.orders = withRoom(this.orders, slot + 1);
    if (this.orders[slot] !== order) {
      this.release(slot);
      this.starts[slot] = this.allocate(order);
      this.orders[slot] = order;
    }
    const start = this.starts[slot]!;
    const { data, stride } = table;
    for (let i = 0; i < records; i++) table.edit(start + i);
    for (let i = 0; i < paramCount; i++) data[start * stride + i] = params[i]!;
    return start * GRAIN;
  }

  release(slot: number): void {
    if (slot >= this.orders.length || this.orders[slot] === 0) return;
    (this.free[this.orders[slot]!] ??= []).push(this.starts[slot]!);
    this.orders[slot] = 0;
  }

  private allocate(order: number): number {
    const reused = this.free[order]?.pop();
    if (reused !== undefined) return reused;
    const start = this.table.extent;
    this.table.reserve(start + 2 ** (order - 1));
    return start;
  }
}
