import type { Feature } from '../feature.js';
import { DrawEncoder } from './draw-primitive.js';
import { DRAWING } from './drawing.js';
import { DrawExecutor } from './executor.js';

// `<Draw>`: a turn in the order for the user's own regl commands.

export const drawFeature: Feature = {
  name: 'draw',
  render(extensions, builder) {
    extensions.addPrimitiveType(DRAWING, new DrawEncoder(builder));
  },
  webgl: DrawExecutor,
};
