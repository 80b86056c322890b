import type { NumberArray } from '../../assets/gpu-array.js';
import type { DrawCommand, ShaderBinding } from '../../frame/commands.js';
import type { ResourceId } from '../../frame/frame.js';
import type { MeshCall, MeshProgram } from './mesh.js';

/** Stands in a `PlainCall` for an array on the GPU. */
export interface ArrayRef {
  readonly array: number;
}

/** A `MeshCall` as plain data. */
export interface PlainCall extends Pick<MeshCall, 'primitive' | 'pictures' | 'count' | 'doubleSided' | 'cuts'> {
  readonly program: ResourceId<MeshProgram>;
  readonly attributes: Readonly<Record<string, ArrayRef | readonly number[]>>;
  readonly uniforms: Readonly<Record<string, ArrayRef | number | readonly number[]>>;
  readonly indices: number;
  /** The first index that is drawn. By default, 0. */
  readonly first?: number;
}

/** Makes each of its calls, for a stretch of the frame's instances. If it has a shader, their programs have `USER_CODE` in them. */
export interface MeshCommand extends DrawCommand, ShaderBinding {
  readonly kind: 'mesh';
  readonly calls: readonly PlainCall[];
  /** Those that the calls' `pictures` index. */
  readonly textures: readonly number[];
  readonly mirrored: boolean;
  readonly firstInstance: number;
  readonly instanceCount: number;
  /** The arrays of `Instances`. A `single` program has `record` in their place. */
  readonly records: number;
  readonly extras: number;
  /** The instance's record, then the record of its placement, and last its matrix onto the canvas. */
  readonly record: Float32Array | null;
}

export type ArrayUsage = 'vertices' | 'indices' | 'texture';

/** Makes or rewrites an array on the GPU. See `GpuArray` for its fields. */
export interface ArrayUpload {
  readonly kind: 'array';
  readonly array: number;
  readonly usage: ArrayUsage;
  readonly data: NumberArray;
  readonly size: number;
  readonly length: number;
}

export interface ArrayRelease {
  readonly kind: 'release-array';
  readonly array: number;
}
