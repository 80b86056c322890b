import type { BlendingEquationSeparate, BlendingFunctionSeparate, DrawConfig, Framebuffer2D, Regl } from 'regl';
import type { Mode, Stencil } from '../draw/steps.js';
import type { Box } from '../math/box.js';
import type { Target } from './target.js';

interface Blending {
  func: BlendingFunctionSeparate;
  equation: BlendingEquationSeparate;
}

const ADD = { rgb: 'add', alpha: 'add' } as const;
const KEEP_ALPHA = { srcAlpha: 'zero', dstAlpha: 'one' } as const;
const OVER: Blending = {
  func: { srcRGB: 'one', dstRGB: 'one minus src alpha', srcAlpha: 'one', dstAlpha: 'one minus src alpha' },
  equation: ADD,
};

const BLENDING: Record<Mode, Blending> = {
  over: OVER,
  depth: OVER,
  subtract: {
    func: { srcRGB: 'one', dstRGB: 'one', ...KEEP_ALPHA },
    equation: { rgb: 'reverse subtract', alpha: 'add' },
  },
  multiply: { func: { srcRGB: 'dst color', dstRGB: 'one minus src alpha', ...KEEP_ALPHA }, equation: ADD },
  erase: { func: { ...OVER.func, srcRGB: 'zero', srcAlpha: 'zero' }, equation: ADD },
  mix: {
    func: { srcRGB: 'one', dstRGB: 'constant alpha', srcAlpha: 'one', dstAlpha: 'constant alpha' },
    equation: ADD,
  },
};

const stencilOf = (enable: boolean, mask: number, cmp: 'always' | 'notequal') => ({
  enable,
  mask,
  func: { cmp, ref: 1, mask: 1 },
});

export const STENCILS: Record<Stencil, ReturnType<typeof stencilOf>> = {
  ignore: /* @__PURE__ */ stencilOf(false, 0xff, 'always'),
  mark: /* @__PURE__ */ stencilOf(true, 0xff, 'always'),
  avoid: /* @__PURE__ */ stencilOf(true, 0, 'notequal'),
};

const ALL_CHANNELS = [true, true, true, true];
const NO_CHANNELS = [false, false, false, false];

/** The fixed-function state of a draw, as the props of a regl scope. One instance is reused for every draw. */
export class DrawState {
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
  /** The target's size in pixels. */
  readonly target = [0, 0];

  aim({ framebuffer, width, height }: Target, area: Box): void {
    this.framebuffer = framebuffer;
    this.target[0] = this.viewport.width = width;
    this.target[1] = this.viewport.height = height;
    this.scissored = !area.empty;
    if (!this.scissored) return;
    const { scissor } = this;
    scissor.x = area.left;
    scissor.y = height - area.bottom;
    scissor.width = area.right - area.left;
    scissor.height = area.bottom - area.top;
  }

  setBlending(mode: Mode, mix: number, depthTest: boolean, depthWrite: boolean): void {
    ({ func: this.func, equation: this.equation } = BLENDING[mode]);
    this.blendColor[3] = mix;
    this.colorMask = mode === 'depth' ? NO_CHANNELS : ALL_CHANNELS;
    // GL writes no depth with its test off, so writing alone is a test that always passes.
    this.depth = depthTest || depthWrite;
    this.depthFunc = depthTest ? 'lequal' : 'always';
    this.depthMask = depthWrite;
    this.stencil = STENCILS.ignore;
  }
}

/** `regl.prop`, typed by the props that it reads. */
export function propsOf<Props extends object>(regl: Regl) {
  return <Name extends keyof Props>(name: Name) => regl.prop<Props, Name>(name) as never;
}

/**
 * A scope that takes the target and all fixed-function state from a `DrawState`. In a scope regl makes only the calls
 * that change something, where a command that had the state itself would set all of it for each draw.
 */
export function stateConfig(regl: Regl): DrawConfig {
  const prop = propsOf<DrawState>(regl);
  return {
    framebuffer: prop('framebuffer'),
    viewport: prop('viewport'),
    scissor: { enable: prop('scissored'), box: prop('scissor') },
    blend: { enable: true, func: prop('func'), equation: prop('equation'), color: prop('blendColor') },
    colorMask: prop('colorMask'),
    depth: { enable: prop('depth'), func: prop('depthFunc'), mask: prop('depthMask') },
    stencil: {
      enable: prop('stencil.enable' as never),
      mask: prop('stencil.mask' as never),
      func: prop('stencil.func' as never),
      op: { fail: 'keep', zfail: 'keep', zpass: 'replace' },
    },
    dither: false,
  };
}
