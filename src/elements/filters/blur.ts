import { BLUR_REACH } from '../../scene/filters.js';
import { aNumber } from '../../validate/rules.js';
import { type FilterKind, type StockFilter, stockFilter } from './filter.js';
import { blurred } from './gaussian.js';

const BLUR: FilterKind<{ sigma: number }> = {
  name: 'blur',
  rules: { sigma: aNumber },
  stepOf: ({ sigma }) =>
    sigma > 0 ? { reach: sigma * BLUR_REACH, apply: (chain) => chain.replace(blurred(chain, sigma)) } : undefined,
};

/** A filter that blurs by a standard deviation, as CSS's `blur()` does. */
export const blur = (sigma: number): StockFilter => stockFilter(BLUR, { sigma: sigma ?? null });
