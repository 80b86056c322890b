import type { MaterialCode } from '../frame/commands.js';
import type { Material } from '../scene/material.js';

export const NO_MATERIALS: readonly MaterialCode[] = [];

/** Gives each material an id when a root first meets it. Ids start at 1, since 0 is a plain picture. */
export class Materials {
  /** All but the custom ones. A draw that needs any gets all, so that what comes and goes links no new program. */
  shared = NO_MATERIALS;
  /** Those that run a user's shader. */
  custom = NO_MATERIALS;
  private readonly ids = new Map<string, number>();
  private readonly met = new Map<object, number>();

  /** Materials with the same GLSL are one, which includes all that any of them does. */
  idOf(material: Pick<Material, 'glsl'> & Partial<Material>): number {
    if (this.met.has(material)) return this.met.get(material)!;
    const { glsl, custom, includes = [], sample } = material;
    const id = this.ids.get(glsl) ?? this.ids.size + 1;
    const list = custom ? 'custom' : 'shared';
    const known = this[list].find((code) => code.id === id);
    if (!known || includes.some((part) => !known.includes.includes(part))) {
      const code = { id, glsl, includes: [...new Set([...(known?.includes ?? []), ...includes])], sample };
      this[list] = [...this[list].filter((other) => other !== known), code];
    }
    this.ids.set(glsl, id);
    this.met.set(material, id);
    return id;
  }
}
