import { textureLoader } from '../assets/load-texture.js';
import type { Texture } from '../assets/texture.js';
import type { SceneNode } from '../scene/node.js';
import { Source } from './source.js';

export interface NormalMapProps {
  /**
   * A URL or a texture with the layout of the picture, or of the sheet that it is cut from, with green up. It bends the light
   * that falls on what is `lit`.
   * @default its atlas's
   */
  normalMap?: string | Texture | undefined;
}

/** Call on a mounted node, first and after each change of its `normalMap`. */
export function followNormalMap(
  node: SceneNode & { readonly values: NormalMapProps; normals?: Source<Texture> },
): void {
  const { normalMap } = node.values;
  if (normalMap) node.normals ??= new Source(node, textureLoader, false, { colorSpaceConversion: 'none' });
  node.normals?.follow(normalMap);
}
