const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
const COMPONENTS = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Float32Array: 5126 };

/** Stands in a glTF's JSON where the index of an accessor goes. `rows` has an array, or a number, for each item. */
export const data = (rows, Type = Float32Array, more = {}) => ({ rows, Type, more });

/** The JSON and the bytes of a file. Unless it says otherwise, its scene is the nodes that have no parent. */
export function pack(description) {
  const accessors = [];
  const bufferViews = [];
  const bytes = [];
  function view(rows, Type) {
    const own = new Uint8Array(Type.from(rows.flat()).buffer);
    bufferViews.push({ buffer: 0, byteOffset: bytes.length, byteLength: own.length });
    bytes.push(...own, ...new Uint8Array(-own.length & 3));
    return bufferViews.length - 1;
  }
  function accessor({ rows, Type, more: { sparse, ...more } }) {
    const type = TYPES[rows[0].length ?? 1];
    const own = {
      bufferView: view(rows, Type),
      componentType: COMPONENTS[Type.name],
      count: rows.length,
      type,
      ...more,
    };
    if (sparse) {
      own.sparse = {
        count: Object.keys(sparse).length,
        indices: { bufferView: view(Object.keys(sparse), Uint16Array), componentType: 5123 },
        values: { bufferView: view(Object.values(sparse), Type) },
      };
    }
    return accessors.push(own) - 1;
  }
  const json = JSON.parse(JSON.stringify(description, (_, value) => (value?.rows ? accessor(value) : value)));
  const children = json.nodes.flatMap((node) => node.children ?? []);
  const scenes = [{ nodes: [...json.nodes.keys()].filter((index) => !children.includes(index)) }];
  const buffers = [{ byteLength: bytes.length }];
  return { json: { asset: { version: '2.0' }, scenes, ...json, accessors, bufferViews, buffers }, bytes };
}

export function glb({ json, bytes }) {
  const text = JSON.stringify(json);
  const padded = text.padEnd(Math.ceil(text.length / 4) * 4);
  const head = Uint32Array.of(0x46546c67, 2, 28 + padded.length + bytes.length, padded.length, 0x4e4f534a);
  return new Blob([head, padded, Uint32Array.of(bytes.length, 0x004e4942), Uint8Array.from(bytes)]);
}

export const urlOf = (...parts) => URL.createObjectURL(new Blob(parts));
export const modelUrl = (description) => urlOf(glb(pack(description)));

/** A primitive that faces the viewer, with y up. Its corners: top left, bottom left, top right, bottom right. */
export const square = ({ half = 2, x = 0, z = 0, ...attributes } = {}, more = {}) => ({
  attributes: {
    POSITION: data([
      [x - half, half, z],
      [x - half, -half, z],
      [x + half, half, z],
      [x + half, -half, z],
    ]),
    ...attributes,
  },
  indices: data([0, 1, 2, 2, 1, 3], Uint16Array),
  ...more,
});

export const four = (row, Type, more) => data([row, row, row, row], Type, more);

/** A file of one node. */
export const single = (primitives, more = {}) => ({ nodes: [{ mesh: 0 }], meshes: [{ primitives }], ...more });

export const clip = (name, node, path, times, values, interpolation) => ({
  name,
  channels: [{ sampler: 0, target: { node, path } }],
  samplers: [{ input: data(times), output: data(values), interpolation }],
});

export const tinted = (baseColorFactor, more) => ({
  pbrMetallicRoughness: { baseColorFactor, metallicFactor: 0 },
  ...more,
});
