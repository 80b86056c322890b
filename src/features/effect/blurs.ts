import type { Texture2D } from 'regl';
import type { GlContext } from '../../backends/webgl/context.js';
import type { GlProgram } from '../../backends/webgl/program.js';
import { ONE_TRIANGLE, WHOLE_TARGET } from '../../backends/webgl/shader-parts.js';
import { GlTarget } from '../../backends/webgl/target.js';
import { MIX } from '../../frame/blend-modes.js';
import type { PixelRect } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { BETWEEN, BlurTargets, factorOf, shrunkSigmaOf } from './blur-plan.js';
import { BLUR, SHRINK } from './shaders.js';
import { TextureView } from './texture-view.js';

class PassUniforms {
  source: Texture2D | null = null;
  sourceView: Float32Array | null = null;
  targetView: Float32Array | null = null;
  factor = 1;
  threshold = 0;
  sigma = 0;
  readonly stride = [0, 0];
}

/** Blurs pictures in a few scratch targets. */
export class Blurs {
  drawCalls = 0;
  readonly targets = new BlurTargets(
    (width, height) => new GlTarget(this.context.device, width, height, true, 0, false),
  );
  private readonly views = [0, 1, BETWEEN].map(() => new TextureView());
  private readonly uniforms = new PassUniforms();
  private readonly targetView = new TextureView();
  private readonly area = new Box();
  private readonly shrink: GlProgram;
  private readonly smear: GlProgram;

  constructor(private readonly context: GlContext) {
    this.shrink = context.device.program(WHOLE_TARGET, SHRINK);
    this.smear = context.device.program(WHOLE_TARGET, BLUR);
  }

  /** Blurs `field` of the source. The result holds until the next blur with the same `index`. */
  blur(source: TextureView, field: PixelRect, sigma: number, threshold: number, index: 0 | 1): TextureView {
    const { uniforms } = this;
    const factor = (uniforms.factor = factorOf(sigma));
    uniforms.sigma = shrunkSigmaOf(sigma);
    uniforms.threshold = threshold;
    if (factor > 1 || threshold > 0) source = this.pass(this.shrink, source, field, index);
    uniforms.stride[0] = factor;
    uniforms.stride[1] = 0;
    source = this.pass(this.smear, source, field, BETWEEN);
    uniforms.stride.reverse();
    return this.pass(this.smear, source, field, index);
  }

  private pass(program: GlProgram, source: TextureView, field: PixelRect, index: number): TextureView {
    const { uniforms, context } = this;
    const { state } = context.device;
    const target = this.targets.take(index, field, uniforms.factor);
    const width = Math.ceil((field.right - field.left) / uniforms.factor);
    const height = Math.ceil((field.bottom - field.top) / uniforms.factor);
    uniforms.source = source.texture;
    uniforms.sourceView = source.numbers;
    uniforms.targetView = this.targetView.set(null, target.height, field, 0, 0, uniforms.factor).numbers;
    state.setTarget(target, this.area.set(0, 0, width, height));
    // Mixing in none of what is there replaces it.
    state.setBlend(MIX, 0);
    state.setDepth(false, false);
    context.device.draw(program, ONE_TRIANGLE, uniforms);
    this.drawCalls++;
    return this.views[index]!.set(target.texture, target.height, field, 0, 0, uniforms.factor);
  }
}
