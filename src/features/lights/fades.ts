import { chainOf } from '../../scene/chain.js';
import type { SceneNode } from '../../scene/node.js';

/** How much of a light a caster blocks. Casters that have the same group fade as one picture, and opaque ones have 0. */
export interface Fade {
  readonly opacity: number;
  readonly group: number;
}

/** What fades a caster: each node around it whose opacity is below 1, from itself outward. */
export type Fades = readonly (Fade & { readonly by: SceneNode | null })[];

const OPAQUE: Fade = { opacity: 1, group: 0 };

export function fadesOf(node: SceneNode): Fades {
  const fades: Fades[number][] = [];
  for (let at: SceneNode | null = node; at; at = at.parentNode) {
    // Outside a capture, each child inherits opacity on its own.
    const group = (at.grouping?.translucent ? at : node).handle + 1;
    if (at.ownOpacity < 1) fades.push({ by: at === node ? null : at, opacity: at.ownOpacity, group });
  }
  return fades;
}

export const sameFades = (a: Fades, b: Fades): boolean =>
  a.length === b.length &&
  a.every(({ by, opacity, group }, i) => by === b[i]!.by && opacity === b[i]!.opacity && group === b[i]!.group);

/** What holds the light as well is a scene that fades with its shadows in it, so that does not count. */
export function fadeUnder(fades: Fades, light: SceneNode): Fade {
  if (fades.length === 0) return OPAQUE;
  const around = chainOf(light);
  const own = fades.filter(({ by }) => !around.includes(by!));
  return { opacity: own.reduce((product, { opacity }) => product * opacity, 1), group: own[0]?.group ?? 0 };
}
