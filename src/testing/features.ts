import type { CpuFeatures } from '../backends/cpu/context.js';
import { drawModel } from '../elements/model/cpu-shader.js';
import { drawCrowd } from '../elements/swarm/cpu-shader.js';
import { CpuFilterExecutor } from '../features/filter/cpu-executor.js';
import { sampleMasked } from '../features/mask/cpu-material.js';
import { MASKED } from '../features/mask/mask-passes.js';
import { CpuMeshExecutor } from '../features/mesh/cpu-executor.js';
import { CpuKeepExecutor } from '../features/render-texture/cpu-executor.js';
import { drawTriangles } from '../features/triangles/cpu-shader.js';

/** The CPU code of every feature, for one scene. Only this entry imports it. */
export const createCpuFeatures = (): CpuFeatures => ({
  executors: [
    new CpuMeshExecutor({ model: drawModel, crowd: drawCrowd, triangles: drawTriangles }),
    new CpuFilterExecutor(),
    new CpuKeepExecutor(),
  ],
  materials: new Map([[MASKED.glsl, sampleMasked]]),
});
