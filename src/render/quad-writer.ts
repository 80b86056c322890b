import { filterOf } from '../assets/bitmap.js';
import { BLEND_MODES } from '../frame/blend-modes.js';
import * as record from '../frame/quad-record.js';
import { CUT_MARGIN, ROW_TEXELS } from '../frame/tables.js';
import { clamp01, rgbOf } from '../math/color.js';
import { withRoom } from '../math/pool.js';
import { unitsPerPixelOf } from '../scene/footprint.js';
import { type Haste, Quad, type QuadSink } from '../scene/quad.js';
import type { BatchKeys } from './batch-key.js';
import type { Counters } from './counters.js';
import { InstanceFootprint } from './instance-footprint.js';
import { OWN, STYLE } from './material-params.js';
import type { Pacer } from './pacer.js';
import type { PaintedPictures } from './painted-pictures.js';
import { NO_POSE, type PoseTable } from './pose-table.js';
import type { QuadPrimitive } from './quad-primitive.js';
import { NO_SLOT, type QuadStore } from './quad-store.js';
import type { Rewriter } from './rewriter.js';
import type { TextureCache } from './texture-cache.js';
import type { AtlasRegion } from './texture-page.js';
import type { TransformTable } from './transform-table.js';
import type { ViewTransform } from './view-transform.js';

const AREA_SIZE = 6;
/** It stands above the bits of a colour. */
const SILHOUETTE = 1 << 24;

/** Asks a node for its quads, and writes their records. */
export class QuadWriter implements QuadSink {
  readonly quad = new Quad();
  readonly footprint = new InstanceFootprint();
  pacer: Pacer | undefined;
  rewriter: Rewriter | undefined;
  haste: Haste = 'none';
  /** By slot, before its node's scale: the left, top, right and bottom of its quad, and its texels to a unit along x and y. */
  private areas = new Float64Array(0);
  /** By slot, its colour before any modulation. */
  colors = new Int32Array(0);

  // Of the primitive being written.
  private item!: QuadPrimitive;
  private count = 0;
  private lastSlot = NO_SLOT;
  private anyDrawable = false;
  private repaged = false;

  constructor(
    readonly store: QuadStore,
    readonly transforms: TransformTable,
    private readonly poses: PoseTable,
    readonly keys: BatchKeys,
    private readonly textures: TextureCache,
    readonly painted: PaintedPictures,
    private readonly counters: Counters,
  ) {}

  /** Gives a primitive a pose if it is placed by one, and takes that away if not. With `rebased`, its origin has moved. */
  place(item: QuadPrimitive, rebased: boolean): void {
    const { poses } = this;
    const { node, instance, ownsTransform, transform } = item;
    if (ownsTransform) return this.releasePose(item);
    if (item.pose === NO_POSE) item.pose = poses.allocate(instance.handle, transform);
    else if (!rebased && poses.hasDepthOf(node, item.pose)) return;
    poses.write(node, item.pose);
  }

  release(item: QuadPrimitive): void {
    this.store.releaseChain(item.firstSlot);
    this.pacer?.forget(item);
    this.releasePose(item);
  }

  /** Rewrites all of a primitive's records, or without `emits` takes them away. Returns whether that changes its batch. */
  write(item: QuadPrimitive, emits: boolean): boolean {
    const { quad, store, pacer } = this;
    const { node, quadCount, layers, classes } = item;
    item.color = item.paint.color;
    item.modulation = item.instance.space.modulation;
    item.refused = this.repaged = false;
    this.item = item;
    this.count = 0;
    this.lastSlot = NO_SLOT;
    this.anyDrawable = false;
    this.footprint.of(item.instance);
    quad.color = rgbOf(item.paint.color);
    quad.opacity = 1;
    quad.aligns = quad.silhouette = false;
    quad.maxReduction = Infinity;
    quad.antialiasMargin = 0;
    quad.setMaterial(null);
    item.style = null;
    const { paintings } = this.painted;
    this.haste = pacer?.hasteFor(item) ?? 'none';
    item.rasterization = emits ? item.emitQuads(this) : undefined;

    store.releaseChain(this.followingSlot);
    if (this.count === 0) item.firstSlot = NO_SLOT;
    else store.next[this.lastSlot] = NO_SLOT;
    item.quadCount = this.count;
    pacer?.note(item, this.painted.paintings - paintings);
    item.layers = this.anyDrawable ? Math.min(this.count, node.overlap) : 0;
    return this.repaged || item.quadCount !== quadCount || item.layers !== layers || item.classes !== classes;
  }

