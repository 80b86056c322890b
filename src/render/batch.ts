import type { BlendState, Pass } from '../frame/blend-modes.js';
import type { Fog } from '../frame/commands.js';
import type { Box } from '../math/box.js';
import type { CameraMatrices } from '../scene/camera-matrices.js';
import type { ShaderVariant } from '../scene/shader.js';
import type { GroupItem } from './items.js';
import type { CustomPrimitive, Primitive } from './primitive.js';

/** All that primitives must have in common to share a draw, beside room for their pages. */
export interface Pipeline {
  /** The `primitiveType` of their nodes. */
  readonly type: string;
  readonly shader: ShaderVariant | undefined;
  readonly blend: BlendState;
  readonly depthTest: boolean;
  readonly depthWrite: boolean;
  /** The camera that they need: `null` is the canvas's own space, and `undefined` is no need of one. */
  readonly camera: CameraMatrices | null | undefined;
  readonly fog: Fog | undefined;
}

export const samePipeline = (a: Pipeline, b: Pipeline): boolean =>
  a.type === b.type &&
  a.shader === b.shader &&
  a.blend === b.blend &&
  a.depthTest === b.depthTest &&
  a.depthWrite === b.depthWrite &&
  a.camera === b.camera &&
  a.fog === b.fog;

/** Primitives that follow each other in the order and share their state. A batch of quads takes one draw. */
export class Batch {
  /** How many primitives it has. */
  size = 0;
  /** How many times they may cover one pixel, solid ones aside. */
  layers = 0;
  /** Whether all of them blend `normal`, and whether the first would fade as its picture does. */
  normalOnly = true;
  fadesLinearly = false;

  /** How many quads it has, from `first` on in the index buffer. */
  count = 0;
  /** The ids of the textures that they read. */
  readonly pages: number[] = [];
  /** The bits of each `ShaderClass` that they may have. */
  classes = 0;
  /** Its one primitive, if that has `backdropFilters`. */
  backdrop: Primitive | undefined = undefined;
  /** Its primitives, unless they are quads. */
  readonly customs: CustomPrimitive[] = [];

  /** Kept by `BatchBounds`: the device pixels that it may touch, and the frame in which that was found. */
  pixels: Box | null = null;
  measuredIn = -1;

  constructor(
    readonly pipeline: Pipeline,
    /** That of its first primitive. */
    readonly pass: Pass,
    /** That of the capture that it is directly in, or 0. */
    readonly placement: number,
    public first: number,
  ) {}
}

/** The batches of one item of a capture. */
export class BatchGroup {
  readonly entries: Entry[] = [];
  /** For a mask, its shape. */
  maskSource: BatchGroup | null = null;

  constructor(
    readonly item: GroupItem,
    /** Its record in the table of placements. */
    readonly placement: number,
  ) {}
}

export const CLEAR_DEPTH = 'clear-depth';

/** One step in drawing a view. */
export type Entry = Batch | BatchGroup | typeof CLEAR_DEPTH;
