export type NumberArray =
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array;

/** An array for a GPU program to read. Like a bitmap, it belongs to no GL context. */
export class GpuArray<Data extends NumberArray = NumberArray> {
  /** Raise it to have the array uploaded again. */
  version = 0;
  /** How much of `data` is in use. */
  length: number;

  /**
   * `size` is the numbers in one vertex or texel. As a texture, four floats are a `vec4`, and anything else is read
   * as unsigned bits, one number to a texel.
   */
  constructor(
    public data: Data,
    readonly size: number,
  ) {
    this.length = data.length;
  }
}
