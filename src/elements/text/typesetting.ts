import type { Font } from '../../assets/font.js';
import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import { alphaOf, type Color, rgbOf } from '../../math/color.js';
import type { SceneNode } from '../../scene/node.js';
import type { QuadSource, Rasterization } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';
import { checkStops, type Gradient, isGradient } from '../paints/gradient.js';
import { castInto, emitBlurred, isBlurred, type Shadow } from '../paints/shadow.js';
import { CssText } from './css-text.js';
import type { Run } from './flow.js';
import { emitGlyphs, type GlyphRun, gridOf } from './glyphs.js';
import { gradientStyle } from './gradient-text.js';
import type { TextLayout } from './layout.js';
import { emitBoxes } from './painted.js';
import { resolutionOf } from './resolution.js';
import { cutAt, type Slice, slicesOf, wholeOf } from './slices.js';
import { letterAlphaOf, outlineOf, sizeOf, type TextStyle } from './style.js';
import { TextRasters } from './text-rasters.js';

export interface RunStyle extends TextStyle {
  color: Color | Gradient;
  readonly shadow: Shadow | undefined;
  /** That of the spans that it is in. */
  readonly opacity: number;
}

export interface StyledRun extends Run {
  readonly style: RunStyle;
  /** The innermost text or span that it is in. */
  readonly node: SceneNode;
}

/** All shadows lie under all outlines, and those under all letters. */
const LAYERS = ['shadow', 'outline', 'letters'] as const;
type Layer = (typeof LAYERS)[number];

let nextVersion = 0;

/** A sink that cuts each upright quad to the columns between two edges. Whole texels are kept, so that slices meet. */
function clipped(sink: QuadSink, left: number, right: number): QuadSink {
  const { quad } = sink;
  function add(): void {
    const { corners: c } = quad;
    const [x, u, texels] = [c[0]!, c[2]!, c[6]! - c[2]!];
    const columns = texels || (c[4]! - x) * 64;
    const step = (c[4]! - x) / columns || 1;
    for (let i = 0; i < 4; i++) {
      const column = Math.min(Math.max(Math.round(((i & 1 ? Math.max(left, right) : left) - x) / step), 0), columns);
      c[i * 4] = x + column * step;
      if (texels) c[i * 4 + 2] = u + column;
    }
    sink.add();
  }
  return left === -Infinity && right === Infinity
    ? sink
    : { quad, footprint: sink.footprint, painted: sink.painted, add };
}

/** A laid out text as quads. */
export class Typesetting {
  readonly slices: readonly Slice<StyledRun>[];
  /** By slice, if that is painted in a CSS font. */
  readonly cssTexts: readonly (CssText | undefined)[];
  private readonly version = nextVersion++;
  /** Whether all its slices are of one picture, so that no outline can lie over another's letters. */
  private readonly isOnePicture: boolean;

  constructor(
    private readonly node: QuadSource,
    readonly layout: TextLayout<StyledRun>,
    /** Where it goes. */
    private readonly area: Box,
    /** Whether it has spans, or is revealed bit by bit. */
    sliced: boolean,
    /** Whether each quad has its own colour, and not the item's. */
    private readonly ownColors: boolean,
  ) {
    const all = sliced ? slicesOf(layout) : wholeOf(layout);
    this.slices = all.filter(
      ({ run, block }) =>
        sizeOf(run.style) > 0 &&
        checkStops(node, 'color', run.style.color) &&
        block.lines.some(({ text }) => text.trim() !== ''),
    );
    this.isOnePicture = this.slices.every(({ block }) => block === this.slices[0]!.block);
    this.cssTexts = this.slices.map(({ run: { style }, block }) =>
      typeof style.font === 'string' && layout.flow.paints ? new CssText(node, block, style, area) : undefined,
    );
  }

