import { filterOf } from '../assets/bitmap.js';
import { clamp01, rgbOf } from '../math/color.js';
import { quarterTurns } from '../scene/node.js';
import type { Flat } from '../scene/primitives.js';
import { Quad, type QuadSink } from '../scene/quad.js';
import type { Scene } from '../scene/scene.js';
import { RECORDS_PER_ROW, Table } from '../scene/table.js';
import type { Atlas, Copy } from './atlas.js';
import { Details } from './details.js';
import * as record from './record.js';

/** Gives each quad a lasting slot, and keeps its record true to its node. */
export class Slots implements QuadSink {
  readonly cold = new Table(record.COLD_TEXELS);
  extents = new Float32Array(0);
  /** For each slot, the pixels that it shows. */
  readonly copies: (Copy | null)[] = [];
  /** For each slot, the next one of its item. */
  readonly next: number[] = [];
  readonly details = new Details();
  readonly quad = new Quad();
  private item: Flat | null = null;
  private count = 0;
  /** The slot that was last written, and whether any so far can be drawn. */
  private last = -1;
  private drawable = false;
  private space = 0;
  private reorders = false;
  /** By their values, the items written since `settle` whose one record another may copy. */
  private readonly originals = new Map<object, Flat>();

  constructor(
    private readonly scene: Scene,
    private readonly atlas: Atlas,
  ) {}

  reserve(slot: number): void {
    const { cold, extents } = this;
    cold.reserve(slot);
    this.scene.moves.reserve(slot);
    if (slot * record.EXTENT < extents.length) return;
    (this.extents = new Float32Array((cold.data.length / cold.stride) * record.EXTENT)).set(extents);
  }

  allocate(fresh = false): number {
    const slot = this.cold.allocate(fresh);
    this.reserve(slot);
    this.next[slot] = -1;
    this.copies[slot] = null;
    return slot;
  }

  /** Asks the item's node for its quads, and rewrites their records. Returns whether that changes the order. */
  write(item: Flat): boolean {
    const { node } = item;
    if (item.quads > 0 || !node.sharesValues || !node.sound) return this.layOut(item);
    const original = this.originals.get(node.values);
    if (original && node.looksLike!(original.node)) return this.copy(item, original);
    const reorders = this.layOut(item);
    if (item.quads === 1 && !item.ownSpace && this.details.usedBy(item.slot) === 0)
      this.originals.set(node.values, item);
    return reorders;
  }

  /** Call when all that changed has been written. */
  settle(): void {
    if (this.originals.size > 0) this.originals.clear();
  }

  private copy(item: Flat, original: Flat): boolean {
    const { cold } = this;
    const { node } = item;
    if (this.full) return this.layOut(item);
    const slot = (node.slot = item.slot = this.allocate());
    const copy = (this.copies[slot] = this.copies[original.slot]!);
    if (copy) copy.users++;
    item.quads = 1;
    item.imitate(original);
    const at = cold.edit(slot);
    const from = original.slot * cold.stride;
    cold.data.copyWithin(at, from, from + cold.stride);
    cold.data[at + record.SPACE_INDEX] = node.up!.space!.index;
    cold.data[at + record.PLACEMENT] = item.placement;
    this.place(slot, item);
    return true;
  }

  private layOut(item: Flat): boolean {
    const { node } = item;
    const { paint } = node;
    const { scene, quad } = this;
    const before = item.quads;
    const ownSpace = (item.ownSpace = !item.cover && (node.composite || node.tilted));
    const alpha = paint.alpha ?? true;
    item.setPaint(paint, alpha, paint.blend === 'normal' && !alpha);
    item.lit = paint.lit ?? false;
    item.retouchable = false;

    this.item = item;
    this.drawable = this.reorders = false;
    this.count = 0;
    this.space = scene.spaceOf(ownSpace ? node : node.up!).index;
    quad.color = rgbOf(paint.color);
    quad.opacity = 1;
    quad.aligns = false;
    quad.shading = null;
    if (node.sound) node.layOut(this);
    this.item = null;
    if (item.quads > this.count) this.trim(item, this.count, this.last);
    item.layers = this.drawable ? Math.min(this.count, node.layers) : 0;
    const shader = paint.shader?.variant;
    const reorders = item.noteOrder() || item.quads !== before || item.shader !== shader || this.reorders;
    item.shader = shader;
    node.slot = ownSpace || this.count === 0 ? -1 : item.slot;
    return reorders;
  }

  /** Moves an item of one quad to a slot after all the others, and returns that. */
  relocate(item: Flat): number {
    const slot = this.allocate(true);
    this.trim(item);
    item.slot = slot;
    item.quads = 1;
    this.write(item);
    return slot;
  }

  /** Frees all but the first `count` of the item's slots, of which `last` is the last. */
  trim(item: Flat, count = 0, last = -1): void {
    for (let slot = count > 0 ? this.next[last]! : item.slot; item.quads > count; item.quads--) {
      this.show(slot, null);
      this.details.release(slot);
      this.cold.release(slot);
      slot = this.next[slot]!;
    }
  }

