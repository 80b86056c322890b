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

  idOf({ glsl, custom, includes = [], sample }: Pick<Material, 'glsl'> & Partial<Material>): number {
    let id = this.ids.get(glsl);
    if (id === undefined) {
      this.ids.set(glsl, (id = this.ids.size + 1));
      const list = custom ? 'custom' : 'shared';
      this[list] = [...this[list], { id, glsl, includes, sample }];
    }
    return id;
  }
}