  /** Rewrites only the colour, opacity and scale of a primitive of one upright quad. */
  repaint(item: QuadPrimitive): void {
    const { areas, store } = this;
    const { firstSlot: slot, node } = item;
    const { scale, scaleX, scaleY } = node.values;
    const at = store.records.edit(slot);
    const { data } = store.records;
    data[at] = data[at + 8] = areas[slot * AREA_SIZE]! * (scale * scaleX);
    data[at + 1] = data[at + 5] = areas[slot * AREA_SIZE + 1]! * (scale * scaleY);
    data[at + 4] = data[at + 12] = areas[slot * AREA_SIZE + 2]! * (scale * scaleX);
    data[at + 9] = data[at + 13] = areas[slot * AREA_SIZE + 3]! * (scale * scaleY);
    this.writeColor(item, slot, at, rgbOf(item.paint.color));
    data[at + record.OPACITY] = item.opacity * node.ownOpacity;
    store.summarize(slot);
    this.noteDensity(item.transform, slot, scale * scaleX, scale * scaleY);
    this.counters.quadsRepainted++;
  }

  add(): void {
    const { item, quad, store } = this;
    const { node, paint } = item;
    const { silhouette } = quad;
    const alpha = item.alpha || silhouette;
    const slot = this.takeSlot();
    if (slot === NO_SLOT) return;

    let flags =
      (alpha ? record.ALPHA : 0) |
      (BLEND_MODES[paint.blend].adds ? record.ADDS : 0) |
      (item.cover ? record.COVERS : 0) |
      (quad.aligns ? record.ALIGNS : 0);
    let region = null;
    if (quad.bitmap) {
      const filter = filterOf(quad.bitmap, item.transform.viewport.pixelArt);
      region = this.textures.acquire(quad.bitmap, alpha && !quad.material?.raw, null);
      flags |=
        record.TEXTURED | (filter === 'nearest' ? record.NEAREST : 0) | (quad.isAveraged(filter) ? record.AVERAGED : 0);
    }
    if (store.setRegion(slot, region)) this.repaged = true;
    item.page = region && region.page;
    this.anyDrawable ||= !region || region.width > 0;

    const at = store.records.edit(slot);
    const { data } = store.records;
    this.writeCorners(slot, at, region, (flags & record.AVERAGED) !== 0);
    data[at + record.TRANSFORM] = item.transform.index;
    data[at + record.POSE] = item.pose;
    data[at + record.FLAGS] = flags;
    this.colors = withRoom(this.colors, slot + 1);
    this.writeColor(item, slot, at, quad.color | (silhouette ? SILHOUETTE : 0));
    data[at + record.OPACITY] = quad.opacity * item.opacity * (item.ownsTransform ? 1 : node.ownOpacity);
    data[at + record.CUT] = silhouette ? 0 : Math.max(alpha ? 0 : -1, (paint.alphaTest ?? -1) + CUT_MARGIN);
    data[at + record.PLACEMENT] = item.placement;
    data[at + record.PAGE] = region ? region.page.id : 0;
    this.writeMaterial(slot, at);
    if (store.details?.write(slot, quad, node)) this.repaged = true;
    store.summarize(slot);
    this.counters.quadsWritten++;
  }

  writeColor({ paint, modulation }: QuadPrimitive, slot: number, at: number, own: number): void {
    const { data } = this.store.records;
    let color = (this.colors[slot] = own) & ~SILHOUETTE;
    let flash = clamp01(paint.flash);
    let flashColor = rgbOf(paint.flashColor);
    if (modulation) ({ color, flash, flashColor } = modulation.after({ color, flash, flashColor }));
    data[at + record.COLOR] = color;
    data[at + record.FLASH] = own & SILHOUETTE ? 1 : flash;
    data[at + record.FLASH_COLOR] = own & SILHOUETTE ? color : flashColor;
  }

  private releasePose(item: QuadPrimitive): void {
    if (item.pose !== NO_POSE) this.poses.release(item.instance.handle, item.pose);
    item.pose = NO_POSE;
  }

  /** The slot that the primitive already has for its next quad, if any. */
  private get followingSlot(): number {
    return this.count === 0 ? this.item.firstSlot : this.store.next[this.lastSlot]!;
  }

