import { QuadPrimitive } from '../../render/quad-primitive.js';
import type { Feature } from '../feature.js';
import { filterFeature } from '../filter/index.js';
import { BackdropPasses } from './encoder.js';
import { BackdropPrimitive } from './primitive.js';
import { BACKDROP, type BackdropSource } from './source.js';

// A post-process and a shape's `backdropFilters` both filter a copy of what their target holds when their turn comes.

export const backdropFeature: Feature = {
  name: 'backdrop',
  requires: [filterFeature],
  render(extensions, { writer }) {
    extensions.BackdropEncoder = BackdropPasses;
    extensions.factories.set(BACKDROP, (instance) => {
      const primitive = new BackdropPrimitive(instance, writer);
      if (!(instance.node as BackdropSource).cover) primitive.next = new QuadPrimitive(instance, writer);
      return primitive;
    });
  },
};
