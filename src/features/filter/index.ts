import type { Feature } from '../feature.js';
import { FilterEncoder } from './encoder.js';
import { FilterExecutor } from './executor.js';

// What effects and backdrop filters share. A `Chain` turns a list of filters into passes, each of which is one rectangle
// of a draw, and a `FilterCommand` holds the draws for any number of pictures that lie in one target.

export const filterFeature: Feature = {
  name: 'filter',
  render(extensions) {
    extensions.steps.push(extensions.instanceOf(FilterEncoder));
  },
  webgl: FilterExecutor,
};
