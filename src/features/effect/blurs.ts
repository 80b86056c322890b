import type { Texture2D } from 'regl';
import type { GlContext } from '../../backends/webgl/context.js';
import type { GlProgram } from '../../backends/webgl/program.js';
import { ONE_TRIANGLE, WHOLE_TARGET } from '../../backends/webgl/shader-parts.js';
import { GlTarget } from '../../backends/webgl/target.js';
import { PATIENCE, roundUp } from '../../backends/webgl/targets.js';
import { MIX } from '../../frame/blend-modes.js';
import type { PixelRect } from '../../frame/commands.js';
import { Box } from '../../math/box.js';
import { BLUR, SHRINK } from './shaders.js';
import { TextureView } from './texture-view.js';

/** In device pixels. A wider blur is drawn as this one. */
const WIDEST = 512;
/** A picture is shrunk until its blur is about this many texels: enough that stretching it again shows no facets. */
const LEAST_SIGMA = 2.5;
/** From here on, halving the picture saves more than it spoils. */
const FIRST_HALVED = 3.5;

class PassUniforms {
  source: Texture2D | null = null;
  sourceView: Float32Array | null = null;
  targetView: Float32Array | null = null;
  factor = 1;
  threshold = 0;
  sigma = 0;
  readonly stride = [0, 0];
}

/** Blurs pictures in a few scratch targets. A wider blur works on a smaller copy, so it costs no more. */
export class Blurs {
  drawCalls = 0;
  /** Two hold results, and the last is between passes. */
  private readonly scratch = [0, 1, 2].map(() => ({
    target: null as GlTarget | null,
    view: new TextureView(),
    peak: 0,
  }));
  private readonly uniforms = new PassUniforms();
  private readonly targetView = new TextureView();
  private readonly area = new Box();
  private readonly shrink: GlProgram;
  private readonly smear: GlProgram;
  private frames = 0;

  constructor(private readonly context: GlContext) {
    this.shrink = context.device.program(WHOLE_TARGET, SHRINK);
    this.smear = context.device.program(WHOLE_TARGET, BLUR);
  }

  get bytes(): number {
    return this.scratch.reduce((sum, { target }) => sum + (target?.bytes ?? 0), 0);
  }

  /** Blurs `field` of the source. The result holds until the next blur with the same `index`. */
  blur(source: TextureView, field: PixelRect, sigma: number, threshold: number, index: 0 | 1): TextureView {
    const { uniforms } = this;
    sigma = Math.min(sigma, WIDEST);
    const factor = (uniforms.factor = Math.max(Math.floor(sigma / LEAST_SIGMA / 2) * 2, sigma < FIRST_HALVED ? 1 : 2));
    // Shrinking and stretching blur by themselves, and variances add.
    const spent = factor > 1 ? (factor * factor - 1) / 12 + (factor * factor) / 6 : 0;
    uniforms.sigma = Math.max(Math.sqrt(sigma * sigma - spent) / factor, 0.1);
    uniforms.threshold = threshold;
    if (factor > 1 || threshold > 0) source = this.pass(this.shrink, source, field, index);
    uniforms.stride[0] = factor;
    uniforms.stride[1] = 0;
    source = this.pass(this.smear, source, field, 2);
    uniforms.stride.reverse();
    return this.pass(this.smear, source, field, index);
  }

  /** Drops the targets that have long been too large. */
  endFrame(): void {
    if (++this.frames % PATIENCE !== 0) return;
    for (const scratch of this.scratch) {
      if (scratch.target && scratch.target.width * scratch.target.height > 2 * scratch.peak) {
        scratch.target.destroy();
        scratch.target = null;
      }
      scratch.peak = 0;
    }
  }

  private pass(program: GlProgram, source: TextureView, field: PixelRect, index: number): TextureView {
    const { uniforms, context } = this;
    const { state } = context.device;
    const scratch = this.scratch[index]!;
    const width = Math.ceil((field.right - field.left) / uniforms.factor);
    const height = Math.ceil((field.bottom - field.top) / uniforms.factor);
    let { target } = scratch;
    scratch.peak = Math.max(scratch.peak, roundUp(width) * roundUp(height));
    if (!target || target.width < width || target.height < height) {
      target?.destroy();
      const [wide, high] = [Math.max(width, target?.width ?? 0), Math.max(height, target?.height ?? 0)];
      target = scratch.target = new GlTarget(context.device, roundUp(wide), roundUp(high), true, 0, false);
    }
    uniforms.source = source.texture;
    uniforms.sourceView = source.numbers;
    uniforms.targetView = this.targetView.set(null, target.height, field, 0, 0, uniforms.factor).numbers;
    state.setTarget(target, this.area.set(0, 0, width, height));
    // Mixing in none of what is there replaces it.
    state.setBlend(MIX, 0);
    state.setDepth(false, false);
    context.device.draw(program, ONE_TRIANGLE, uniforms);
    this.drawCalls++;
    return scratch.view.set(target.texture, target.height, field, 0, 0, uniforms.factor);
  }
}
