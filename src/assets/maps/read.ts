import type { Sampling } from '../bitmap.js';
import type { Library } from '../library.js';
import { MapFile, readDocument } from './files.js';
import { readLdtk } from './ldtk.js';
import type { MapData } from './tile-map.js';
import { readTiled } from './tiled/map.js';

// The readers and their libraries are a chunk of their own, which loads with the first map.

export async function readMap(
  library: Library,
  url: string,
  sampling: Sampling,
  level: string | number | undefined,
): Promise<MapData> {
  const fields = await readDocument(library, url);
  const file = new MapFile(library, url, sampling);
  if (fields.defs) return readLdtk(fields, file, level ?? 0);
  if (fields.layerInstances)
    throw new Error("it is one level of an LDtk project. Load the project's file, with the option level");
  if (level !== undefined) throw new Error('it is not an LDtk project, so it has no levels');
  return readTiled(fields, file);
}
