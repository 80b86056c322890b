import type { Bitmap } from '../../assets/bitmap.js';
import { mappingOf } from '../../assets/frames.js';
import type { ModelData, Surface } from '../../assets/model.js';
import { BONE_SIZE, type Pose } from '../../assets/pose.js';
import type { Texture } from '../../assets/texture.js';
import { type FloatStream, INSTANCE, type Instances } from '../../features/mesh/instances.js';
import type { Mesh, MeshCall } from '../../features/mesh/mesh.js';
import type { PaintValues } from '../../scene/primitives.js';
import { BARE, programFor } from './shader.js';

type ModelPaint = PaintValues & { readonly lights?: boolean };

interface ModelCalls {
  readonly calls: readonly MeshCall[];
  readonly pictures: readonly { bitmap: Bitmap; premultiplied: boolean }[];
}

/** A blended model is counted as this many soft layers deep. */
const LAYERS = 4;
const NO_CALLS: readonly MeshCall[] = [];
const BLANK_ATTRIBUTES = {
  normal: [0, 0, 0],
  tangent: [0, 0, 0, 0],
  uv: [0, 0],
  reliefUv: [0, 0],
  shadeUv: [0, 0],
  tint: [1, 1, 1, 1],
  bones: [0],
  weights: [1, 0, 0, 0],
  morph: [0, 0, 0],
};

/** By model, then by the texture that replaces its own, then by how it is painted. Copies must get the same calls. */
const callCache = /* @__PURE__ */ new WeakMap<ModelData, WeakMap<object, ModelCalls[]>>();

/** The same for shadow maps, by the alpha that they are cut at. */
const depthCache = /* @__PURE__ */ new WeakMap<ModelData, WeakMap<object, Map<string, ModelCalls>>>();

function cacheOf<T>(
  all: WeakMap<ModelData, WeakMap<object, T>>,
  model: ModelData,
  texture: Texture | undefined,
  create: () => T,
): T {
  if (!all.has(model)) all.set(model, new WeakMap());
  const byTexture = all.get(model)!;
  if (!byTexture.has(texture ?? model)) byTexture.set(texture ?? model, create());
  return byTexture.get(texture ?? model)!;
}

/** Makes `mesh` the surfaces of a model whose alpha counts, or the rest. */
export function describeModel(
  mesh: Mesh,
  model: ModelData | undefined,
  texture: Texture | undefined,
  paint: ModelPaint,
  alpha: boolean,
  fades = false,
): void {
  mesh.paintWith(paint, alpha, true, fades);
  mesh.calls = NO_CALLS;
  mesh.layers = 0;
  if (!model || !mesh.node.valid) return;
  const variant =
    +alpha |
    (paint.alpha === undefined ? 6 : +paint.alpha << 1) |
    (+(paint.alphaTest !== undefined) << 3) |
    (+shines(model, paint) << 4);
  const { calls, pictures } = (cacheOf(callCache, model, texture, () => [])[variant] ??= createCalls(
    model,
    texture,
    paint,
    alpha,
  ));
  const taken = pictures.map(({ bitmap, premultiplied }) => mesh.take(bitmap, premultiplied, true));
  if (calls.length === 0 || taken.some(({ width }) => width === 0)) return;
  mesh.calls = calls;
  mesh.layers = LAYERS;
}

/** Unless it says otherwise, light falls on a model that is blended normally. */
export const isLit = ({ lit, blend }: PaintValues): boolean => lit ?? blend === 'normal';

const shines = (model: ModelData, paint: ModelPaint) => !!paint.lights && model.lights.length > 0;

