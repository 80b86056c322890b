import type { Matrix } from '../math/matrix.js';
import type { BlendState } from './blend-modes.js';
import type { FragmentInput } from './fragment.js';
import type { PixelRect, ResourceId, Rgba } from './frame.js';

// The drawing commands of the core.

export interface ScissoredCommand {
  /** Whether it is confined to `scissor`. */
  readonly scissored: boolean;
  readonly scissor: PixelRect;
}

export interface ClearCommand extends ScissoredCommand {
  readonly kind: 'clear';
  readonly color: Rgba | null;
  readonly depth: boolean;
  readonly stencil: boolean;
}

/** A draw may `mark` the pixels that it keeps in the stencil buffer, or `avoid` those that are marked. */
export type StencilMode = 'ignore' | 'mark' | 'avoid';

/** GLSL that defines `lightAt()`, and for quads `bent()`. */
export interface LightingCode {
  /** Tells it from all others. */
  readonly variant: number;
  readonly glsl: string;
  /** Adds to the two shaders of lit quads. */
  extendQuads?(vertex: string, fragment: string): [vertex: string, fragment: string];
}

/** What shaders need of an app's lights, beside `CameraUniforms.lights`. */
export interface Lamps {
  readonly code: ResourceId<LightingCode>;
  /** The table of lamps, that of quads' details, and the target that holds the shadow maps. Any may be `NONE`. */
  readonly table: number;
  readonly details: number;
  readonly shadowMaps: number;
}

/** It is mixed into each pixel of a draw, by that pixel's depth. */
export interface Fog {
  /** A `main()` that calls `unfogged()`, and reads `values` as the matrix `fog`. */
  readonly glsl: string;
  readonly values: Readonly<Matrix>;
}

/** The world under one camera, as shaders need it. */
export interface CameraUniforms {
  /** The point of the world that its positions are relative to. */
  readonly origin: { readonly x: number; readonly y: number };
  /** From those onto the canvas, and back. */
  readonly projection: Readonly<Matrix>;
  readonly inverse: Readonly<Matrix>;
  /** As `lights.ts` lays them out. */
  lights: Float32Array;
  /** An app with no lights has none, and only daylight. */
  lamps: Lamps | undefined;
}

/** The fixed-function state of a draw. */
export interface DrawState {
  readonly blend: BlendState;
  /** The `constant alpha` of `blend`. */
  readonly blendConstant: number;
  /** For a blend with a `mix`, the backdrop of the pass's target that holds what is under the draw. */
  readonly mixesWith: number;
  readonly depthTest: boolean;
  readonly depthWrite: boolean;
  readonly stencil: StencilMode;
  /** Whether something reaches past the rectangle of its placement, so that each pixel must be tested against that. */
  readonly cropped: boolean;
  /** Unlit quads have none. */
  readonly camera: CameraUniforms | null;
  readonly fog: Fog | undefined;
}

export interface DrawCommand extends DrawState, ScissoredCommand {}

/** The code of a material, and the id that quads have for it. */
export interface MaterialCode {
  readonly id: number;
  readonly glsl: string;
  /** GLSL that it calls, and that others may call too. */
  readonly includes: readonly string[];
  /** The same for the CPU. One that picking never meets leaves this to its feature's `CpuFeature`. */
  readonly sample: ((fragment: FragmentInput) => Rgba) | undefined;
}

/** The GLSL of a user's shader, and what it is given. */
export interface ShaderCode {
  readonly source: string;
  /** `texel` is where the value starts among the numbers, four to a texel, or a sampler's index among the textures. */
  readonly uniforms: readonly { readonly name: string; readonly type: UniformType; readonly texel: number }[];
  readonly readsBackdrop: boolean;
  readonly readsBounds: boolean;
}

export type UniformType = 'float' | 'bool' | 'vec2' | 'vec3' | 'vec4' | 'mat3' | 'mat4' | 'sampler2D';

/** A user's shader as one draw has it. */
export interface ShaderBinding {
  readonly shader: ResourceId<ShaderCode>;
  /** The texture of each sampler, or `NONE` while its picture has not come. */
  readonly samplers: readonly number[];
}

/** How many textures one draw of quads may read. WebGL2 promises 16 samplers, and a user's shader may take 8. */
export const pageLimit = (shaded: boolean): number => (shaded ? 4 : 12);

/** Draws a stretch of the index buffer. Quads with a user's shader are `shaded-quads`, and the rest have no `shader`. */
export interface QuadsCommand extends DrawCommand, ShaderBinding {
  readonly kind: 'quads' | 'shaded-quads';
  /** In quads. */
  readonly first: number;
  readonly count: number;
  /** The textures that their pictures are on: at most `pageLimit`. */
  readonly textures: readonly number[];
  /** Whether some may be drawn small enough to be averaged. */
  readonly averages: boolean;
  /** All that the quads may use, of which some may be variants with one id. Equal lists are one object. */
  readonly materials: ResourceId<readonly MaterialCode[]>;
  /** The target that `CAPTURED` quads show: its picture, or else one of its backdrops. */
  readonly source: number;
  readonly backdrop: number;
  /** The target that holds a mask's shape. */
  readonly mask: number;
  /** Whether some quad has a placement that matters. */
  readonly placed: boolean;
  /** The placement of all the quads, or `NONE` for each one's own. */
  readonly placement: number;
}

/** Copies `scissor` of the target to the same place in one of its backdrops. */
export interface CopyCommand extends ScissoredCommand {
  readonly kind: 'copy';
  readonly backdrop: number;
}

/** The target is complete. A canvas is then shown, and any other can be read. */
export interface ResolveCommand {
  readonly kind: 'resolve';
}
