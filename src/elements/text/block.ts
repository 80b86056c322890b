/** Text in one font, placed for painting. */
export interface Block {
  readonly lines: readonly BlockLine[];
}

/** A line, or a part of one, in one direction. Its place is from the top left of the whole text. */
export interface BlockLine {
  readonly text: string;
  readonly rtl: boolean;
  /** It starts `offset` to the right of `x`. Only `x` is rounded to texels, so that the parts of a line keep their distances. */
  readonly x: number;
  readonly offset: number;
  readonly width: number;
  /** Of the middle of the font's own box, from which its baseline follows. */
  readonly y: number;
}
