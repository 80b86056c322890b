import { Box } from '../math/box.js';
import type { Call, Instances, Program } from '../scene/mesh.js';
import type { Viewport } from '../scene/scene.js';
import type { ShaderVariant } from '../scene/shader.js';
import type { ShadingCode } from '../scene/shading.js';
import type { Table } from '../scene/table.js';
import type { Atlas, Copy, Page } from './atlas.js';
import type { DrawingStep } from './drawings.js';
import type { EffectStep } from './effects.js';
import type { Indices } from './indices.js';
import type { Lighting } from './lighting.js';
import type { List } from './pool.js';

// A frame as plain data: all that a back end needs, and no node.

export { INSTANCE } from '../scene/mesh.js';
export { DISCARDED, SHADING_IDS } from '../scene/shading.js';
export { MOST_TEXELS, SPRITE_TEXELS, writeUniforms, type ShaderCode } from '../scene/shader.js';
export { BLOCK_BITS, RECORDS_PER_ROW } from '../scene/table.js';
export type { Call, Program, ShaderVariant, ShadingCode, Table, Viewport };

/**
 * How a draw meets the colour `d` that is there, given its premultiplied output `s` with alpha `a`.
 * `over` is `d (1 - a) + s`, `subtract` is `d - s`, and `multiply` is `d (1 - a + s)`. `mix` is `d mix + s`, in
 * alpha too, and `erase` is `d (1 - a)`. `depth` leaves the colour alone.
 */
export type Mode = 'over' | 'subtract' | 'multiply' | 'mix' | 'erase' | 'depth';

/** For `QuadsStep.capture`. From 0 up, it is a backdrop of the step's own sheet. */
export const NO_CAPTURE = -2;
export const NEXT_SHEET = -1;

abstract class StepBase {
  /** The target: 0 is the canvas, and the rest hold packed translucents, nested ever deeper. */
  sheet = 0;
  /** The device pixels of the target that it is confined to, top row first. Empty for all of them. */
  readonly area = new Box();
}

export class ClearStep extends StepBase {
  readonly kind = 'clear';
  /** The canvas is cleared to its background, and a sheet to transparent black. */
  color = false;
  depth = false;
  stencil = false;
}

/** A draw may `mark` the pixels that it keeps in the stencil buffer, or `avoid` those that are marked. */
export type Stencil = 'ignore' | 'mark' | 'avoid';

export abstract class DrawStep extends StepBase {
  /** In quads of the index buffer, or in instances. */
  first = 0;
  count = 0;
  mode: Mode = 'over';
  mix = 0;
  depthTest = false;
  depthWrite = false;
  stencil: Stencil = 'ignore';
  /** Whether something reaches past the rectangle of its placement. */
  cropped = false;
  /** Unlit quads have none. */
  lighting: Lighting | null = null;
}

export class MeshStep extends DrawStep {
  readonly kind = 'mesh';
  calls: readonly Call[] = [];
  copies: readonly Copy[] = [];
  mirrored = false;
}

export class QuadsStep extends DrawStep {
  readonly kind = 'quads';
  /** The user's own, which all the quads have. */
  shader: ShaderVariant | undefined = undefined;
  page: Page | null = null;
  /** A bit for the id of each shading among the quads. */
  shadings = 0;
  capture = NO_CAPTURE;
  /** Whether some quad has a placement that matters. */
  placed = false;

  /** The placement for all the quads, or -1 for each one's own. */
  placement = -1;
  /** Whether more quads may join it. */
  shared = false;
  /** Set until `first` counts from the start of the index buffer, and not from its sheet's part. */
  passing = false;
}

/** Copies `area` of the sheet to the same place in one of its backdrops. */
export class CopyStep extends StepBase {
  readonly kind = 'copy';
  backdrop = 0;
}

/** The sheet is complete, and is about to be read. */
export class ResolveStep extends StepBase {
  readonly kind = 'resolve';
}

export type Step = ClearStep | QuadsStep | MeshStep | EffectStep | DrawingStep | CopyStep | ResolveStep;

/** What a frame needs of one target. */
export interface SheetNeeds {
  /** In device pixels. 0 for a sheet that this frame does not use. */
  readonly width: number;
  readonly height: number;
  readonly depth: boolean;
}

export interface Frame {
  /** While this stays the same, so do the viewport, the background, the steps and the indices. */
  readonly revision: number;
  readonly viewport: Viewport;
  /** Premultiplied, in 0..1. */
  readonly background: readonly [number, number, number, number];
  readonly steps: List<Step>;
  readonly sheets: readonly SheetNeeds[];
  readonly atlas: Atlas;
  readonly indices: Indices;
  readonly hot: Table;
  readonly cold: Table;
  readonly details: Table;
  /** By id. */
  readonly shadings: readonly ShadingCode[];
  readonly spaces: Table;
  readonly placements: Table;
  /** There are none until a scene has had a mesh. */
  readonly instances: Instances | undefined;
}