  private takeSlot(): number {
    const { item, store } = this;
    let slot = this.followingSlot;
    if (slot === NO_SLOT) {
      const { scene, element } = item.node;
      if (store.records.size * record.TEXELS >= scene.textureLimit * ROW_TEXELS) {
        scene.reportOnce(`<${element}> is past the ${store.records.size} quads that this GPU can hold. Use a <Swarm>.`);
        item.refused = this.count === 0;
        return NO_SLOT;
      }
      slot = store.allocate();
      if (this.count === 0) item.firstSlot = slot;
      else store.next[this.lastSlot] = slot;
    }
    this.count++;
    return (this.lastSlot = slot);
  }

  private writeCorners(slot: number, at: number, region: AtlasRegion | null, averaged: boolean): void {
    const { corners, texelBounds, maxReduction, antialiasMargin, material } = this.quad;
    const { ownsTransform, cover, node, transform } = this.item;
    const { values } = node;
    const { data } = this.store.records;
    // A pose has no scale, so a quad that is placed by one carries its node's scale in its corners.
    const scaled = !ownsTransform && !cover;
    const scaleX = scaled ? values.scale * values.scaleX : 1;
    const scaleY = scaled ? values.scale * values.scaleY : 1;
    const originX = ownsTransform && !cover ? transform.origin.x : 0;
    const originY = ownsTransform && !cover ? transform.origin.y : 0;
    const u = region ? region.x : 0;
    const v = region ? region.y : 0;
    const texels = material?.ownUv ? 0 : 1;
    for (let i = 0; i < 16; i += 4) {
      data[at + i] = corners[i]! * scaleX - originX;
      data[at + i + 1] = corners[i + 1]! * scaleY - originY;
      data[at + i + 2] = corners[i + 2]! + u * texels;
      data[at + i + 3] = corners[i + 3]! + v * texels;
    }
    data[at + record.TEXEL_BOUNDS] = texelBounds[0]! + u + 0.5;
    data[at + record.TEXEL_BOUNDS + 1] = texelBounds[1]! + v + 0.5;
    data[at + record.TEXEL_BOUNDS + 2] = texelBounds[2]! + u - 0.5;
    data[at + record.TEXEL_BOUNDS + 3] = texelBounds[3]! + v - 0.5;
    this.store.margins[slot] = antialiasMargin * Math.min(Math.abs(scaleX), Math.abs(scaleY));
    const areas = (this.areas = withRoom(this.areas, (slot + 1) * AREA_SIZE));
    areas[slot * AREA_SIZE] = corners[0]!;
    areas[slot * AREA_SIZE + 1] = corners[1]!;
    areas[slot * AREA_SIZE + 2] = corners[12]!;
    areas[slot * AREA_SIZE + 3] = corners[13]!;
    if (averaged && maxReduction < Infinity) this.textures.noteReduction(maxReduction);
    areas[slot * AREA_SIZE + 4] = averaged ? this.quad.texelsPerUnit(0) : 0;
    areas[slot * AREA_SIZE + 5] = averaged ? this.quad.texelsPerUnit(1) : 0;
    this.noteDensity(maxReduction === Infinity ? transform : null, slot, scaleX, scaleY);
  }

  /** Keeps track of the densest picture in each transform, which tells how far pictures are reduced without a visit to each. */
  private noteDensity(transform: ViewTransform | null, slot: number, scaleX: number, scaleY: number): void {
    const { areas } = this;
    const density = Math.max(
      areas[slot * AREA_SIZE + 4]! / Math.abs(scaleX),
      areas[slot * AREA_SIZE + 5]! / Math.abs(scaleY),
    );
    this.store.densities[slot] = density;
    if (!transform || !(density > transform.texelsPerUnit && density < Infinity)) return;
    transform.texelsPerUnit = density;
    this.textures.noteReduction(density * unitsPerPixelOf(transform));
  }

  writeStyle(item: QuadPrimitive, style: readonly number[]): void {
    item.style = style;
    item.styleTexel = this.store.params.write(item.firstSlot, STYLE, style, style.length);
  }

  private writeMaterial(slot: number, at: number): void {
    const { quad, item, store } = this;
    const { material, style } = quad;
    if (style && style !== item.style) this.writeStyle(item, style);
    if (style) quad.params[0] = item.styleTexel;
    store.setMaterial(slot, material);
    store.records.data[at + record.PARAMS] = material ? store.params.write(slot, OWN, quad.params, quad.paramCount) : 0;
    item.classes |= store.classes[slot]!;
  }
}