  add(): void {
    const item = this.item!;
    const { node, ownSpace } = item;
    const { paint, values } = node;
    const { scene, quad, cold } = this;
    if (this.count === item.quads && this.full) {
      const most = cold.size;
      return scene.reportOnce(`<${node.element}> is past the ${most} quads that this GPU can hold. Use a <Swarm>.`);
    }
    const slot = this.nextSlotOf(item);

    const alpha = paint.alpha ?? true;
    let flags =
      (alpha ? record.ALPHA : 0) |
      (paint.blend === 'add' ? record.ADDS : 0) |
      (item.cover ? record.COVERS : 0) |
      (quad.aligns ? record.ALIGNS : 0) |
      (Math.round(clamp01(paint.flash) * record.FULL_FLASH) << record.FLAG_BITS);
    let copy = null;
    if (quad.bitmap) {
      const filter = filterOf(quad.bitmap, scene.viewport.pixelArt);
      const { mipmaps } = quad.bitmap.sampling;
      copy = this.atlas.acquire(quad.bitmap, alpha && !quad.shading?.raw, mipmaps ? filter : null);
      flags |= record.TEXTURED | (filter === 'nearest' && !mipmaps ? record.NEAREST : 0);
    }
    this.show(slot, copy);
    item.page = copy?.page;

    // An item in its parent's space carries its own scale in its corners, and its own opacity in its record.
    const scaled = !ownSpace && !item.cover;
    const drawable = !copy || copy.width > 0;
    this.drawable ||= drawable;
    const scaleX = !drawable ? 0 : scaled ? values.scale * values.scaleX : 1;
    const scaleY = !drawable ? 0 : scaled ? values.scale * values.scaleY : 1;
    const u = copy ? copy.x : 0;
    const v = copy ? copy.y : 0;
    const at = cold.edit(slot);
    const { data } = cold;
    const { corners, window } = quad;
    for (let i = 0; i < 16; i += 4) {
      data[at + i] = corners[i]! * scaleX;
      data[at + i + 1] = corners[i + 1]! * scaleY;
      data[at + i + 2] = corners[i + 2]! + u;
      data[at + i + 3] = corners[i + 3]! + v;
    }
    data[at + record.SPACE_INDEX] = this.space;
    data[at + record.FLAGS] = flags;
    data[at + record.PLACEMENT] = item.placement;
    data[at + record.COLOR] = quad.color;
    data[at + record.OPACITY] = quad.opacity * item.opacity * (ownSpace ? 1 : node.ownOpacity);
    data[at + record.WINDOW] = window[0]! + u + 0.5;
    data[at + record.WINDOW + 1] = window[1]! + v + 0.5;
    data[at + record.WINDOW + 2] = window[2]! + u - 0.5;
    data[at + record.WINDOW + 3] = window[3]! + v - 0.5;
    data[at + record.FLASH_COLOR] = rgbOf(paint.flashColor);
    data[at + record.SHADING] = quad.shading ? this.writeDetail(slot) : 0;
    data[at + record.CUT] = Math.max(alpha ? 0 : -1, (paint.alphaTest ?? -1) + record.CUT_MARGIN);

    this.place(slot, item);
  }

  private get full(): boolean {
    return this.cold.size >= this.scene.textureLimit * RECORDS_PER_ROW;
  }

  /** Writes the box of its extent, from its cold record. */
  measure(slot: number): void {
    const { extents, cold } = this;
    const from = slot * cold.stride;
    const to = slot * record.EXTENT;
    for (let axis = 0; axis < 2; axis++) {
      extents[to + axis] = (cold.data[from + 12 + axis]! + cold.data[from + axis]!) / 2;
      extents[to + 2 + axis] = Math.abs(cold.data[from + 12 + axis]! - cold.data[from + axis]!) / 2;
    }
  }

  /** Writes its extent and its hot record. */
  private place(slot: number, { node, ownSpace, cover }: Flat): void {
    const { extents, cold } = this;
    this.measure(slot);
    extents[slot * record.EXTENT + 4] = cover ? -1 : cold.data[slot * cold.stride + record.SPACE_INDEX]!;

    const { hot } = this.scene;
    const at = hot.edit(slot);
    const { data } = hot;
    data[at] = ownSpace ? 0 : node.x;
    data[at + 1] = ownSpace ? 0 : node.y;
    data[at + 2] = ownSpace ? 0 : quarterTurns(node.rotation);
    data[at + 3] = ownSpace ? 0 : node.values.z;
  }

  private nextSlotOf(item: Flat): number {
    const first = this.count === 0;
    if (this.count++ === item.quads) {
      const slot = this.allocate();
      if (item.quads++ === 0) item.slot = slot;
      else this.next[this.last] = slot;
    }
    return (this.last = first ? item.slot : this.next[this.last]!);
  }

  private writeDetail(slot: number): number {
    const { details } = this;
    const before = details.usedBy(slot);
    const value = details.write(slot, this.quad);
    if (details.usedBy(slot) !== before) this.reorders = true;
    return value;
  }

  private show(slot: number, copy: Copy | null): void {
    const old = this.copies[slot];
    if (old) old.users--;
    if (old?.page !== copy?.page) this.reorders = true;
    this.copies[slot] = copy;
  }
}
