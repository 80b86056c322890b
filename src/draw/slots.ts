import { clamp01, rgbOf } from '../math/color.js';
import type { Box } from '../math/box.js';
import { quarterTurns } from '../scene/node.js';
import type { Flat } from '../scene/primitives.js';
import { Quad, type QuadSink } from '../scene/quad.js';
import type { Scene } from '../scene/scene.js';
import { Table } from '../scene/table.js';
import type { Atlas, Copy } from './atlas.js';
import { Details } from './details.js';
import * as record from './record.js';

/** Gives each quad a lasting slot, and keeps its record true to its node. */
export class Slots implements QuadSink {
  readonly cold = new Table(record.COLD_TEXELS);
  /** For each slot, the pixels that it shows. */
  readonly copies: (Copy | null)[] = [];
  readonly details = new Details();
  readonly quad = new Quad();
  private item: Flat | null = null;
  private count = 0;
  private space = 0;

  constructor(
    private readonly scene: Scene,
    private readonly atlas: Atlas,
  ) {}

  allocate(): number {
    const slot = this.cold.allocate();
    this.scene.hot.reserve(slot);
    this.copies[slot] = null;
    return slot;
  }

  /** Asks the item's node for its quads, and rewrites their records. */
  write(item: Flat): void {
    const { node } = item;
    const { paint } = node;
    const { scene, quad } = this;
    const before = item.slots.length;
    const ownSpace = (item.ownSpace = !item.cover && (node.composite || node.tilted));
    const alpha = paint.alpha ?? true;
    item.setPaint(paint, alpha, paint.blend === 'normal' && !alpha);
    item.lit = paint.lit ?? false;
    item.ink.clear();

    this.item = item;
    this.count = 0;
    this.space = scene.spaceOf(ownSpace ? node : node.up!).index;
    quad.color = rgbOf(paint.color);
    quad.opacity = 1;
    quad.aligns = false;
    quad.shading = null;
    if (node.sound) node.layOut(this);
    this.item = null;
    this.trim(item, this.count);
    item.layers = item.ink.empty ? 0 : Math.min(this.count, node.layers);
    if (item.noteOrder() || item.slots.length !== before) scene.orderStale = true;
    node.slot = ownSpace || this.count === 0 ? -1 : item.slots[0]!;
  }

  /** Frees all but the first `count` of the item's slots. */
  trim(item: Flat, count: number): void {
    while (item.slots.length > count) {
      const slot = item.slots.pop()!;
      this.show(slot, null);
      this.details.release(slot);
      this.cold.release(slot);
    }
  }

