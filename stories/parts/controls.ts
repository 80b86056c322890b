/** A slider for a story's `argTypes`. */
export const slider = (min: number, max: number, step = (max - min) / 100) =>
  ({ control: { type: 'range', min, max, step } }) as const;

export const choice = (options: readonly unknown[]) => ({ control: 'inline-radio', options }) as const;

export const BLENDS = ['normal', 'add', 'subtract', 'multiply', 'screen'] as const;
