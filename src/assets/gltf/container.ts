import type { GLTF, JSONDocument } from '@gltf-transform/core';
import { isRecord, show } from '../../validate/rules.js';
import { reasonOf, type Library } from '../library.js';
import { resolveUrl } from '../url.js';

/** The name under which glTF-Transform looks for the binary chunk of a GLB. */
export const BINARY_CHUNK = '@glb.bin';

const MAGIC = 0x46546c67;
const BINARY = 0x004e4942;

/** The JSON of a `.glb` or `.gltf` file, with the bytes of every buffer that it names. Images wait until they are needed. */
export async function openContainer(library: Library, url: string, file: Blob): Promise<JSONDocument> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const view = new DataView(bytes.buffer);
  const resources: JSONDocument['resources'] = {};
  let text = bytes;
  if (bytes.length >= 4 && view.getUint32(0, true) === MAGIC) {
    const need = (length: number) => {
      if (length > bytes.length) throw new Error(`it is cut short: it needs ${length} bytes, and has ${bytes.length}`);
      return length;
    };
    need(20);
    if (view.getUint32(4, true) !== 2) throw new Error(`it is glTF version ${view.getUint32(4, true)}, and not 2`);
    const end = need(20 + view.getUint32(12, true));
    text = bytes.subarray(20, end);
    if (end + 8 <= bytes.length && view.getUint32(end + 4, true) === BINARY) {
      resources[BINARY_CHUNK] = bytes.subarray(end + 8, need(end + 8 + view.getUint32(end, true)));
    }
  }
  const json = parse(new TextDecoder().decode(text));

  renameMeshopt(json);

  // The parser wants bytes for each image.
  for (const { uri } of json.images ?? []) if (uri) resources[uri] = new Uint8Array(0);
  const paths = new Set(json.buffers?.flatMap(({ uri }) => uri || []));
  await Promise.all(
    [...paths].map(async (path) => {
      resources[path] = new Uint8Array(await (await fetchResource(library, url, path, 'buffer')).arrayBuffer());
    }),
  );
  return { json, resources };
}

/** A file that the model at `url` names. */
export async function fetchResource(library: Library, url: string, path: string, what: string): Promise<Blob> {
  try {
    return await library.file(resolveUrl(library.locationOf(url), path));
  } catch (cause) {
    throw new Error(`its ${what} ${show(path)} is missing: ${reasonOf(cause)}`, { cause });
  }
}

/** The parser knows meshopt only by its older name. The fields are the same, and the decoder reads both formats. */
function renameMeshopt(json: GLTF.IGLTF): void {
  const [newer, older] = ['KHR_meshopt_compression', 'EXT_meshopt_compression'];
  for (const names of [json.extensionsUsed, json.extensionsRequired]) {
    if (names?.includes(newer)) names[names.indexOf(newer)] = older;
  }
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])]) {
    if (extensions?.[newer]) extensions[older] = extensions[newer];
  }
}

function parse(text: string): GLTF.IGLTF {
  let json: unknown;
  try {
    // Some exporters pad the JSON with zeros, and not with spaces.
    json = JSON.parse(text.replaceAll('\0', ''));
  } catch (cause) {
    throw new Error(`it is not glTF, or is cut short (${reasonOf(cause)})`, { cause });
  }
  if (!isRecord(json) || !isRecord(json.asset)) throw new Error('it is JSON, but not glTF');
  const version = String(json.asset.version);
  if (!/^2(\.|$)/.test(version)) throw new Error(`it is glTF version ${version}, and not 2`);
  // Later minor versions promise to be readable as this one.
  json.asset.version = '2.0';
  return json as unknown as GLTF.IGLTF;
}