function createCalls(model: ModelData, texture: Texture | undefined, paint: ModelPaint, alpha: boolean): ModelCalls {
  const pictures: ModelCalls['pictures'][number][] = [];
  const take = (maps: Record<string, Bitmap | null | undefined>) =>
    Object.fromEntries(
      Object.entries(maps).flatMap(([name, bitmap]) =>
        bitmap ? [[name, pictures.push({ bitmap, premultiplied: false }) - 1]] : [],
      ),
    );
  const createCall = ({ material, attributes, indices, primitive, morphs }: Surface): MeshCall => {
    const map = texture?.bitmap ?? material.map;
    const { emissiveMap, normalMap, metalRoughMap, occlusionMap, alphaTest } = material;
    const transmission = alpha ? material.transmission : null;
    const blended = transmission ? (paint.alpha ?? transmission.blended) : alpha;
    const frame = texture?.frame && mappingOf(texture.frame);
    return {
      program: programFor({
        SKIN: !!attributes.weights,
        MORPH: !!morphs,
        MAP: !!map,
        FRAME: !!frame,
        EMISSIVE_MAP: !!emissiveMap,
        TRANSMISSION: !!transmission,
        TRANSMISSION_MAP: !!transmission?.map,
        OWN_LIGHTS: shines(model, paint),
        SHINY: material.metalness > 0 || material.roughness < 1 || !!metalRoughMap,
        METAL_ROUGH_MAP: !!metalRoughMap,
        NORMAL_MAP: !!normalMap,
        TANGENTS: !!attributes.tangent,
        OCCLUSION_MAP: !!occlusionMap,
        DEPTH: false,
      }),
      attributes: { ...BLANK_ATTRIBUTES, ...attributes },
      uniforms: {
        baseColor: material.color,
        surface: [material.metalness, material.roughness, +material.unlit, +blended],
        emissive: [...(material.unlit ? [0, 0, 0] : material.emissive), alphaTest ?? -1],
        strengths: [material.normalScale, material.occlusion],
        ...(transmission && { transmission: transmission.factor }),
        ...(morphs && { morphs }),
        ...frame,
      },
      pictures: {
        ...(map && { map: pictures.push({ bitmap: map, premultiplied: blended }) - 1 }),
        ...take({ emissiveMap, transmissionMap: transmission?.map, normalMap, metalRoughMap, occlusionMap }),
      },
      indices,
      primitive,
      count: indices.length,
      doubleSided: material.doubleSided,
      cuts: alpha || (paint.alphaTest ?? alphaTest) !== undefined,
    };
  };
  const wanted = model.surfaces.filter(
    ({ material, indices }) => indices.length > 0 && (paint.alpha ?? material.alpha) === alpha,
  );
  return { calls: wanted.map(createCall), pictures };
}

/** What is blended casts where it is more than half opaque, and glass does not. */
export function depthCallsOf(
  model: ModelData,
  texture: Texture | undefined,
  { alpha, alphaTest }: PaintValues,
): ModelCalls {
  const known = cacheOf(depthCache, model, texture, () => new Map<string, ModelCalls>());
  const key = `${alpha} ${alphaTest}`;
  if (known.has(key)) return known.get(key)!;
  const pictures: ModelCalls['pictures'][number][] = [];
  const casting = model.surfaces.filter(
    ({ material, primitive, indices }) => primitive === 'triangles' && indices.length > 0 && !material.transmission,
  );
  const calls = casting.map(({ material, attributes, indices, morphs }): MeshCall => {
    const blended = alpha ?? material.alpha;
    const cut = alphaTest ?? material.alphaTest ?? (blended ? 0.5 : -1);
    const map = cut >= 0 && (texture?.bitmap ?? material.map);
    const frame = map && texture?.frame && mappingOf(texture.frame);
    return {
      program: programFor({
        ...BARE,
        SKIN: !!attributes.weights,
        MORPH: !!morphs,
        MAP: !!map,
        FRAME: !!frame,
        DEPTH: true,
      }),
      attributes: { ...BLANK_ATTRIBUTES, ...attributes },
      uniforms: { baseColor: material.color, emissive: [0, 0, 0, cut], ...(morphs && { morphs }), ...frame },
      pictures: map ? { map: pictures.push({ bitmap: map, premultiplied: blended }) - 1 } : {},
      indices,
      primitive: 'triangles',
      count: indices.length,
      doubleSided: true,
      cuts: cut >= 0,
    };
  });
  return known.set(key, { calls, pictures }).get(key)!;
}

const written = /* @__PURE__ */ new WeakMap<Pose, { extras: FloatStream; version: number; texel: number }>();

/** Points the record at `at` to a pose, which is written once a frame however many copies hold it. */
export function writePose(pose: Pose, { extras, records }: Instances, at: number): void {
  let place = written.get(pose);
  if (!place) written.set(pose, (place = { extras, version: -1, texel: 0 }));
  if (place.extras !== extras || place.version !== extras.version) {
    place.extras = extras;
    const from = extras.append(pose.palette.length);
    extras.data.set(pose.palette, from);

    place.version = extras.version;
    place.texel = from / 4;
  }
  records.data[at + INSTANCE.own] = place.texel;
  records.data[at + INSTANCE.own + 1] = place.texel + (pose.skeleton.bones.length * BONE_SIZE) / 4;
}
