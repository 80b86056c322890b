import { Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import type { Footprint } from '../../scene/footprint.js';
import type { SceneNode } from '../../scene/node.js';
import { anchored, type Anchor } from '../quad-node.js';
import type { CrowdFrame } from '../swarm/crowd.js';
import { Flow } from '../text/flow.js';
import { paintGlyphs } from '../text/glyph-picture.js';
import { gridOf } from '../text/glyphs.js';
import { layOut } from '../text/layout.js';
import { cssFontOf, inksOf, paintText, WHOLE } from '../text/painted.js';
import { resolutionOf } from '../text/resolution.js';
import { wholeOf } from '../text/slices.js';
import type { TextStyle } from '../text/style.js';
import { watchFonts } from '../text/web-fonts.js';
import { PARTICLE, type Motion } from './motion.js';

interface Caption {
  text: string;
  frame: CrowdFrame | null;
}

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
    this.list[index] = { text, frame: null };
    this.node.markDirty(Dirty.Geometry);
  }

  /** Call when the style has changed too. */
  onFonts(): void {
    for (const caption of this.list) caption.frame = null;
    this.node.markDirty(Dirty.Geometry);
  }

  crowdFrames(style: TextStyle, footprint: Footprint, anchor: Anchor = 0.5): CrowdFrame[] {
    return this.list.map((caption) => (caption.frame ??= this.paint(caption, style, footprint, anchor)));
  }

  private paint({ text }: Caption, style: TextStyle, footprint: Footprint, anchor: Anchor): CrowdFrame {
    const { scene } = this;
    const { font } = style;
    const layout = layOut(
      new Flow(text, [{ from: 0, to: text.length, style }], style, scene.library.decoder.paintsText),
      style,
    );
    const { block } = wholeOf(layout)[0]!;
    const box = anchored(new Box(), layout.width, layout.height, anchor);
    const resolution = resolutionOf(footprint);
    let picture;
    if (typeof font !== 'string') {
      const run = {
        block,
        font,
        style,
        origin: { x: 0, y: 0 },
        grid: gridOf(footprint, font, style),
        from: 0,
        to: Infinity,
        alpha: 1,
      };
      picture = paintGlyphs(run, resolution.x, footprint.viewport.pixelArt && font.data.range === 0);
    } else if (layout.flow.paints) {
      watchFonts(this, [cssFontOf(style)], text);
      picture = paintText(scene, block, style, inksOf(style, 0xffffff), resolution, WHOLE);
    } else return { texture: null, area: box };
    if (!picture) return { texture: null, area: box.set(0, 0, 0, 0) };
    const { bitmap, area } = picture;
    box.set(box.left + area.left, box.top + area.top, box.left + area.right, box.top + area.bottom);
    return { texture: new Texture(bitmap), area: box };
  }
}
