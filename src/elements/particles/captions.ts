import { Bitmap } from '../../assets/bitmap.js';
import { Texture } from '../../assets/texture.js';
import type { Mesh } from '../../features/mesh/mesh.js';
import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import * as Dirty from '../../scene/dirty.js';
import type { Footprint } from '../../scene/footprint.js';
import type { SceneNode } from '../../scene/node.js';
import { type Anchor, anchored } from '../quad-node.js';
import type { CrowdFrame } from '../swarm/crowd.js';
import { Flow } from '../text/flow.js';
import { paintGlyphs } from '../text/glyph-picture.js';
import { gridOf } from '../text/glyphs.js';
import { layOut, type TextLayout } from '../text/layout.js';
import { cssFontOf, inksOf, paintText, WHOLE } from '../text/painted.js';
import { resolutionKey, resolutionOf } from '../text/resolution.js';
import { wholeOf } from '../text/slices.js';
import { outlineOf, sizeOf, type TextStyle } from '../text/style.js';
import { watchFonts } from '../text/web-fonts.js';
import { type Motion, PARTICLE } from './motion.js';

interface Caption {
  readonly text: string;
  /** Its lines, and what names them in the keys of painted pictures. */
  set: { readonly layout: TextLayout; readonly id: number } | null;
}

type CaptionStyle = TextStyle & { readonly anchor: Anchor | undefined };

let nextId = 0;

/** A frame's index has 16 bits. */
const MAX_CAPTIONS = 2 ** 16;
/** With fewer than this, none is reused, so that texts which come again need no painting. */
const KEPT = 32;

/** The different texts of one emitter's particles. Each is painted once, in white, and is then a frame. */
export class Captions {
  private readonly list: Caption[] = [];

  constructor(private readonly node: SceneNode) {}

  get scene(): SceneNode['scene'] {
    return this.node.scene;
  }

  get empty(): boolean {
    return this.list.length === 0;
  }

  /** The index of a text's frame. A new text takes the place of one that no live particle shows, but never the first. */
  indexOf(text: string, { data, count }: Motion): number {
    const { list } = this;
    let index = list.findIndex((caption) => caption.text === text);
    if (index >= 0) return index;
    if (list.length >= KEPT) {
      const shown = new Set([0]);
      for (let i = 0; i < count; i++) shown.add(data[i * PARTICLE.size + PARTICLE.pick]! | 0);
      index = list.findIndex((_, i) => !shown.has(i));
    }
    if (index < 0) index = Math.min(list.length, MAX_CAPTIONS - 1);
    this.set(index, text);
    return index;
  }

  set(index: number, text: string): void {
    this.list[index] = { text, set: null };
    this.node.markDirty(Dirty.Geometry);
  }

  /** Call when the style has changed too. */
  onFonts(): void {
    for (const caption of this.list) caption.set = null;
    this.node.markDirty(Dirty.Geometry);
  }

  /** Around the letters of each. */
  areasFor(style: CaptionStyle): Box[] {
    const overhang = outlineOf(style) + sizeOf(style) / 4;
    return this.list.map((caption) => grow(areaOfLines(this.layOut(caption, style).layout, style), overhang));
  }

  /** The picture of each, painted for a mesh's view. */
  framesFor(style: CaptionStyle, { transform, painted }: Mesh): CrowdFrame[] {
    const resolution = resolutionOf(transform, sizeOf(style));
    return this.list.map((caption) => {
      const { layout, id } = this.layOut(caption, style);
      const area = areaOfLines(layout, style);
      if (typeof style.font === 'string' && !layout.flow.paints) return { texture: null, area };
      const key = `caption ${id} ${resolutionKey(resolution)}`;
      const { bitmap, area: ink } = painted.get(key, () => this.paint(layout, style, transform));
      area.set(area.left + ink.left, area.top + ink.top, area.left + ink.right, area.top + ink.bottom);
      return { texture: new Texture(bitmap), area };
    });
  }

  private layOut(caption: Caption, style: TextStyle): NonNullable<Caption['set']> {
    const { text } = caption;
    if (caption.set) return caption.set;
    const flow = new Flow(text, [{ from: 0, to: text.length, style }], style, this.scene.library.decoder.paintsText);
    if (typeof style.font === 'string' && flow.paints) watchFonts(this, [cssFontOf(style)], text);
    return (caption.set = { layout: layOut(flow, style), id: nextId++ });
  }

  private paint(layout: TextLayout, style: TextStyle, footprint: Footprint): { bitmap: Bitmap; area: Box } {
    const { font } = style;
    const { block } = wholeOf(layout)[0]!;
    const resolution = resolutionOf(footprint, sizeOf(style));
    if (typeof font === 'string')
      return paintText(this.scene, block, style, inksOf(style, 0xffffff), resolution, WHOLE);
    const grid = gridOf(resolution, footprint.viewport, font, style);
    const run = { block, font, style, origin: { x: 0, y: 0 }, grid, from: 0, to: Infinity, alpha: 1 };
    return paintGlyphs(run, resolution.x, footprint.viewport.pixelArt && font.data.range === 0) ?? noPicture();
  }
}

const areaOfLines = ({ width, height }: TextLayout, { anchor = 0.5 }: CaptionStyle) =>
  anchored(new Box(), width, height, anchor);

const noPicture = () => ({
  bitmap: new Bitmap({ data: new Uint8Array(4), width: 1, height: 1 }, {}, 'An empty caption'),
  area: new Box().set(0, 0, 0, 0),
});
