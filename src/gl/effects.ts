import type { DrawCommand } from 'regl';
import type { EffectStep, Filters } from '../draw/effects.js';
import { MOST_TEXELS, NO_CAPTURE, writeUniforms } from '../draw/steps.js';
import { Box } from '../math/box.js';
import type { Matrix } from '../math/matrix.js';
import { Blurs } from './blurs.js';
import { GLOWS, lastPass, RECOLORS } from './effect-shaders.js';
import type { Player } from './kit.js';
import type { Renderer } from './renderer.js';
import { WHOLE_TARGET } from './shader-parts.js';
import { samplersOf, ShaderCommands, withUserCode } from './user-shader.js';
import { View } from './view.js';

const NO_COLOR = [0, 0, 0, -1];
/** Stands for the effects with no shader, as a key. */
const NO_CODE = {};
/** The elements of a matrix that act on its plane z = 0. */
const PLANAR = [0, 1, 3, 4, 5, 7, 12, 13, 15];

const box = /* @__PURE__ */ new Box();

/** Filters packed pictures, and lays them down. */
export class Effects implements Player<EffectStep> {
  private readonly blurs: Blurs;
  private readonly commands = new ShaderCommands<EffectStep>((step, features) => this.createCommand(step, features));
  private command: DrawCommand | undefined;
  private readonly contents = new View();
  private readonly views = { source: this.contents, halo: this.contents, behind: new View(), target: new View() };
  private readonly props = {
    strength: 0,
    haloColor: NO_COLOR as readonly number[],
    colorMatrix: new Float32Array(16),
    colorOffset: [0, 0, 0, 0],
    weight: [1, 1, 1, 1],
    numbers: new Float32Array(MOST_TEXELS * 4),
    toCanvas: new Float32Array(9),
    toOwn: new Float32Array(9),
    bounds: [0, 0, 0, 0],
    ratio: [1, 1],
  };

  constructor(private readonly renderer: Renderer) {
    this.blurs = new Blurs(renderer);
  }

  get bytes(): number {
    return this.blurs.bytes;
  }

  endFrame(): void {
    this.blurs.endFrame();
  }

  play(step: EffectStep): number {
    const { renderer, blurs, props, views } = this;
    const { ink, field, from, to, density } = step;
    const { blur, glow, colorMatrix, shader } = step.filters;
    const features = (glow ? GLOWS : 0) | (colorMatrix ? RECOLORS : 0);
    this.command = this.commands.get(shader?.variant.code ?? NO_CODE, features, step);
    if (!this.command) return 0;

    const { texture, height } = renderer.targets.list[step.sheet + 1]!;
    blurs.drawCalls = 0;
    views.source = this.contents
      .set(texture, height, ink, ink.left + from.x, ink.top + from.y, 1)
      .repeatPast(step.edges);
    if (blur > 0) views.source = blurs.blur(views.source, field, blur * density, 0, 0);
    if (glow) {
      views.halo = blurs.blur(views.source, field, glow.radius * density, glow.threshold, 1);
      props.strength = glow.strength;
      props.haloColor = glow.color ?? NO_COLOR;
    }
    if (colorMatrix) this.setColorMatrix(colorMatrix);
    if (shader) this.setShader(step, shader);
    props.weight.fill(step.opacity)[3] = step.adds ? 0 : step.opacity;
    views.target.set(null, renderer.targets.list[step.sheet]!.height, ink, ink.left + to.x, ink.top + to.y, 1);
    renderer.inState(renderer.aim(step), this.draw);
    return blurs.drawCalls + 1;
  }

  private readonly draw = (): void => this.command!(this.props);

  private setColorMatrix(rows: readonly number[]): void {
    const { colorMatrix, colorOffset } = this.props;
    for (let i = 0; i < 16; i++) colorMatrix[i] = rows[(i % 4) * 5 + (i >> 2)]!;
    for (let i = 0; i < 4; i++) colorOffset[i] = rows[i * 5 + 4]!;
  }

  private setShader(step: EffectStep, shader: NonNullable<Filters['shader']>): void {
    const { renderer, props } = this;
    const { width, height, deviceWidth, deviceHeight } = renderer.frame.viewport;
    const { area, to, bounds } = step;
    writeUniforms(shader, props.numbers, 0);
    samplersOf(renderer, shader.variant, props);

    storePlanar(step.toCanvas, props.toCanvas);
    storePlanar(step.toOwn, props.toOwn);
    props.ratio[0] = deviceWidth / width;
    props.ratio[1] = deviceHeight / height;
    props.bounds[0] = bounds.left;
    props.bounds[1] = bounds.top;
    props.bounds[2] = bounds.right - bounds.left;
    props.bounds[3] = bounds.bottom - bounds.top;

    if (step.backdrop === NO_CAPTURE) return;
    const texture = renderer.captureOf(step.sheet, step.backdrop)!;
    box.set(area.left - to.x, area.top - to.y, area.right - to.x, area.bottom - to.y);
    this.views.behind.set(texture, texture.height, box, area.left, area.top, 1);
  }

  private createCommand({ filters, label }: EffectStep, features: number): DrawCommand | undefined {
    const { renderer } = this;
    const { regl } = renderer.gpu;
    const variant = filters.shader?.variant;

    const views = (['source', 'halo', 'behind', 'target'] as const).flatMap((name) => [
      [name, () => this.views[name].texture],
      [`${name}View`, () => this.views[name].numbers],
    ]);
    const props = Object.keys(this.props).map((name) => [name, regl.prop(name as never)]);
    const plain = {
      vert: WHOLE_TARGET,
      frag: lastPass(features, !!variant),
      count: 3,
      uniforms: Object.fromEntries([...views, ...props]) as object,
    };
    const config = variant ? withUserCode(renderer, plain, variant.code, 0, label) : plain;
    return config && regl(config);
  }
}

function storePlanar(m: Readonly<Matrix>, out: Float32Array): void {
  for (let i = 0; i < 9; i++) out[i] = m[PLANAR[i]!]!;
}
