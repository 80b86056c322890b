/** Text in one font, placed for painting. */
export interface Block {
  readonly lines: readonly BlockLine[];
}

/** Its place is from the top left of the whole text. */
export interface BlockLine {
  readonly text: string;
  readonly rtl: boolean;
  readonly x: number;
  readonly width: number;
  /** Of the middle of the font's own box, from which its baseline follows. */
  readonly y: number;
}
