import type { Bitmap } from './bitmap.js';

/** In texels. */
export interface Glyph {
  readonly page: Bitmap;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly left: number;
  readonly top: number;
  readonly advance: number;
  /** In a font that packs a glyph into each channel, which one: 0 is red. Otherwise -1. */
  readonly channel: number;
}

/** @internal */
export interface FontData {
  readonly glyphs: ReadonlyMap<number, Glyph>;
  /** By `pairOf`. */
  readonly kerning: ReadonlyMap<number, number>;
  /** The texels over which a distance field goes from 0 to 1. It is 0 for a font of plain pictures. */
  readonly range: number;
  /** Where in that range a glyph's edge is, in texels. */
  readonly edge: number;
  /** In texels, from the top of a line to its baseline. */
  readonly base: number;
  /** Whether the distance is the median of three channels. */
  readonly multichannel: boolean;
}

export const pairOf = (first: number, second: number): number => first * 0x110000 + second;

/** A loaded bitmap, SDF or MSDF font. */
export class Font {
  /** @internal */
  readonly data: FontData;

  /** @internal */
  constructor(
    /** As its file gives it. */
    readonly name: string,
    /** The size that it was made at, which is the default `fontSize`. */
    readonly size: number,
    /** In pixels, at that size. */
    readonly lineHeight: number,
    data: FontData,
  ) {
    this.data = data;
  }
}
