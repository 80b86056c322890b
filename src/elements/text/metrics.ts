/** What layout needs to know of one style. */
export interface Metrics {
  widthOf(text: string): number;
  /** How far the baseline is below the middle of the font's box. */
  dropOf(): number;
  /** Where a text's ink starts and ends, from its left edge. Only a font that is painted by the line has this. */
  inkOf?(text: string): [left: number, right: number];
}
