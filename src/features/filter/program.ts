import type { Edges, Kernel } from '../../scene/filter-chain.js';
import { PLANE, RECORD } from './command.js';

/** Kernels that run one after another in one pass. Equal lists are one object. */
export class FilterProgram {
  readonly inPlane: boolean;
  /** The texel of a record at which each kernel's parameters start, and the texels of the whole. */
  readonly starts: readonly number[];
  readonly stride: number;
  private readonly longer = new WeakMap<Kernel, FilterProgram>();

  constructor(
    readonly edges: Edges,
    readonly kernels: readonly Kernel[] = [],
    /** How many texels of parameters each has. */
    private readonly sizes: readonly number[] = [],
  ) {
    this.inPlane = kernels.some(({ inPlane }) => inPlane);
    let texel = RECORD.size + (this.inPlane ? PLANE.size : 0);
    this.starts = sizes.map((size) => (texel += size) - size);
    this.stride = texel;
  }

  /** A kernel has as many parameters each time. */
  with(kernel: Kernel, texels: number): FilterProgram {
    let program = this.longer.get(kernel);
    if (!program) {
      program = new FilterProgram(this.edges, [...this.kernels, kernel], [...this.sizes, texels]);
      this.longer.set(kernel, program);
    }
    return program;
  }
}

export const EMPTY_PROGRAMS: Readonly<Record<Edges, FilterProgram>> = {
  clear: /* @__PURE__ */ new FilterProgram('clear'),
  repeat: /* @__PURE__ */ new FilterProgram('repeat'),
  mirror: /* @__PURE__ */ new FilterProgram('mirror'),
};
