import type { DrawCommand } from 'regl';
import { SHADING_IDS, SPRITE_TEXELS, type QuadsStep } from '../draw/steps.js';
import type { Player } from './kit.js';
import type { Renderer } from './renderer.js';
import { samplersOf, ShaderCommands, USER_CODE, withUserCode } from './user-shader.js';

/** Draws quads that have a shader of the user's. */
export class ShadedSprites implements Player<QuadsStep> {
  readonly bytes = 0;
  private readonly commands = new ShaderCommands<QuadsStep>((step, features) => this.createCommand(step, features));
  private command: DrawCommand | undefined;

  constructor(private readonly renderer: Renderer) {}

  play(step: QuadsStep): number {
    const { renderer } = this;
    const { quads } = renderer;
    const variant = step.shader!;
    const state = renderer.aim(step);
    this.command = this.commands.get(variant.code, quads.prepare(step), step);
    if (!this.command) return 0;
    samplersOf(renderer, variant, quads.props);
    renderer.inState(state, this.draw);
    return 1;
  }

  private readonly draw = (): void => this.command!(this.renderer.quads.props);

  private createCommand({ shader }: QuadsStep, features: number): DrawCommand | undefined {
    const { renderer } = this;
    const id = SHADING_IDS.user;
    const glsl = renderer.frame.shadings[id]!.glsl.replace(
      /vec4 shading\d.*$/,
      `${USER_CODE}vec4 shading${id}() { return run(here()); }`,
    );
    const config = withUserCode(
      renderer,
      renderer.quads.configure(features, [{ id, glsl }]),
      shader!.code,
      SPRITE_TEXELS,
      'a sprite',
    );
    return config && renderer.gpu.regl(config);
  }
}
