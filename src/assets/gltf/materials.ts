import type { Material as Source, Texture, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, PBRSpecularGlossiness, Transmission } from '@gltf-transform/extensions';
import { show } from '../../validate/rules.js';
import { Bitmap, type Sampling, type TextureSource, type Wrap } from '../bitmap.js';
import { reasonOf, type Library } from '../library.js';
import type { SurfaceMaterial } from '../model.js';
import { fetchResource } from './container.js';

/** A material, and how its textures lie on a mesh. */
export interface Mapped {
  readonly material: SurfaceMaterial;
  readonly uvs: Partial<Record<'uv' | 'reliefUv' | 'shadeUv', readonly [TextureInfo | null, TextureInfo | null]>>;
}

const NEAREST = 9728;
const LINEAR = 9729;
const WRAPS: Record<number, Wrap> = { 33071: 'clamp', 33648: 'mirror', 10497: 'repeat' };
/** glTF keeps a pixel whose alpha equals the cutoff, where `alphaTest` drops it. */
const BELOW_CUTOFF = 1e-3;

/** Loads only the images that are drawn. `paths` has the URI of each that is not in a buffer. */
export async function readMaterials(
  library: Library,
  url: string,
  sources: Source[],
  paths: ReadonlyMap<Texture, string | undefined>,
): Promise<Map<Source, Mapped>> {
  const images = new Map<Texture, { decoded: Promise<TextureSource>; bitmaps: Map<string, Bitmap> }>();

  async function decode(texture: Texture, name: string): Promise<TextureSource> {
    const path = paths.get(texture);
    const file = path ? await fetchResource(library, url, path, 'image') : new Blob([texture.getImage()!]);
    return library.decoder.image(file).catch((cause: unknown) => {
      throw new Error(`its ${name} cannot be read: ${reasonOf(cause)}`, { cause });
    });
  }

  async function bitmapOf(texture: Texture | null, info: TextureInfo | null): Promise<Bitmap | null> {
    if (!texture || !info) return null;
    const name = `image ${show(texture.getURI() || texture.getName() || images.size)}`;
    if (!images.has(texture)) images.set(texture, { decoded: decode(texture, name), bitmaps: new Map() });
    const { decoded, bitmaps } = images.get(texture)!;
    const source = await decoded;
    const sampling = samplingOf(info);
    const key = JSON.stringify(sampling);
    if (!bitmaps.has(key)) bitmaps.set(key, new Bitmap(source, sampling, `The ${name} of ${url}`));
    return bitmaps.get(key)!;
  }

  async function read(source: Source): Promise<[Source, Mapped]> {
    const older = source.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
    const uv = older ? older.getDiffuseTextureInfo() : source.getBaseColorTextureInfo();
    const emissiveUv = source.getEmissiveTextureInfo();
    const strength =
      source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
    const unlit = !!source.getExtension('KHR_materials_unlit');
    const emissive = source.getEmissiveFactor().map((channel) => channel * strength);
    const blended = source.getAlphaMode() === 'BLEND';
    const glass = unlit ? null : source.getExtension<Transmission>('KHR_materials_transmission');
    // Metal lets no light through. Where a texture says what is metal, the factor is only the most that it can be.
    const metal = source.getMetallicRoughnessTexture() ? 0 : source.getMetallicFactor();
    const factor = Math.min((glass?.getTransmissionFactor() ?? 0) * (1 - metal), 1);
    const transmissionUv = factor > 0 ? glass!.getTransmissionTextureInfo() : null;
    const [normalUv, occlusionUv] = unlit
      ? [null, null]
      : [source.getNormalTextureInfo(), source.getOcclusionTextureInfo()];
    const metalRoughUv = unlit || older ? null : source.getMetallicRoughnessTextureInfo();
    const [map, emissiveMap, transmissionMap, normalMap, occlusionMap, metalRoughMap] = await Promise.all([
      bitmapOf(older ? older.getDiffuseTexture() : source.getBaseColorTexture(), uv),
      !unlit && emissive.some(Boolean) ? bitmapOf(source.getEmissiveTexture(), emissiveUv) : null,
      glass && bitmapOf(glass.getTransmissionTexture(), transmissionUv),
      bitmapOf(source.getNormalTexture(), normalUv),
      bitmapOf(source.getOcclusionTexture(), occlusionUv),
      bitmapOf(source.getMetallicRoughnessTexture(), metalRoughUv),
    ]);
    const material: SurfaceMaterial = {
      map,
      emissiveMap,
      color: older?.getDiffuseFactor() ?? source.getBaseColorFactor(),
      emissive,
      metalness: older ? 0 : source.getMetallicFactor(),
      roughness: older ? 1 : source.getRoughnessFactor(),
      metalRoughMap,
      normalMap,
      normalScale: source.getNormalScale(),
      occlusionMap,
      occlusion: source.getOcclusionStrength(),
      unlit,
      doubleSided: source.getDoubleSided(),
      alpha: blended || factor > 0,
      transmission: factor > 0 ? { factor, map: transmissionMap, blended } : null,
      alphaTest: source.getAlphaMode() === 'MASK' ? source.getAlphaCutoff() - BELOW_CUTOFF : undefined,
    };
    const uvs = {
      uv: [uv, emissiveUv],
      reliefUv: [normalUv, metalRoughUv],
      shadeUv: [occlusionUv, transmissionUv],
    } as const;
    return [source, { material, uvs }];
  }

  return new Map(await Promise.all(sources.map(read)));
}

function samplingOf(info: TextureInfo): Sampling {
  const magnify = info.getMagFilter();
  const minify = info.getMinFilter();
  return {
    filter: magnify === NEAREST ? 'nearest' : magnify === LINEAR ? 'linear' : undefined,
    mipmaps: minify !== NEAREST && minify !== LINEAR,
    wrap: WRAPS[info.getWrapS()],
    wrapY: WRAPS[info.getWrapT()],
    // glTF says to ignore an image's own colour space.
    colorSpaceConversion: 'none',
  };
}