  /** `reveal` is how many graphemes show. */
  emit(sink: QuadSink, reveal: number | undefined): Rasterization {
    const { slices, ownColors } = this;
    const rasters = new TextRasters(this, sink);
    const { quad } = sink;
    const { color: itemColor } = quad;
    const limit = this.layout.flow.endOfFirst(reveal);
    for (const layer of LAYERS) {
      for (let i = 0; i < slices.length; i++) {
        const { style } = slices[i]!.run;
        const { color, opacity, shadow } = style;
        const outlined = outlineOf(style) > 0;
        if ((layer === 'shadow' && !shadow) || (layer === 'outline' && !outlined)) continue;
        const isOwn = ownColors && !isGradient(color);
        quad.color = isOwn ? rgbOf(color) : itemColor;
        quad.opacity = opacity * (isOwn && !outlined ? alphaOf(color) : 1);
        this.emitSlice(sink, i, layer, limit, rasters);
      }
    }
    return rasters;
  }

  private emitSlice(sink: QuadSink, index: number, layer: Layer, limit: number, rasters: TextRasters): void {
    const { area } = this;
    const slice = this.slices[index]!;
    const { style } = slice.run;
    const gradient = layer === 'letters' && isGradient(style.color) ? gradientStyle(style.color, area) : undefined;
    if (typeof style.font !== 'string') return this.emitLoaded(sink, index, style.font, layer, limit, gradient);
    const [text, picture] = [this.cssTexts[index], rasters.bySlice[index]];
    if (text && !picture) return;
    const inLayers = !!picture && !this.isOnePicture && outlineOf(style) > 0 && this.node.paint.alpha !== false;
    if (layer === 'outline' && !inLayers) return;
    const [left, right] = this.edgesOf(slice, limit);
    const shift = area.left + (layer === 'shadow' ? (style.shadow!.x ?? 0) : 0);
    const into = clipped(sink, left + shift, right + shift);
    if (layer === 'shadow') text?.emitShadow(into, picture!, style.shadow!);
    else if (text) text.emit(into, picture!, inLayers ? layer : 'both', gradient);
    else emitBoxes(into, slice.block, style, area.left, area.top);
  }

  /** A slice that is not revealed keeps a quad of no width, so that its picture is there when it is. */
  private edgesOf({ run, piece, left, right }: Slice<StyledRun>, limit: number): [left: number, right: number] {
    if (limit >= run.to || !piece) return [left, right];
    if (limit <= run.from) return [0, 0];
    const cut = cutAt(piece, this.layout.flow.text, limit);
    return piece.rtl ? [cut, right] : [left, cut];
  }

  private emitLoaded(
    sink: QuadSink,
    index: number,
    font: Font,
    layer: Layer,
    limit: number,
    gradient?: readonly number[],
  ): void {
    const { area } = this;
    const { run, block, piece, start } = this.slices[index]!;
    const { style } = run;
    const resolution = resolutionOf(sink.footprint, sizeOf(style));
    const grid = gridOf(resolution, sink.footprint.viewport, font, style);
    const [from, to] = piece ? [run.from - start, Math.min(run.to, limit) - start] : [0, Infinity];
    const glyphs: GlyphRun = {
      block,
      font,
      style,
      origin: { x: area.left, y: area.top },
      grid,
      from,
      to,
      alpha: letterAlphaOf(style),
    };
    if (layer !== 'shadow') return emitGlyphs(sink, glyphs, [layer], gradient);
    const cast = castInto(sink, style.shadow!, 0xffffff);
    if (!isBlurred(style.shadow!, 1 / resolution.x)) return emitGlyphs(cast, glyphs);
    const extent = grow(new Box().add(area), sizeOf(style) / 2 + outlineOf(style));
    if (to <= from) return;
    emitBlurred(cast, `text ${this.version} ${index} ${to} ${glyphs.alpha}`, style.shadow!.blur!, extent, (into) =>
      emitGlyphs(into, { ...glyphs, grid: null }),
    );
  }
}
