/** A slider for a story's `argTypes`. Its step is by default a power of ten, or half of one, so that its values are round. */
export const slider = (min: number, max: number, step = roundStep(max - min)) =>
  ({ control: { type: 'range', min, max, step } }) as const;

function roundStep(range: number): number {
  const exponent = Math.floor(Math.log10(range / 20));
  return Number(range / 10 ** exponent < 50 ? `5e${exponent - 1}` : `1e${exponent}`);
}

export const choice = (options: readonly unknown[]) =>
  ({ control: options.length > 6 ? 'select' : 'inline-radio', options }) as const;

/** The blends that GL's blend function does by itself. */
export const BLENDS = ['normal', 'add', 'subtract', 'multiply', 'screen'] as const;

// prettier-ignore
export const ALL_BLENDS = [
  ...BLENDS, 'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn', 'hard-light', 'soft-light', 'difference',
  'exclusion', 'hue', 'saturation', 'color', 'luminosity', 'erase',
] as const;
