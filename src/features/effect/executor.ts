import type { Texture2D } from 'regl';
import type { GlContext } from '../../backends/webgl/context.js';
import type { Executor } from '../../backends/webgl/executor.js';
import type { GlProgram } from '../../backends/webgl/program.js';
import { ONE_TRIANGLE, WHOLE_TARGET } from '../../backends/webgl/shader-parts.js';
import { NONE } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import type { Matrix } from '../../math/matrix.js';
import { bindSamplers, ShaderPrograms, withUserCode } from '../shader/user-code.js';
import { Blurs } from './blurs.js';
import type { EffectCommand } from './command.js';
import { GLOWS, lastPass, RECOLORS } from './shaders.js';
import { TextureView } from './texture-view.js';

/** A halo's colour, where it has none. */
const OWN_COLORS = [0, 0, 0, -1];
/** Stands for the effects with no shader, as a key. */
const NO_CODE = {};
/** The elements of a matrix that act on its plane z = 0. */
const PLANAR = [0, 1, 3, 4, 5, 7, 12, 13, 15];
const box = /* @__PURE__ */ new Box();

/** Filters packed pictures, and lays them down. */
export class EffectExecutor implements Executor {
  static readonly kinds = ['effect'];
  private readonly blurs: Blurs;
  private readonly programs = new ShaderPrograms<EffectCommand>((command, variant) =>
    this.createProgram(command, variant),
  );
  private readonly contents = new TextureView();
  private readonly behind = new TextureView();
  private readonly target = new TextureView();
  private readonly uniforms = {
    source: null as Texture2D | null,
    sourceView: this.contents.numbers,
    halo: null as Texture2D | null,
    haloView: this.contents.numbers,
    behind: null as Texture2D | null,
    behindView: this.behind.numbers,
    targetView: this.target.numbers,
    strength: 0,
    haloColor: OWN_COLORS as readonly number[],
    colorMatrix: new Float32Array(16),
    colorOffset: [0, 0, 0, 0],
    weight: [1, 1, 1, 1],
    numbers: null as Float32Array | null,
    toCanvas: new Float32Array(9),
    toOwn: new Float32Array(9),
    bounds: [0, 0, 0, 0],
    ratio: [1, 1],
  };

  constructor(private readonly context: GlContext) {
    this.blurs = new Blurs(context);
  }

  get bytes(): number {
    return this.blurs.targets.bytes;
  }

  endFrame(): void {
    this.blurs.targets.endFrame();
  }

  rest(): void {
    this.blurs.targets.sweep(true);
  }

  execute(command: EffectCommand): number {
    const { context, blurs, uniforms } = this;
    const { contentBounds: bounds, field, from, to, density, blur, glow, colorMatrix, shader } = command;
    const variant = (glow ? GLOWS : 0) | (colorMatrix ? RECOLORS : 0);
    const program = this.programs.get(shader === NONE ? NO_CODE : context.resources.get(shader), variant, command);
    if (!program) return 0;

    const { texture, height } = context.targets.get(command.source);
    blurs.drawCalls = 0;
    let source = this.contents
      .set(texture, height, bounds, bounds.left + from.x, bounds.top + from.y, 1)
      .repeatPast(command.edges);
    if (blur > 0) source = blurs.blur(source, field, blur * density, 0, 0);
    ({ texture: uniforms.source, numbers: uniforms.sourceView } = source);
    if (glow) {
      const halo = blurs.blur(source, field, glow.radius * density, glow.threshold, 1);
      ({ texture: uniforms.halo, numbers: uniforms.haloView } = halo);
      uniforms.strength = glow.strength;
      uniforms.haloColor = glow.color ?? OWN_COLORS;
    }
    if (colorMatrix) this.setColorMatrix(colorMatrix);
    if (shader !== NONE) this.setShader(command);
    uniforms.weight.fill(command.opacity)[3] = command.adds ? 0 : command.opacity;
    this.target.set(null, context.target.height, bounds, bounds.left + to.x, bounds.top + to.y, 1);
    context.stateFor(command);
    context.device.draw(program, ONE_TRIANGLE, uniforms);
    return blurs.drawCalls + 1;
  }

  private setColorMatrix(rows: readonly number[]): void {
    const { colorMatrix, colorOffset } = this.uniforms;
    for (let i = 0; i < 16; i++) colorMatrix[i] = rows[(i % 4) * 5 + (i >> 2)]!;
    for (let i = 0; i < 4; i++) colorOffset[i] = rows[i * 5 + 4]!;
  }

  private setShader(command: EffectCommand): void {
    const { context, uniforms } = this;
    const { scissor, to, ownBounds } = command;
    uniforms.numbers = command.uniforms;
    bindSamplers(context, command, uniforms);
    storePlanar(command.toCanvas, uniforms.toCanvas);
    storePlanar(command.toOwn, uniforms.toOwn);
    uniforms.ratio = context.scale;
    uniforms.bounds[0] = ownBounds.left;
    uniforms.bounds[1] = ownBounds.top;
    uniforms.bounds[2] = ownBounds.right - ownBounds.left;
    uniforms.bounds[3] = ownBounds.bottom - ownBounds.top;
    uniforms.behind = context.device.blank;
    if (command.backdrop === NONE) return;
    const texture = (uniforms.behind = context.pictureOf(context.pass.target.id, command.backdrop));
    box.set(scissor.left - to.x, scissor.top - to.y, scissor.right - to.x, scissor.bottom - to.y);
    this.behind.set(texture, texture.height, box, scissor.left, scissor.top, 1);
  }

  private createProgram({ shader, label }: EffectCommand, variant: number): GlProgram | undefined {
    const { context } = this;
    const plain = lastPass(variant, shader !== NONE);
    const fragment = shader === NONE ? plain : withUserCode(context, plain, context.resources.get(shader), 0, label);
    return fragment === undefined ? undefined : context.device.program(WHOLE_TARGET, fragment);
  }
}

function storePlanar(m: Readonly<Matrix>, out: Float32Array): void {
  for (let i = 0; i < 9; i++) out[i] = m[PLANAR[i]!]!;
}
