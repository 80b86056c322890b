import type { DrawCommand as ReglCommand } from 'regl';
import type { GlContext } from '../../backends/webgl/context.js';
import type { Executor } from '../../backends/webgl/executor.js';
import { WHOLE_TARGET } from '../../backends/webgl/shader-parts.js';
import { NONE } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import type { Matrix } from '../../math/matrix.js';
import { bindSamplers, ShaderCommands, withUserCode } from '../shader/user-code.js';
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
  private readonly commands = new ShaderCommands<EffectCommand>((command, variant) =>
    this.createCommand(command, variant),
  );
  private command: ReglCommand | undefined;
  private readonly contents = new TextureView();
  private readonly views = {
    source: this.contents,
    halo: this.contents,
    behind: new TextureView(),
    target: new TextureView(),
  };
  private readonly props = {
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
    return this.blurs.bytes;
  }

  endFrame(): void {
    this.blurs.endFrame();
  }

  execute(command: EffectCommand): number {
    const { context, blurs, props, views } = this;
    const { contentBounds: bounds, field, from, to, density, blur, glow, colorMatrix, shader } = command;
    const variant = (glow ? GLOWS : 0) | (colorMatrix ? RECOLORS : 0);
    this.command = this.commands.get(shader === NONE ? NO_CODE : context.resources.get(shader), variant, command);
    if (!this.command) return 0;

    const { texture, height } = context.targets.get(command.source);
    blurs.drawCalls = 0;
    views.source = this.contents
      .set(texture, height, bounds, bounds.left + from.x, bounds.top + from.y, 1)
      .repeatPast(command.edges);
    if (blur > 0) views.source = blurs.blur(views.source, field, blur * density, 0, 0);
    if (glow) {
      views.halo = blurs.blur(views.source, field, glow.radius * density, glow.threshold, 1);
      props.strength = glow.strength;
      props.haloColor = glow.color ?? OWN_COLORS;
    }
    if (colorMatrix) this.setColorMatrix(colorMatrix);
    if (shader !== NONE) this.setShader(command);
    props.weight.fill(command.opacity)[3] = command.adds ? 0 : command.opacity;
    views.target.set(null, context.target.height, bounds, bounds.left + to.x, bounds.top + to.y, 1);
    context.inState(context.stateFor(command), this.draw);
    return blurs.drawCalls + 1;
  }

  private readonly draw = (): void => this.command!(this.props);

  private setColorMatrix(rows: readonly number[]): void {
    const { colorMatrix, colorOffset } = this.props;
    for (let i = 0; i < 16; i++) colorMatrix[i] = rows[(i % 4) * 5 + (i >> 2)]!;
    for (let i = 0; i < 4; i++) colorOffset[i] = rows[i * 5 + 4]!;
  }

  private setShader(command: EffectCommand): void {
    const { context, props } = this;
    const { scissor, to, ownBounds } = command;
    props.numbers = command.uniforms;
    bindSamplers(context, command, props);
    storePlanar(command.toCanvas, props.toCanvas);
    storePlanar(command.toOwn, props.toOwn);
    props.ratio = context.scale;
    props.bounds[0] = ownBounds.left;
    props.bounds[1] = ownBounds.top;
    props.bounds[2] = ownBounds.right - ownBounds.left;
    props.bounds[3] = ownBounds.bottom - ownBounds.top;
    if (command.backdrop === NONE) return;
    const texture = context.pictureOf(context.pass.target.id, command.backdrop);
    box.set(scissor.left - to.x, scissor.top - to.y, scissor.right - to.x, scissor.bottom - to.y);
    this.views.behind.set(texture, texture.height, box, scissor.left, scissor.top, 1);
  }

  private createCommand({ shader, label }: EffectCommand, variant: number): ReglCommand | undefined {
    const { context } = this;
    const { regl } = context.device;
    const views = (['source', 'halo', 'behind', 'target'] as const).flatMap((name) => [
      [name, () => this.views[name].texture],
      [`${name}View`, () => this.views[name].numbers],
    ]);
    const props = Object.keys(this.props).map((name) => [name, regl.prop(name as never)]);
    const plain = {
      vert: WHOLE_TARGET,
      frag: lastPass(variant, shader !== NONE),
      count: 3,
      uniforms: Object.fromEntries([...views, ...props]) as object,
    };
    const config = shader === NONE ? plain : withUserCode(context, plain, context.resources.get(shader), 0, label);
    return config && regl(config);
  }
}

function storePlanar(m: Readonly<Matrix>, out: Float32Array): void {
  for (let i = 0; i < 9; i++) out[i] = m[PLANAR[i]!]!;
}
