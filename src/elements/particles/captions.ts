import { Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import type { Footprint } from '../../scene/footprint.js';
import type { SceneNode } from '../../scene/node.js';
import { anchored, type Anchor } from '../quad-node.js';
import type { CrowdFrame } from '../swarm/crowd.js';
import { cssFontOf, inksOf, paintText, setCssText, WHOLE } from '../text/painted.js';
import { resolutionOf } from '../text/resolution.js';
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
    const block = setCssText(scene, text, style);
    const box = anchored(new Box(), block.width, block.height, anchor);
    if (!scene.library.decoder.paintsText) return { texture: null, area: box };
    watchFonts(this, cssFontOf(style), text);
    const { bitmap, area } = paintText(scene, block, style, inksOf(style, 0xffffff), resolutionOf(footprint), WHOLE);
    box.set(box.left + area.left, box.top + area.top, box.left + area.right, box.top + area.bottom);
    return { texture: new Texture(bitmap), area: box };
  }
}
