import { filterOf } from '../../assets/bitmap.js';
import { texelAt } from '../../assets/frames.js';
import { frameOf } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import { project, unproject } from '../../math/matrix.js';
import { type Instance, REBASED } from '../../render/instance.js';
import { CustomPrimitive } from '../../render/primitive.js';
import type { RenderContext } from '../../render/primitive-type.js';
import type { AtlasRegion } from '../../render/texture-page.js';
import * as Dirty from '../../scene/dirty.js';
import type { PickRay } from '../../scene/pick-ray.js';
import { type NormalMapping, normalsOf } from '../lights/normal-maps.js';
import { mapAlphaAt } from '../mesh/map-alpha.js';
import type { Triangles, TriangleSource } from './source.js';

/** Triangles may fold over each other, and are counted as this many layers deep. */
const LAYERS = 4;
const NOTHING = /* @__PURE__ */ new Box();

export class TrianglesPrimitive extends CustomPrimitive {
  declare readonly node: TriangleSource;
  triangles: Triangles | null = null;
  /** The regions of its texture and of its normal map, if it has those. */
  picture: AtlasRegion | undefined;
  normals: (NormalMapping & { readonly region: AtlasRegion }) | undefined;
  /** Rises whenever its vertices may have changed. */
  version = 0;

  constructor(
    instance: Instance,
    private readonly context: RenderContext,
  ) {
    super(instance);
  }

  override get hitByShape(): boolean {
    return false;
  }

  get pictures(): AtlasRegion[] {
    return [this.picture, this.normals?.region].filter((region) => region !== undefined);
  }

  get nearest(): boolean {
    return filterOf(this.picture?.bitmap, this.transform.viewport.pixelArt) === 'nearest';
  }

  describe(dirty: number): boolean {
    if (dirty & REBASED) this.version++;
    if (!(dirty & (Dirty.Geometry | Dirty.Paint))) return false;
    const { node, layers, context } = this;
    const { paint } = node;
    const alpha = paint.alpha ?? true;
    if (dirty & Dirty.Geometry) {
      const triangles = (this.triangles = node.valid ? node.triangles : null);
      const region = triangles?.texture && context.textures.acquire(triangles.texture.bitmap, alpha, null);
      const mapping =
        triangles && normalsOf(triangles.texture?.bitmap ?? null, triangles.texture?.frame, node.normals?.asset);
      const normals = mapping
        ? { ...mapping, region: context.textures.acquire(mapping.bitmap, false, null) }
        : undefined;
      this.release();
      this.picture = region ?? undefined;
      this.normals = normals;
      this.layers = triangles && triangles.indices.length > 0 && region?.width !== 0 ? LAYERS : 0;
      this.version++;
    }
    const depthTest = paint.blend === 'normal' && !alpha;
    return (
      this.setPaint(context.keys, paint, alpha, depthTest, true, !!this.triangles?.colors) || this.layers !== layers
    );
  }

  release(): void {
    if (this.picture) this.picture.users--;
    if (this.normals) this.normals.region.users--;
    this.picture = this.normals = undefined;
  }

  override contentBounds(): Box {
    return this.triangles?.bounds ?? NOTHING;
  }

  raycast(ray: PickRay): void {
    const { matrix } = this.transform;
    const { x, y } = unproject(matrix, ray.x, ray.y);
    if (!this.triangles?.bounds.contains(x, y)) return;
    const { positions, uvs, colors, fullColor, indices, texture } = this.triangles;
    const { z } = project(matrix, x, y);
    const cross = (from: number, to: number) =>
      (positions[from * 2]! - x) * (positions[to * 2 + 1]! - y) -
      (positions[from * 2 + 1]! - y) * (positions[to * 2]! - x);
    for (let i = 0; i < indices.length; i += 3) {
      // prettier-ignore
      const a = indices[i]!, b = indices[i + 1]!, c = indices[i + 2]!, p = cross(b, c), q = cross(c, a), r = cross(a, b), sum = p + q + r;
      if (!(p / sum >= 0 && q / sum >= 0 && r / sum >= 0)) continue;
      const mix = (values: ArrayLike<number>, size: number, at: number) =>
        (values[a * size + at]! * p + values[b * size + at]! * q + values[c * size + at]! * r) / sum;
      const map = texture && texture.bitmap;
      const texel = texture && texelAt(frameOf(texture), mix(uvs, 2, 0), mix(uvs, 2, 1));
      const alpha = (colors ? mix(colors, 4, 3) / fullColor : 1) * Number(!texture?.frame || !!texel);
      const [u, v] = texel ? [texel.x / map!.width, texel.y / map!.height] : [mix(uvs, 2, 0), mix(uvs, 2, 1)];
      ray.face({ z, readAlpha: () => alpha * mapAlphaAt(map, u, v), alphaTest: undefined });
    }
  }
}
