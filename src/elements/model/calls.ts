import type { Bitmap } from '../../assets/bitmap.js';
import { mappingOf } from '../../assets/frames.js';
import type { ModelData, Surface } from '../../assets/model.js';
import { BONE_SIZE, type Pose } from '../../assets/pose.js';
import type { Texture } from '../../assets/texture.js';
import { type FloatStream, INSTANCE, type Instances } from '../../features/mesh/instances.js';
import type { Mesh, MeshCall } from '../../features/mesh/mesh.js';
import type { PaintValues } from '../../scene/primitives.js';
import { programFor } from './shader.js';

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
  uv: [0, 0],
  emissiveUv: [0, 0],
  transmissionUv: [0, 0],
  tint: [1, 1, 1, 1],
  bones: [0],
  weights: [1, 0, 0, 0],
  morph: [0, 0, 0],
};

/** By model, then by the texture that replaces its own, then by how it is painted. Copies must get the same calls. */
const callCache = /* @__PURE__ */ new WeakMap<ModelData, WeakMap<object, ModelCalls[]>>();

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
  if (!callCache.has(model)) callCache.set(model, new WeakMap());
  const byTexture = callCache.get(model)!;
  if (!byTexture.has(texture ?? model)) byTexture.set(texture ?? model, []);
  const variant =
    +alpha |
    (paint.alpha === undefined ? 6 : +paint.alpha << 1) |
    (+(paint.alphaTest !== undefined) << 3) |
    (+shines(model, paint) << 4);
  const { calls, pictures } = (byTexture.get(texture ?? model)![variant] ??= createCalls(model, texture, paint, alpha));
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
  const createCall = ({ material, attributes, indices, primitive, morphs }: Surface): MeshCall => {
    const map = texture?.bitmap ?? material.map;
    const { emissiveMap, alphaTest } = material;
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
      }),
      attributes: { ...BLANK_ATTRIBUTES, ...attributes },
      uniforms: {
        baseColor: material.color,
        surface: [material.metalness, material.roughness, +material.unlit, +blended],
        emissive: [...(material.unlit ? [0, 0, 0] : material.emissive), alphaTest ?? -1],
        ...(transmission && { transmission: transmission.factor }),
        ...(morphs && { morphs }),
        ...frame,
      },
      pictures: {
        ...(map && { map: pictures.push({ bitmap: map, premultiplied: blended }) - 1 }),
        ...(emissiveMap && { emissiveMap: pictures.push({ bitmap: emissiveMap, premultiplied: false }) - 1 }),
        ...(transmission?.map && {
          transmissionMap: pictures.push({ bitmap: transmission.map, premultiplied: false }) - 1,
        }),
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
