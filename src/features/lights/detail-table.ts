import { plainFrame } from '../../assets/texture.js';
import { NONE } from '../../frame/frame.js';
import { DETAIL_TEXELS } from '../../frame/lights.js';
import * as record from '../../frame/quad-record.js';
import { DataTexture } from '../../render/data-texture.js';
import type { FrameBuilder } from '../../render/frame-builder.js';
import type { QuadDetails } from '../../render/quad-store.js';
import type { AtlasRegion } from '../../render/texture-page.js';
import type { QuadSource } from '../../scene/primitives.js';
import type { Quad } from '../../scene/quad.js';
import { type NormalMapping, normalsOf, writeNormals } from './normal-maps.js';

const CORNER = { x: 0, y: 0 };

/** The owner of the walls that a node casts, whose own pixels those do not shade. A map's floor is shaded by its own walls. */
export const ownerOf = (node: Pick<QuadSource, 'handle' | 'showsSheets'>): number =>
  node.showsSheets ? 0 : node.handle + 1;

/** The details of the quads that have a normal map, or that cast shadows. */
export class DetailTable implements QuadDetails {
  private table: DataTexture | undefined;
  /** By slot. */
  private readonly regions: (AtlasRegion | undefined)[] = [];
  private regionCount = 0;
  private epoch = -1;

  constructor(private readonly builder: FrameBuilder) {}

  get id(): number {
    return this.table?.id ?? NONE;
  }

  get hasNormals(): boolean {
    return this.regionCount > 0;
  }

  normalsOf(slot: number): AtlasRegion | undefined {
    return this.regionCount > 0 && this.regions[slot]?.width ? this.regions[slot] : undefined;
  }

  write(slot: number, quad: Quad, node: QuadSource): boolean {
    const given = node.normals?.asset;
    const casts = !!node.values.castShadow;
    if (!given && !casts && !quad.bitmap?.normals && this.regionCount === 0) return false;
    const before = this.normalsOf(slot);
    const normals = !quad.silhouette && (given ?? quad.bitmap?.normals) ? this.mappingOf(slot, quad, node) : undefined;
    // One that has no pixels yet is held too, so that the canvas hears when they come.
    this.hold(slot, normals && this.builder.textures.acquire(normals.bitmap, false, null));
    const region = this.normalsOf(slot);
    if (region || casts) {
      const { quads, frame } = this.builder;
      const table = (this.table ??= new DataTexture(frame.createId(), DETAIL_TEXELS));
      table.reserve(slot + 1);
      const at = table.edit(slot);
      if (region) writeNormals(table.data, at, normals!, quads.regions[slot] ?? CORNER, region);
      else table.data.fill(0, at, at + table.stride);
      table.data[at + 3]! += casts ? ownerOf(node) * 4 : 0;
      quads.records.data[slot * quads.records.stride + record.FLAGS]! |= record.DETAILED;
    }
    return region?.page !== before?.page;
  }

  release(slot: number): void {
    if (this.regionCount > 0) this.hold(slot, undefined);
  }

  flush(): void {
    const { textures, frame } = this.builder;
    if (this.epoch !== textures.epoch) this.table?.markAll();
    this.epoch = textures.epoch;
    this.table?.flush(frame);
  }

  private hold(slot: number, region: AtlasRegion | undefined): void {
    const { regions } = this;
    const old = regions[slot];
    if (old) old.users--;
    this.regionCount += Number(!!region) - Number(!!old);
    while (regions.length < slot) regions.push(undefined);
    regions[slot] = region;
  }

  /** A plain white quad reads no texel, so its own x and y can be its u and v. */
  private mappingOf(slot: number, { bitmap, frame, corners: c }: Quad, node: QuadSource): NormalMapping | undefined {
    if (bitmap) return normalsOf(bitmap, frame, node.normals?.asset, node.showsSheets);
    const { data, stride } = this.builder.quads.records;
    for (let i = 0; i < 16; i += 4) data.set(c.subarray(i, i + 2), slot * stride + i + 2);
    return normalsOf(null, plainFrame(c[0]!, c[1]!, c[12]! - c[0]!, c[13]! - c[1]!), node.normals?.asset);
  }
}
