import type { DrawCommand } from 'regl';
import { SHADING_IDS, SPRITE_TEXELS, type QuadsStep, type ShaderCode, type ShaderVariant } from '../draw/steps.js';
import type { Player } from './kit.js';
import type { Renderer } from './renderer.js';
import { samplersOf, USER_CODE, withUserCode } from './user-shader.js';

/** Draws quads that have a shader of the user's. */
export class ShadedSprites implements Player<QuadsStep> {
  readonly bytes = 0;
  /** For each shader, by features. One that does not compile has `null` in place of the list. */
  private readonly commands = new WeakMap<ShaderCode, DrawCommand[] | null>();
  private command: DrawCommand | undefined;

  constructor(private readonly renderer: Renderer) {}

  play(step: QuadsStep): number {
    const { renderer, commands } = this;
    const { quads } = renderer;
    const variant = step.shader!;
    if (!commands.has(variant.code)) commands.set(variant.code, []);
    const known = commands.get(variant.code);
    if (!known) return 0;
    const state = renderer.aim(step);
    samplersOf(renderer, variant, quads.props);
    const features = quads.prepare(step);
    this.command = known[features] ?? this.createCommand(variant, features);
    if (!this.command) return (commands.set(variant.code, null), 0);
    known[features] = this.command;
    renderer.inState(state, this.draw);
    return 1;
  }

  private readonly draw = (): void => this.command!(this.renderer.quads.props);

  private createCommand(variant: ShaderVariant, features: number): DrawCommand | undefined {
    const { renderer } = this;
    const id = SHADING_IDS.user;
    const glsl = renderer.frame.shadings[id]!.glsl.replace(
      /vec4 shading\d.*$/,
      `${USER_CODE}vec4 shading${id}() { return run(here()); }`,
    );
    const config = withUserCode(
      renderer,
      renderer.quads.configure(features, [{ id, glsl }]),
      variant.code,
      SPRITE_TEXELS,
      'a sprite',
    );
    return config && renderer.gpu.regl(config);
  }
}
