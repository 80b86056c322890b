import type { GlContext } from '../../backends/webgl/context.js';
import type { Executor } from '../../backends/webgl/executor.js';
import type { GlProgram } from '../../backends/webgl/program.js';
import { quadShaders } from '../../backends/webgl/quad-shader.js';
import { QuadDrawer } from '../../backends/webgl/quads.js';
import type { QuadsCommand } from '../../frame/commands.js';
import { bindSamplers, ShaderPrograms, withUserCode } from './user-code.js';

/** The texels of a shaded sprite's parameters that come before its uniforms. */
const SPRITE_TEXELS = 5;

/** Draws quads that have a shader of the user's. Their one material has `USER_CODE` in it. */
export class ShadedQuadsExecutor implements Executor {
  static readonly kinds = ['shaded-quads'];
  readonly bytes = 0;
  private readonly quads: QuadDrawer;
  private readonly programs = new ShaderPrograms<QuadsCommand>((command, variant) =>
    this.createProgram(command, variant),
  );

  constructor(private readonly context: GlContext) {
    this.quads = new QuadDrawer(context);
  }

  execute(command: QuadsCommand): number {
    const { context, quads } = this;
    const code = context.resources.get(command.shader);
    const program = this.programs.get(code, quads.prepare(command), command);
    if (!program) return 0;
    bindSamplers(context, command, quads.uniforms);
    quads.draw(program);
    return 1;
  }

  private createProgram(command: QuadsCommand, variant: number): GlProgram | undefined {
    const { context } = this;
    const [materials, code] = [context.resources.get(command.materials), context.resources.get(command.shader)];
    const [vertex, ours] = quadShaders(variant, materials, this.quads.lighting);
    const fragment = withUserCode(context, ours, code, SPRITE_TEXELS, 'a sprite');
    return fragment === undefined ? undefined : context.device.program(vertex, fragment);
  }
}
