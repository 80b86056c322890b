import type { Document, JSONDocument } from '@gltf-transform/core';
import { EXTENSIONS, Logger, WebIO } from '#vendor/gltf-transform';
import { reasonOf, type Library } from '../library.js';
import { ModelAsset } from '../model.js';
import { Pose } from '../pose.js';
import { checkCounts } from './check.js';
import { readClips } from './clips.js';
import { openContainer } from './container.js';
import { expose } from './exposure.js';
import { readMaterials } from './materials.js';
import { Parts } from './parts.js';
import { readSurfaces } from './surfaces.js';

export async function readModel(library: Library, url: string, file: Blob): Promise<ModelAsset> {
  try {
    const container = await openContainer(library, url, file);
    checkCounts(container);
    const root = (await parse(container)).getRoot();
    const parts = new Parts(root);
    // The parser makes a texture of each image, in order.
    const paths = new Map(root.listTextures().map((texture, i) => [texture, container.json.images?.[i]?.uri]));
    const materials = await readMaterials(library, url, parts.listMaterials(), paths);
    const surfaces = readSurfaces(parts, materials);
    const { skeleton } = parts;
    const rest = new Pose(skeleton).tighten(surfaces);
    const data = { surfaces, skeleton, rest, lights: expose(parts.readLights(), surfaces, rest), flipsY: true };
    return new ModelAsset(data, readClips(root.listAnimations(), parts));
  } catch (cause) {
    // These come of an index that points at nothing, or a field of the wrong type.
    if (cause instanceof TypeError || cause instanceof RangeError) {
      throw new Error(`it is not valid glTF (${reasonOf(cause)})`, { cause });
    }
    throw cause;
  }
}

let draco: Promise<unknown> | undefined;

async function parse(container: JSONDocument): Promise<Document> {
  const { json } = container;
  const required = json.extensionsRequired ?? [];
  const lacking = required.filter((name) => !EXTENSIONS.some((known) => known.EXTENSION_NAME === name));
  if (lacking.length > 0) throw new Error(`it requires the extension ${lacking.join(' and ')}, which is not supported`);
  const used = (json.extensionsUsed = [...(json.extensionsUsed ?? []), ...required]);

  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  if (used.includes('KHR_draco_mesh_compression')) {
    const { createDracoDecoder } = await import('#vendor/draco');
    io.registerDependencies({ 'draco3d.decoder': await (draco ??= createDracoDecoder()) });
  }
  if (used.includes('EXT_meshopt_compression')) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  return io.readJSON(container);
}
