import type { Feature } from '../feature.js';
import { ShadedQuadsExecutor } from './executor.js';

// Sprites with a user's shader. The core batches them by their shader, and this compiles that into the quad shader.

export const shaderFeature: Feature = { name: 'shader', webgl: ShadedQuadsExecutor };
