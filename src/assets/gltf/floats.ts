import type { Accessor } from '@gltf-transform/core';

/** What stands for 1 in a normalised accessor of each component type. */
const ONE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

/** The values of an accessor, however they are quantised. */
export function floatsOf(accessor: Accessor): Float32Array {
  const array = accessor.getArray() as ArrayLike<number>;
  const floats = array instanceof Float32Array ? array : new Float32Array(array);
  const one = accessor.getNormalized() && ONE[accessor.getComponentType()];
  return one ? floats.map((value) => Math.max(value / one, -1)) : floats;
}
