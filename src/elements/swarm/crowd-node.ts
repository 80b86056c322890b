import type { Animation } from '../../assets/atlas.js';
import type { Texture } from '../../assets/texture.js';
import { MESHES } from '../../features/mesh/mesh.js';
import * as Dirty from '../../scene/dirty.js';
import { handler, optional, type ValuesOf } from '../../scene/prop.js';
import { commonProps } from '../common.js';
import { type PaintProps, paintProps } from '../paint.js';
import { anAnchor, type Anchor } from '../quad-node.js';
import { shaderProp } from '../shader/rule.js';
import type { Shader } from '../shader/shader.js';
import { aPicture, someTextures, type SourceProps } from '../source.js';
import { TexturedNode } from '../textured-node.js';

/** The props that `Swarm` and `Particles` share. */
export interface CrowdProps extends PaintProps, SourceProps<Texture> {
  /** A URL or a texture. With none, each is a white 32 x 32. */
  src?: string | Texture | undefined;
  /** Any list of textures, in place of `src`. */
  frames?: Animation | undefined;
  /**
   * The point of each picture that sits at its position: 0 is the top left, and 1 the bottom right.
   * @default each frame's pivot, or 0.5
   */
  anchor?: Anchor | undefined;
  /** Works out the pixels of each in place of its picture: the result of calling a function from `createShader`. */
  shader?: Shader | undefined;
}

export const crowdProps = () => ({
  ...commonProps(),
  ...paintProps(),
  src: optional(aPicture, Dirty.Geometry),
  frames: optional(someTextures, Dirty.Geometry),
  anchor: optional(anAnchor, Dirty.Geometry),
  shader: shaderProp(Dirty.Paint),
  onLoad: handler<[Texture]>(),
  onError: handler<[Error]>(),
});

type CrowdValues = Omit<ValuesOf<ReturnType<typeof crowdProps>>, 'alpha'>;

export abstract class CrowdNode<Values extends CrowdValues> extends TexturedNode<Values> {
  override get primitiveType(): string {
    return MESHES;
  }

  override get ownsTransform(): boolean {
    return true;
  }

  /** Its members turn, and not it. */
  override get turning(): undefined {
    return undefined;
  }

  protected get textures(): readonly (Texture | null)[] {
    const { src, frames } = this.values;
    const { asset } = this.source;
    return frames ?? (asset ? [asset] : src === undefined ? [null] : []);
  }
}
