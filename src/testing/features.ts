import type { CpuFeatures } from '../backends/cpu/context.js';
import { drawModel } from '../elements/model/cpu-shader.js';
import { drawCrowd } from '../elements/swarm/cpu-shader.js';
import { CpuEffectExecutor } from '../features/effect/cpu-executor.js';
import { sampleMasked } from '../features/mask/cpu-material.js';
import { MASKED } from '../features/mask/mask-passes.js';
import { CpuMeshExecutor } from '../features/mesh/cpu-executor.js';

/** The CPU code of every feature, for one scene. Only this entry imports it. */
export const createCpuFeatures = (): CpuFeatures => ({
  executors: [new CpuMeshExecutor({ model: drawModel, crowd: drawCrowd }), new CpuEffectExecutor()],
  materials: new Map([[MASKED.glsl, sampleMasked]]),
});
