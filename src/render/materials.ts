import type { MaterialCode } from '../frame/commands.js';
import type { Material } from '../scene/material.js';

/** The materials that some quads use. Equal sets are one object, so they can be compared and can key a cache. */
export class MaterialSet {
  private readonly unions = new Map<MaterialSet, MaterialSet>();

  constructor(
    /** By id. */
    readonly list: readonly MaterialCode[],
    private readonly all: Map<string, MaterialSet>,
  ) {
    all.set(keyOf(list), this);
  }

  union(other: MaterialSet): MaterialSet {
    if (other === this || other.list.length === 0) return this;
    let union = this.unions.get(other);
    if (!union) {
      const list = [...new Set([...this.list, ...other.list])].sort((a, b) => a.id - b.id);
      this.unions.set(other, (union = this.all.get(keyOf(list)) ?? new MaterialSet(list, this.all)));
    }
    return union;
  }
}

const keyOf = (list: readonly MaterialCode[]) => list.map(({ id }) => id).join();

/** Gives each material an id when a root first meets it. Ids start at 1, since 0 is a plain picture. */
export class Materials {
  private readonly sets = new Map<string, MaterialSet>();
  private readonly byGlsl = new Map<string, MaterialSet>();
  readonly none = new MaterialSet([], this.sets);

  /** The set of one material. */
  of({ glsl }: Pick<Material, 'glsl'>): MaterialSet {
    let set = this.byGlsl.get(glsl);
    if (!set) this.byGlsl.set(glsl, (set = new MaterialSet([{ id: this.byGlsl.size + 1, glsl }], this.sets)));
    return set;
  }
}
