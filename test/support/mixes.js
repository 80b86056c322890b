/** The blends of CSS that read the backdrop. */
// prettier-ignore
export const MIXES = [
  'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn', 'hard-light', 'soft-light', 'difference', 'exclusion',
  'hue', 'saturation', 'color', 'luminosity',
];
