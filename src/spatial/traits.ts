// What a search may need to know of a subtree, beside its box. These are bits. A node has those of all that is in it,
// and keeps them for as long as it is mounted, so each says "may".
import { isCamera } from '../scene/camera-matrices.js';
import { chainOf } from '../scene/chain.js';
import type { SceneNode } from '../scene/node.js';
import { isPorthole } from '../scene/roles.js';
import type { LightSource } from '../scene/scene.js';

/** Something in it is out of its plane, so that sort keys differ with depth. */
export const DEEP = 1;
/** Something in it takes pointer events, or shows a view in which something may. */
export const LISTENS = 2;
export const SHINES = 4;
/** A filter spreads something in it. */
export const SPREADS = 8;
/** Something in it has an element on the page: an accessible twin, or DOM contents. */
export const MIRRORED = 16;
/** Something in it casts shadows. */
export const CASTS = 32;
/** Something in it turns toward the camera. */
export const TURNS = 64;

/** Those of a node itself. */
export function traitsOf(node: SceneNode): number {
  const { z, rotationX, rotationY, attachTo, billboard, castShadow } = node.values;
  const { input, grouping, scene } = node;
  const { listeners, labelled, embedded } = scene.inputs;
  const isDeep = z !== 0 || rotationX !== 0 || rotationY !== 0 || attachTo !== undefined || isNestedCamera(node);
  return (
    (isDeep ? DEEP : 0) |
    (billboard ? DEEP | TURNS : 0) |
    (castShadow ? CASTS : 0) |
    ((input && listeners.has(node)) || isPorthole(node) ? LISTENS : 0) |
    ((input && labelled.has(node)) || (embedded.size > 0 && embedded.has(node)) ? MIRRORED : 0) |
    (scene.lights.size > 0 && scene.lights.has(node as LightSource) ? SHINES : 0) |
    (grouping?.filters ? SPREADS : 0)
  );
}

const isNestedCamera = (node: SceneNode): boolean => isCamera(node) && chainOf(node.parentNode).some(isCamera);
