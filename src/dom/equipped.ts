import { CapturePlan } from '../draw/capture-plan.js';
import { kit as drawKit } from '../draw/kit.js';
import { Meshes as MeshPlanner } from '../draw/meshes.js';
import { Model as model, type ModelProps } from '../elements/model/model.js';
import type { SceneElement } from '../elements/element.js';
import { Particles as particles } from '../elements/particles/particles.js';
import type { ParticlesProps } from '../elements/particles/props.js';
import { Swarm as swarm, type SwarmProps } from '../elements/swarm/swarm.js';
import { Translucent as translucent, type TranslucentProps } from '../elements/translucent.js';
import { kit as glKit } from '../gl/kit.js';
import { Meshes as MeshRenderer } from '../gl/meshes.js';

// Elements know nothing of the planner or of GL. Here each is joined to the parts of those that it alone needs.

function withCaptures<Element>(element: Element): Element {
  drawKit.CapturePlan = CapturePlan;
  return element;
}

function withMeshes<Element>(element: Element): Element {
  drawKit.Meshes = MeshPlanner;
  glKit.Meshes = MeshRenderer;
  return element;
}

/**
 * Fades its children as one picture. It leaves `without (1 - opacity) + with opacity`, where `with` is the picture
 * after drawing them at full strength: parts never show through each other, glows still add, shadows still multiply.
 */
export const Translucent: SceneElement<TranslucentProps> = /* @__PURE__ */ withCaptures(translucent);

/** A glTF file or a simple shape. Copies of one model share their draw calls. */
export const Model: SceneElement<ModelProps> = /* @__PURE__ */ withMeshes(model);

/** Up to millions of sprites as one item and one draw call, read straight from typed arrays and drawn in index order. */
export const Swarm: SceneElement<SwarmProps> = /* @__PURE__ */ withMeshes(swarm);

/** One emitter for explosions, clouds, spray, debris and floating text. Its particles move in its own space. */
export const Particles: SceneElement<ParticlesProps> = /* @__PURE__ */ withMeshes(particles);
