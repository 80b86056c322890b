import type { MaterialCode } from '../frame/commands.js';
import type { MaterialSource } from '../scene/material.js';

/** A way to shade pixels, which has a program of its own. */
export interface ShaderClass {
  /** Its bit, in a set of classes. Plain pictures have none, since every program can draw those. */
  readonly bit: number;
  readonly code: MaterialCode;
  /** What it adds to the cost of a pixel, where a sprite's is 1. */
  readonly cost: number;
}

/** Past this many sets of classes, any other set gets the program that has them all. */
const MOST_SETS = 48;

/** Gives each material a class when a root first hears of it. Materials with the same GLSL have one id, which is never 0. */
export class Materials {
  /** All but the custom ones. */
  readonly classes: ShaderClass[] = [];
  /** Those that run a user's shader. */
  custom: readonly MaterialCode[] = [];
  private readonly ids = new Map<string, number>();
  private readonly met = new Map<MaterialSource, ShaderClass>();
  private readonly sets = new Map<number, readonly MaterialCode[]>();

  classOf(material: MaterialSource): ShaderClass {
    return this.met.get(material) ?? this.meet(material);
  }

  /** What a program needs for a set of classes. Equal sets give one object. */
  codesOf(set: number): readonly MaterialCode[] {
    const { sets } = this;
    const all = 2 ** this.classes.length - 1;
    if (sets.has(set)) return sets.get(set)!;
    if (sets.size >= MOST_SETS && set & (set - 1) && set !== all) return this.codesOf(all);
    const codes = this.classes.filter(({ bit }) => set & bit).map(({ code }) => code);
    sets.set(set, codes);
    return codes;
  }

  costOf(set: number): number {
    return this.classes.reduce((sum, { bit, cost }) => (set & bit ? sum + cost : sum), 1);
  }

  private meet(material: MaterialSource): ShaderClass {
    const { classes, ids } = this;
    const { glsl, custom, includes = [], cost = 1, sample } = material;
    const id = ids.get(glsl) ?? ids.size + 1;
    const code = { id, glsl, includes, sample };
    let known = classes.find((each) => each.code.id === id && each.code.includes.join() === includes.join());
    if (custom) this.custom = [...this.custom, code];
    else if (!known) classes.push((known = { bit: 1 << classes.length, code, cost }));
    ids.set(glsl, id);
    this.met.set(material, (known ??= { bit: 0, code, cost }));
    return known;
  }
}
