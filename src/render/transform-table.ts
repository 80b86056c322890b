import { NONE } from '../frame/frame.js';
import { TABLE_IDS, TRANSFORM_TEXELS } from '../frame/tables.js';
import type { Matrix } from '../math/matrix.js';
import { withRoom } from '../math/pool.js';
import { DataTexture } from './data-texture.js';
import type { ViewTransform } from './view-transform.js';

/** The records of the transforms of all views. */
export class TransformTable {
  readonly table = new DataTexture(TABLE_IDS.transforms, TRANSFORM_TEXELS);
  /** By index, the x and y of each one's origin. */
  origins = new Float64Array(0);

  constructor() {
    // The first record is for quads that are on the canvas already. They read only its opacity.
    this.table.data[this.table.edit(this.table.allocate()) + 3] = 1;
  }

  /** Writes a transform's record, and first gives it one if it has none. */
  store(transform: ViewTransform): void {
    const { table } = this;
    const { matrix: m, opacity, flat } = transform;
    const { x, y } = transform.origin;
    if (transform.index === NONE) {
      transform.index = table.allocate();
      this.origins = withRoom(this.origins, table.extent * 2);
    }
    const at = table.edit(transform.index);
    const { data } = table;
    this.origins[transform.index * 2] = x;
    this.origins[transform.index * 2 + 1] = y;
    for (let row = 0; row < 2; row++) {
      data[at + row * 4] = m[row]!;
      data[at + row * 4 + 1] = m[4 + row]!;
      data[at + row * 4 + 2] = m[12 + row]! + m[row]! * x + m[4 + row]! * y;
      data[at + 16 + row] = m[8 + row]!;
      for (let i = 0; i < 3; i++) data[at + 8 + row * 4 + i] = m[i * 4 + 2 + row]!;
      data[at + 11 + row * 4] = m[14 + row]! + m[2 + row]! * x + m[6 + row]! * y;
    }
    data[at + 3] = opacity;
    data[at + 7] = flat ? 0 : 1;
  }

  release(transform: ViewTransform): void {
    if (transform.index !== NONE) this.table.release(transform.index);
    transform.index = NONE;
  }
}

/**
 * Rewrites the matrix of a flat record whose origin is 0, as `m` times another flat one. That is elements 0, 1, 4, 5,
 * 12, 13, 10 and 14, from `from` on in `local`.
 */
export function storeFlat(
  { table }: TransformTable,
  index: number,
  m: Readonly<Matrix>,
  local: Float64Array,
  from: number,
): void {
  const at = table.edit(index);
  const { data } = table;
  for (let column = 0; column < 3; column++) {
    const x = local[from + column * 2]!;
    const y = local[from + column * 2 + 1]!;
    data[at + column] = m[0] * x + m[4] * y + (column === 2 ? m[12] : 0);
    data[at + 4 + column] = m[1] * x + m[5] * y + (column === 2 ? m[13] : 0);
  }
  data[at + 10] = m[10] * local[from + 6]!;
  data[at + 11] = m[10] * local[from + 7]! + m[14];
}
