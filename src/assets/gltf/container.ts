import type { GLTF, JSONDocument } from '@gltf-transform/core';
import { reasonOf, type Library } from '../library.js';
import { isRecord, show } from '../rules.js';
import { resolveUrl } from '../url.js';

/** The name under which glTF-Transform looks for the binary chunk of a GLB. */
export const BINARY_CHUNK = '@glb.bin';

const MAGIC = 0x46546c67;
const BINARY = 0x004e4942;

/** The JSON of a `.glb` or `.gltf` file, with the bytes of every buffer and image that it names. */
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

  const named = [
    ...(json.buffers ?? []).map((entry) => ({ entry, what: 'buffer' })),
    ...(json.images ?? []).map((entry) => ({ entry, what: 'image' })),
  ];
  const paths = new Map(named.flatMap(({ entry: { uri }, what }) => (uri ? [[uri, what]] : [])));
  await Promise.all(
    [...paths].map(async ([path, what]) => {
      try {
        resources[path] = new Uint8Array(await (await library.file(resolveUrl(url, path))).arrayBuffer());
      } catch (cause) {
        throw new Error(`its ${what} ${show(path)} is missing: ${reasonOf(cause)}`, { cause });
      }
    }),
  );
  return { json, resources };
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
