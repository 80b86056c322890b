/** A slider for a story's `argTypes`. */
export const slider = (min: number, max: number, step = (max - min) / 100) =>
  ({ control: { type: 'range', min, max, step } }) as const;

export const choice = (options: readonly unknown[]) => ({ control: 'inline-radio', options }) as const;

/** The blends that GL's blend function does by itself. */
export const BLENDS = ['normal', 'add', 'subtract', 'multiply', 'screen'] as const;

// prettier-ignore
export const ALL_BLENDS = [
  ...BLENDS, 'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn', 'hard-light', 'soft-light', 'difference',
  'exclusion', 'hue', 'saturation', 'color', 'luminosity', 'erase',
] as const;
