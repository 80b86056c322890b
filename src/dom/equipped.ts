import { Capture } from '../draw/capture.js';
import { CapturePlan } from '../draw/capture-plan.js';
import { Effects as EffectPlanner } from '../draw/effects.js';
import { kit as drawKit } from '../draw/kit.js';
import { Masks } from '../draw/masks.js';
import { Meshes as MeshPlanner } from '../draw/meshes.js';
import { Effect as effect, type EffectProps } from '../elements/effect.js';
import type { SceneElement } from '../elements/element.js';
import type { MaskProps } from '../elements/mask.js';
import { Model as model, type ModelProps } from '../elements/model/model.js';
import { Particles as particles } from '../elements/particles/particles.js';
import type { ParticlesProps } from '../elements/particles/props.js';
import { makeShader, type Shader } from '../elements/shader/shader.js';
import type { UniformDefault, Uniforms } from '../elements/shader/uniforms.js';
import { Swarm as swarm, type SwarmProps } from '../elements/swarm/swarm.js';
import { Translucent as translucent, type TranslucentProps } from '../elements/translucent.js';
import { Effects as EffectRenderer } from '../gl/effects.js';
import { kit as glKit } from '../gl/kit.js';
import { Meshes as MeshRenderer } from '../gl/meshes.js';
import { ShadedSprites } from '../gl/shaded-sprites.js';
import { kit as probeKit } from '../probe/kit.js';
import { masks } from '../probe/masks.js';
import { Mask as mask } from '../react/mask.js';

// Elements know nothing of the planner or of GL. Here each is joined to the parts of those that it alone needs.

function withCaptures<Element>(element: Element): Element {
  drawKit.Capture = Capture;
  drawKit.CapturePlan = CapturePlan;
  return element;
}

function withMasks<Element>(element: Element): Element {
  drawKit.Masks = Masks;
  probeKit.masks = masks;
  return withCaptures(element);
}

function withEffects<Element>(element: Element): Element {
  drawKit.Effects = EffectPlanner;
  glKit.effect = EffectRenderer;
  return withCaptures(element);
}

function withMeshes<Element>(element: Element): Element {
  drawKit.Meshes = MeshPlanner;
  glKit.mesh = MeshRenderer;
  return element;
}

/**
 * Fades its children as one picture. It leaves `without (1 - opacity) + with opacity`, where `with` is the picture
 * after drawing them at full strength: parts never show through each other, glows still add, shadows still multiply.
 */
export const Translucent: SceneElement<TranslucentProps> = /* @__PURE__ */ withCaptures(translucent);

/** Shows its children only where `shape` is. Glows and shadows inside still blend with what is behind. */
export const Mask: SceneElement<MaskProps> = /* @__PURE__ */ withMasks(mask);

/** Draws its children as one picture, and filters that: `blur`, then `glow`, then `colorMatrix`, then `shader`. */
export const Effect: SceneElement<EffectProps> = /* @__PURE__ */ withEffects(effect);

/**
 * Makes a shader for sprites and effects from GLSL ES 3.00 that defines `vec4 shade(vec2 at)`. Each of `defaults` is
 * declared in it as a uniform. Call the result, with any of those, to get the value of a `shader` prop.
 */
export function createShader<const Defaults extends Record<string, UniformDefault> = Record<never, never>>(
  source: string,
  defaults?: Defaults,
): (uniforms?: Uniforms<Defaults>) => Shader {
  glKit.quads = ShadedSprites;
  return makeShader(source, defaults ?? {});
}

/** A glTF file or a simple shape. Copies of one model share their draw calls. */
export const Model: SceneElement<ModelProps> = /* @__PURE__ */ withMeshes(model);

/** Up to millions of sprites as one item and one draw call, read straight from typed arrays and drawn in index order. */
export const Swarm: SceneElement<SwarmProps> = /* @__PURE__ */ withMeshes(swarm);

/** One emitter for explosions, clouds, spray, debris and floating text. Its particles move in its own space. */
export const Particles: SceneElement<ParticlesProps> = /* @__PURE__ */ withMeshes(particles);
