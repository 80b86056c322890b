import type { JSONDocument } from '@gltf-transform/core';
import { show } from '../../validate/rules.js';
import { BINARY_CHUNK } from './container.js';

/** The most bytes that a file's numbers may take once they are unpacked. */
const LARGEST_DATA = 2 ** 30;
/** Accessors with no bytes of their own, which are sparse or compressed, may take this many times the file's. */
const LARGEST_GROWTH = 1024;

const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

interface Stretch {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

const isCount = (value: unknown) => Number.isSafeInteger(value) && (value as number) >= 0;

/** Refuses a file whose counts exceed its bytes. The parser would believe them, and allocate. */
export function checkCounts({ json, resources }: JSONDocument): void {
  const { buffers = [], bufferViews = [], accessors = [] } = json;
  const fileBytes = Object.values(resources).reduce((sum, bytes) => sum + bytes.length, 0);
  let total = 0;
  let unbacked = 0;

  function claim(what: string, bytes: number, backed: boolean): void {
    total += bytes;
    if (!backed) unbacked += bytes;
    if (unbacked > 2 ** 24 + fileBytes * LARGEST_GROWTH) {
      throw new Error(`${what} claims ${bytes} bytes, which a file of ${fileBytes} cannot hold`);
    }
    if (total > LARGEST_DATA) throw new Error(`its numbers take more than the limit of ${LARGEST_DATA} bytes`);
  }

  function checkStretch(what: string, { buffer, byteOffset = 0, byteLength }: Stretch): void {
    const bytes = buffers[buffer] && resources[buffers[buffer].uri ?? BINARY_CHUNK];
    if (!bytes) throw new Error(`${what} is in buffer ${show(buffer)}, which is missing`);
    if (!isCount(byteOffset) || !isCount(byteLength) || byteOffset + byteLength > bytes.length) {
      const name = show(buffers[buffer]!.uri ?? buffer);
      throw new Error(
        `buffer ${name} is cut short: it has ${bytes.length} bytes, and ${what} ends at ${byteOffset + byteLength}`,
      );
    }
  }

  const lengths = bufferViews.map((view, index) => {
    const packed = view.extensions?.EXT_meshopt_compression as
      (Stretch & { count: number; byteStride: number }) | undefined;
    checkStretch(`view ${index}`, packed ?? view);
    if (!packed) return view.byteLength;
    if (!isCount(packed.count * packed.byteStride)) throw new Error(`view ${index} has no valid count`);
    claim(`view ${index}`, packed.count * packed.byteStride, false);
    return packed.count * packed.byteStride;
  });

  function checkFits(what: string, place: { bufferView?: number; byteOffset?: number }, count: number, size: number) {
    if (!isCount(count) || !size) throw new Error(`${what} has no valid count or type`);
    const { bufferView, byteOffset = 0 } = place;
    if (bufferView !== undefined) {
      const stride = bufferViews[bufferView]?.byteStride ?? size;
      const length = lengths[bufferView] ?? 0;
      if (!isCount(byteOffset) || !(stride >= size) || byteOffset + (count - 1) * stride + size > length) {
        throw new Error(`${what} counts ${count} items of ${size} bytes, but its view has only ${length} bytes`);
      }
    }
    claim(what, count * size, bufferView !== undefined);
  }

  for (const [index, accessor] of accessors.entries()) {
    const { count, componentType, type, sparse } = accessor;
    const size = COMPONENT_BYTES[componentType]! * COMPONENTS[type]!;
    checkFits(`accessor ${index}`, accessor, count, size);
    if (!sparse) continue;
    // The parser takes what these leave out from the accessor itself.
    sparse.indices.byteOffset ??= 0;
    sparse.values.byteOffset ??= 0;
    checkFits(`sparse accessor ${index}`, sparse.indices, sparse.count, COMPONENT_BYTES[sparse.indices.componentType]!);
    checkFits(`sparse accessor ${index}`, sparse.values, sparse.count, size);
  }
}
