import type { Kernel } from '../../scene/filter-chain.js';
import type { Feature } from '../feature.js';
import { WEIGH } from './chain.js';
import { FilterEncoder } from './encoder.js';
import { FilterExecutor } from './executor.js';
import { EMPTY_PROGRAMS } from './program.js';
import { sourcesOf } from './shaders.js';

// What effects and backdrop filters share. A `Chain` turns a list of filters into passes, each of which is one rectangle
// of a draw, and a `FilterCommand` holds the draws for any number of pictures that lie in one target.

export const filterFeature: Feature = {
  name: 'filter',
  render(extensions) {
    extensions.steps.push(extensions.instanceOf(FilterEncoder));
  },
  webgl: FilterExecutor,
};

/** The programs of an effect's pass that is one kernel with `texels` of parameters: as it is, and where it is laid down. */
export function programsOf(kernel: Kernel, texels: number): (readonly [string, string])[] {
  const program = EMPTY_PROGRAMS.clear.with(kernel, texels);
  return [program, program.with(WEIGH, 1)].map(sourcesOf);
}
