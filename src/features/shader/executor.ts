import type { DrawCommand as ReglCommand } from 'regl';
import type { GlContext } from '../../backends/webgl/context.js';
import type { Executor } from '../../backends/webgl/executor.js';
import { QuadDrawer } from '../../backends/webgl/quads.js';
import type { QuadsCommand } from '../../frame/commands.js';
import { bindSamplers, ShaderCommands, withUserCode } from './user-code.js';

/** The texels of a shaded sprite's parameters that come before its uniforms. */
const SPRITE_TEXELS = 5;

/** Draws quads that have a shader of the user's. Their one material has `USER_CODE` in it. */
export class ShadedQuadsExecutor implements Executor {
  static readonly kinds = ['shaded-quads'];
  readonly bytes = 0;
  private readonly quads: QuadDrawer;
  private readonly commands = new ShaderCommands<QuadsCommand>((command, variant) =>
    this.createCommand(command, variant),
  );
  private command: ReglCommand | undefined;

  constructor(private readonly context: GlContext) {
    this.quads = new QuadDrawer(context);
  }

  execute(command: QuadsCommand): number {
    const { context, quads } = this;
    const state = context.stateFor(command);
    this.command = this.commands.get(context.resources.get(command.shader), quads.prepare(command), command);
    if (!this.command) return 0;
    bindSamplers(context, command, quads.props);
    context.inState(state, this.draw);
    return 1;
  }

  private readonly draw = (): void => this.command!(this.quads.props);

  private createCommand({ shader, materials }: QuadsCommand, variant: number): ReglCommand | undefined {
    const { context } = this;
    const plain = this.quads.configure(variant, context.resources.get(materials));
    const config = withUserCode(context, plain, context.resources.get(shader), SPRITE_TEXELS, 'a sprite');
    return config && context.device.regl(config);
  }
}
