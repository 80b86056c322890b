import type { Feature } from '../../features/feature.js';
import { PATH } from './path-material.js';
import { ROUND } from './round-material.js';

export const shapeFeature: Feature = { name: 'shapes', materials: [ROUND, PATH] };
