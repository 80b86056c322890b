import * as Follows from '../../scene/follows.js';
import type { Footprint } from '../../scene/footprint.js';
import type { Rasterization } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';
import { isBlurred, type Shadow } from '../paints/shadow.js';
import { type CssText, sameRaster, type TextPicture, type TextRaster } from './css-text.js';
import { gridOf } from './glyphs.js';
import { WHOLE } from './painted.js';
import { isWorkedOut, type Resolution, resolutionOf, sameResolution } from './resolution.js';
import { sizeOf, type TextStyle } from './style.js';

/** What `TextRasters` reads of a typesetting. */
interface SlicedText {
  readonly slices: readonly { readonly run: { readonly style: TextStyle & { readonly shadow: Shadow | undefined } } }[];
  readonly cssTexts: readonly (CssText | undefined)[];
}

const sizeIn = ({ slices: [first] }: SlicedText) => first && sizeOf(first.run.style);

/** What the slices of one text were painted for in one view, and their pictures. */
export class TextRasters implements Rasterization {
  readonly follows: number;
  /** Each that is in a CSS font has one, unless the view shows none of it. */
  readonly bySlice: readonly (TextPicture | undefined)[];
  private readonly rasters: readonly (TextRaster | undefined)[];
  /** For the slices in loaded fonts. */
  private readonly resolution: Resolution;

  constructor(
    private readonly text: SlicedText,
    { footprint, painted }: QuadSink,
  ) {
    this.resolution = resolutionOf(footprint, sizeIn(text));
    this.rasters = text.cssTexts.map((css) => css?.rasterFor(footprint));
    this.bySlice = this.rasters.map((raster, i) =>
      raster?.window.empty === false ? text.cssTexts[i]!.pictureFor(raster, painted) : undefined,
    );
    this.follows =
      (text.slices.some(({ run }) => isWorkedOut(sizeOf(run.style))) ? Follows.Scale : Follows.Steps) |
      (this.rasters.some((raster) => raster && raster.window !== WHOLE) ? Follows.Window : 0);
  }

  get pictures(): string[] {
    return this.bySlice.flatMap((picture) => picture?.key ?? []);
  }

  /** A picture for another scale is only less sharp, where one of another part would leave a gap. */
  canWait(): boolean {
    return !(this.follows & Follows.Window) && this.text.cssTexts.every(Boolean);
  }

  isStale(footprint: Footprint): boolean {
    const { text } = this;
    const { slices, cssTexts } = text;
    const resolution = resolutionOf(footprint, sizeIn(text));
    const isRescaled = !sameResolution(resolution, this.resolution);
    if (!isRescaled && !(this.follows & Follows.Window)) return false;
    return slices.some(({ run: { style } }, i) => {
      const css = cssTexts[i];
      if (css) return !sameRaster(css.rasterFor(footprint), this.rasters[i]!);
      if (!isRescaled || typeof style.font === 'string') return false;
      const { font, shadow } = style;
      const blurs = (at: Resolution) => !!shadow && isBlurred(shadow, 1 / at.x);
      const isOnGrid = (at: Resolution) => gridOf(at, footprint.viewport, font, style) !== null;
      return isOnGrid(resolution) || isOnGrid(this.resolution) || blurs(resolution) !== blurs(this.resolution);
    });
  }
}
