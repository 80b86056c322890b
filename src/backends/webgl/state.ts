import type { DrawConfig, Framebuffer2D, Regl, Texture2D } from 'regl';
import { OVER, type BlendState } from '../../frame/blend-modes.js';
import type { Fog, StencilMode } from '../../frame/commands.js';
import type { PixelRect } from '../../frame/frame.js';

interface Surface {
  readonly framebuffer: Framebuffer2D | null;
  readonly width: number;
  readonly height: number;
  readonly samples?: number;
  /** If it has this, no draw reaches further. */
  readonly damage?: PixelRect | null;
}

const stencilOf = (enable: boolean, mask: number, cmp: 'always' | 'notequal') => ({
  enable,
  mask,
  func: { cmp, ref: 1, mask: 1 },
});

const STENCILS: Record<StencilMode, ReturnType<typeof stencilOf>> = {
  ignore: /* @__PURE__ */ stencilOf(false, 0xff, 'always'),
  mark: /* @__PURE__ */ stencilOf(true, 0xff, 'always'),
  avoid: /* @__PURE__ */ stencilOf(true, 0, 'notequal'),
};

const ANYWHERE: PixelRect = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

const ALL_CHANNELS = [true, true, true, true];
const NO_CHANNELS = [false, false, false, false];

/** The fixed-function state of a draw, as the props of a regl scope. One instance is reused for every draw. */
export class GlState {
  framebuffer: Framebuffer2D | null = null;
  readonly viewport = { x: 0, y: 0, width: 0, height: 0 };
  scissored = false;
  readonly scissor = { x: 0, y: 0, width: 0, height: 0 };
  func = OVER.func;
  equation = OVER.equation;
  readonly blendColor = [0, 0, 0, 0];
  colorMask = ALL_CHANNELS;
  depth = false;
  depthFunc: 'lequal' | 'always' = 'always';
  depthMask = false;
  stencil = STENCILS.ignore;
  /** For a blend that reads the backdrop: its formula, and the copy that it reads. */
  mix: BlendState['mix'] = undefined;
  backdrop: Texture2D | null = null;
  fog: Fog | undefined = undefined;
  culls = false;
  frontFace: 'cw' | 'ccw' = 'ccw';
  /** The target's size in pixels. */
  readonly targetSize = [0, 0];

  /** Call first. It also turns fog and the culling of faces off. */
  setTarget({ framebuffer, width, height, samples, damage }: Surface, area: PixelRect | null): void {
    this.fog = undefined;
    this.culls = false;
    this.frontFace = 'ccw';
    this.framebuffer = framebuffer;
    this.targetSize[0] = this.viewport.width = width;
    this.targetSize[1] = this.viewport.height = height;
    this.scissored = !!(area ?? damage);
    if (!this.scissored) return;
    const { scissor } = this;
    const [a, b] = [area ?? ANYWHERE, damage ?? ANYWHERE];
    // Some drivers cut the samples of the pixels at a scissor's edge, so those lie outside what is resolved.
    const spare = samples ? 1 : 0;
    scissor.x = Math.max(a.left, b.left - spare);
    scissor.y = height - Math.min(a.bottom, b.bottom + spare);
    scissor.width = Math.max(Math.min(a.right, b.right + spare) - scissor.x, 0);
    scissor.height = Math.max(height - Math.max(a.top, b.top - spare) - scissor.y, 0);
  }

  setBlend({ func, equation, writesColor, mix }: BlendState, constant = 0): void {
    this.mix = mix;
    this.func = func;
    this.equation = equation;
    this.blendColor[3] = constant;
    this.colorMask = writesColor ? ALL_CHANNELS : NO_CHANNELS;
  }

  setDepth(test: boolean, write: boolean, stencil: StencilMode = 'ignore'): void {
    // GL writes no depth with its test off, so writing alone is a test that always passes.
    this.depth = test || write;
    this.depthFunc = test ? 'lequal' : 'always';
    this.depthMask = write;
    this.stencil = STENCILS[stencil];
  }
}

/**
 * A scope that takes the target and all fixed-function state from a `GlState`. In a scope regl makes only the calls
 * that change something, where a command that had the state itself would set all of it for each draw.
 */
export function stateConfig(regl: Regl): DrawConfig {
  const prop = (path: keyof GlState | `stencil.${string}`) => regl.prop(path as never) as never;
  return {
    framebuffer: prop('framebuffer'),
    viewport: prop('viewport'),
    scissor: { enable: prop('scissored'), box: prop('scissor') },
    blend: { enable: true, func: prop('func'), equation: prop('equation'), color: prop('blendColor') },
    colorMask: prop('colorMask'),
    depth: { enable: prop('depth'), func: prop('depthFunc'), mask: prop('depthMask') },
    stencil: {
      enable: prop('stencil.enable'),
      mask: prop('stencil.mask'),
      func: prop('stencil.func'),
      op: { fail: 'keep', zfail: 'keep', zpass: 'replace' },
    },
    cull: { enable: prop('culls') },
    frontFace: prop('frontFace'),
    dither: false,
  };
}