  add(): void {
    const item = this.item!;
    const { node, ownSpace } = item;
    const { paint, values } = node;
    const { scene, quad, cold } = this;
    if (item.slots.length === 0) item.slots = [this.allocate()];
    else if (this.count === item.slots.length) item.slots.push(this.allocate());
    const slot = item.slots[this.count++]!;

    const alpha = paint.alpha ?? true;
    let flags =
      (alpha ? record.ALPHA : 0) |
      (paint.blend === 'add' ? record.ADDS : 0) |
      (item.cover ? record.COVERS : 0) |
      (quad.aligns ? record.ALIGNS : 0) |
      (Math.round(clamp01(paint.flash) * record.FULL_FLASH) << record.FLAG_BITS);
    let copy = null;
    if (quad.bitmap) {
      const { filter = scene.viewport.pixelArt ? 'nearest' : 'linear', mipmaps } = quad.bitmap.sampling;
      copy = this.atlas.acquire(quad.bitmap, alpha && !quad.shading?.raw, mipmaps ? filter : null);
      flags |= record.TEXTURED | (filter === 'nearest' && !mipmaps ? record.NEAREST : 0);
    }
    this.show(slot, copy);

    // An item in its parent's space carries its own scale in its corners, and its own opacity in its record.
    const scaled = !ownSpace && !item.cover;
    const drawable = !copy || copy.width > 0;
    const scaleX = !drawable ? 0 : scaled ? values.scale * values.scaleX : 1;
    const scaleY = !drawable ? 0 : scaled ? values.scale * values.scaleY : 1;
    const u = copy ? copy.x : 0;
    const v = copy ? copy.y : 0;
    const at = cold.edit(slot);
    const { data } = cold;
    const { corners, window } = quad;
    for (let i = 0; i < 16; i += 4) {
      const x = (data[at + i] = corners[i]! * scaleX);
      const y = (data[at + i + 1] = corners[i + 1]! * scaleY);
      data[at + i + 2] = corners[i + 2]! + u;
      data[at + i + 3] = corners[i + 3]! + v;
      if (drawable) item.ink.addPoint(x, y, 0);
    }
    data[at + record.SPACE_INDEX] = this.space;
    data[at + record.FLAGS] = flags;
    data[at + record.COLOR] = quad.color;
    data[at + record.OPACITY] = quad.opacity * item.opacity * (ownSpace ? 1 : node.ownOpacity);
    data[at + record.WINDOW] = window[0]! + u + 0.5;
    data[at + record.WINDOW + 1] = window[1]! + v + 0.5;
    data[at + record.WINDOW + 2] = window[2]! + u - 0.5;
    data[at + record.WINDOW + 3] = window[3]! + v - 0.5;
    data[at + record.FLASH_COLOR] = rgbOf(paint.flashColor);
    data[at + record.SHADING] = quad.shading ? this.writeDetail(slot) : 0;
    data[at + record.CUT] = Math.max(alpha ? 0 : -1, (paint.alphaTest ?? -1) + record.CUT_MARGIN);

    const { hot } = scene;
    const from = hot.edit(slot);
    hot.data[from] = ownSpace ? 0 : node.x;
    hot.data[from + 1] = ownSpace ? 0 : node.y;
    hot.data[from + 2] = ownSpace ? 0 : quarterTurns(node.rotation);
    hot.data[from + 3] = ownSpace ? 0 : values.z;
  }

  /** Makes a slot show the pixels of a capture, one to one, over `pixels`. They start at (u, v) in the capture. */
  writeCapture(
    slot: number,
    pixels: Box,
    u: number,
    v: number,
    opacity: number,
    adds: boolean,
    placement: number,
  ): void {
    const { width, height, deviceWidth, deviceHeight } = this.scene.viewport;
    const at = this.cold.edit(slot);
    const { data } = this.cold;
    for (let i = 0; i < 4; i++) {
      const x = i & 1 ? pixels.right : pixels.left;
      const y = i & 2 ? pixels.bottom : pixels.top;
      data[at + i * 4] = (x * width) / deviceWidth;
      data[at + i * 4 + 1] = (y * height) / deviceHeight;
      data[at + i * 4 + 2] = u + x - pixels.left;
      data[at + i * 4 + 3] = v + y - pixels.top;
    }
    data[at + record.SPACE_INDEX] = 0;
    data[at + record.FLAGS] =
      record.TEXTURED | record.ALPHA | record.COVERS | record.CAPTURED | (adds ? record.ADDS : 0);
    data[at + record.COLOR] = 0xffffff;
    data[at + record.OPACITY] = opacity;
    data[at + record.SHADING] = 0;
    data[at + record.CUT] = -1;
    data[at + record.PLACEMENT] = placement;
  }

  private writeDetail(slot: number): number {
    const { details } = this;
    const before = details.usedBy(slot);
    const value = details.write(slot, this.quad);
    if (details.usedBy(slot) !== before) this.scene.orderStale = true;
    return value;
  }

  private show(slot: number, copy: Copy | null): void {
    const old = this.copies[slot];
    if (old) old.users--;
    if (old?.page !== copy?.page) this.scene.orderStale = true;
    this.copies[slot] = copy;
  }
}
