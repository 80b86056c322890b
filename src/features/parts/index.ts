import type { Feature } from '../feature.js';
import { PARTS } from './part.js';
import { PartsPrimitive } from './primitives.js';

// A tile map is far too large to be written whole, and too small a change to be written again whole. So it is drawn in
// parts: each is a primitive of plain quads, which shares draws with sprites and can be sorted among them.

export const partsFeature: Feature = {
  name: 'parts',
  render({ factories }, { writer }) {
    factories.set(PARTS, (instance) => new PartsPrimitive(instance, writer));
  },
};
