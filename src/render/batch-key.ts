import type { Blend } from '../frame/blend-modes.js';
import type { ShaderVariant } from '../scene/shader.js';

/** All that sorting and batching need to know of how a primitive is painted. Equal keys are one object. */
export interface BatchKey {
  /** The `primitiveType` of its node. */
  readonly type: string;
  readonly blend: Blend;
  /** Whether it is in the solid pass when all that it inherits is opaque. */
  readonly solid: boolean;
  readonly depthTest: boolean;
  /** Left undefined, it follows the pass. */
  readonly depthWrite: boolean | undefined;
  /** Whether its shader needs the camera and its lights. */
  readonly needsCamera: boolean;
  readonly shader: ShaderVariant | undefined;
}

const sameKey = (a: BatchKey, b: BatchKey) =>
  a.type === b.type &&
  a.blend === b.blend &&
  a.solid === b.solid &&
  a.depthTest === b.depthTest &&
  a.depthWrite === b.depthWrite &&
  a.needsCamera === b.needsCamera &&
  a.shader === b.shader;

export class BatchKeys {
  private readonly plain: BatchKey[] = [];
  private readonly byShader = new WeakMap<ShaderVariant, BatchKey[]>();

  /** The one key that equals `wanted`, which is not kept. */
  intern(wanted: BatchKey): BatchKey {
    const { shader } = wanted;
    if (shader && !this.byShader.has(shader)) this.byShader.set(shader, []);
    const known = shader ? this.byShader.get(shader)! : this.plain;
    for (let i = 0; i < known.length; i++) if (sameKey(known[i]!, wanted)) return known[i]!;
    const key = { ...wanted };
    known.push(key);
    return key;
  }
}
