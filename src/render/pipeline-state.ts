import { OVER, type BlendState } from '../frame/blend-modes.js';
import type { CameraUniforms, DrawCommand, DrawState, Fog, StencilMode } from '../frame/commands.js';
import { NONE, type Mutable } from '../frame/frame.js';
import type { Box } from '../math/box.js';
import type { ShaderVariant } from '../scene/shader.js';
import type { RenderTarget } from './render-target.js';

const NO_PAGES: readonly number[] = [];

/** The state of the next draw. Whoever encodes sets it, and the encoder copies it into commands. */
export class PipelineState implements DrawState {
  blend = OVER;
  blendConstant = 0;
  mixesWith = NONE;
  depthTest = false;
  depthWrite = false;
  stencil: StencilMode = 'ignore';
  cropped = false;
  camera: CameraUniforms | null = null;
  fog: Fog | undefined = undefined;
  /** As in `QuadsCommand`. */
  placed = false;
  placement = NONE;
  /** The device pixels of the canvas that the capture around the draw takes back, if there is one. */
  clipRect: Box | null = null;

  // For quads alone.
  pages: readonly number[] = NO_PAGES;
  shader: ShaderVariant | undefined = undefined;
  classes = 0;
  source: RenderTarget | null = null;
  backdrop = NONE;
  mask: RenderTarget | null = null;

  /** Returns to the defaults, for a draw into `target`. */
  reset(target: RenderTarget, blend: BlendState): this {
    this.blend = blend;
    this.blendConstant = 0;
    this.depthTest = this.depthWrite = this.cropped = false;
    this.stencil = 'ignore';
    this.camera = this.clipRect = this.source = this.mask = null;
    this.placed = target.isScratch;
    this.placement = this.backdrop = this.mixesWith = NONE;
    this.shader = this.fog = undefined;
    this.pages = NO_PAGES;
    this.classes = 0;
    return this;
  }
}

/** The fields of every `ScissoredCommand`, for a new one. */
export const newScissor = () => ({ scissored: false, scissor: { left: 0, top: 0, right: 0, bottom: 0 } });

/** The fields of every `DrawCommand`, for a new one. */
export const newDrawCommand = (): Mutable<DrawCommand> => ({
  ...newScissor(),
  blend: OVER,
  blendConstant: 0,
  mixesWith: NONE,
  depthTest: false,
  depthWrite: false,
  stencil: 'ignore',
  cropped: false,
  camera: null,
  fog: undefined,
});
