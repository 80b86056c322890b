import type { Texture2D } from 'regl';
import type { GlContext } from '../../backends/webgl/context.js';
import { NOT_INSTANCED, type Vertices } from '../../backends/webgl/draw-command.js';
import type { Executor } from '../../backends/webgl/executor.js';
import type { GlProgram } from '../../backends/webgl/program.js';
import { HEADER } from '../../backends/webgl/shader-parts.js';
import { GlTarget, type Picture } from '../../backends/webgl/target.js';
import { type Mutable, NONE } from '../../frame/frame.js';
import { bindSamplers, ShaderPrograms, withUserCode } from '../shader/user-code.js';
import { type FilterCommand, type FilterDraw, SOURCE, TARGET } from './command.js';
import type { FilterProgram } from './program.js';
import { sourcesOf } from './shaders.js';
import { WorkTargets } from './work-targets.js';

const CLEAR = `${HEADER}out vec4 result; void main() { result = vec4(0); }`;

/** The uniforms of a pass, by name. */
class FilterUniforms {
  [map: `map${number}`]: Texture2D;
  records: Texture2D | null = null;
  source: Texture2D | null = null;
  behind: Texture2D | null = null;
  readonly sourceSize = [0, 0];
  target: readonly number[] = [];
  first = 0;
}

/** Draws the passes of filters. */
export class FilterExecutor implements Executor {
  static readonly kinds = ['filter'];
  private readonly targets = new WorkTargets(
    (width, height) => new GlTarget(this.context.device, width, height, true, 0, false),
  );
  private readonly programs = new ShaderPrograms<FilterDraw>((draw) => this.createProgram(draw));
  private readonly uniforms = new FilterUniforms();
  private readonly vertices: Mutable<Vertices> = {
    primitive: 'triangles',
    elements: null,
    offset: 0,
    count: 0,
    instances: NOT_INSTANCED,
  };

  constructor(private readonly context: GlContext) {}

  get bytes(): number {
    return this.targets.bytes;
  }

  endFrame(): void {
    this.targets.endFrame();
  }

  rest(): void {
    this.targets.sweep(true);
  }

  execute(command: FilterCommand): number {
    const { context, uniforms } = this;
    this.targets.prepare(command);
    uniforms.records = context.table(command.table);
    uniforms.behind = context.pictureOf(command.behind === NONE ? NONE : context.pass.target.id, command.behind);
    for (const draw of command.draws) this.draw(command, draw);
    return command.draws.length;
  }

  private draw(command: FilterCommand, draw: FilterDraw): void {
    const { context, uniforms, vertices } = this;
    const { state } = context.device;
    if (draw.into === TARGET) context.stateFor(command);
    else {
      const { framebuffer, texture } = this.pictureIn(draw.into, command);
      state.setTarget({ framebuffer, width: texture.width, height: texture.height }, null);
      state.setBlend(draw.blend);
      state.setDepth(false, false);
    }
    const source = (uniforms.source = this.pictureIn(draw.from, command).texture);
    uniforms.sourceSize[0] = source.width;
    uniforms.sourceSize[1] = source.height;
    uniforms.target = state.targetSize;
    uniforms.first = draw.first;
    for (const [i, map] of draw.maps.entries()) uniforms[`map${i}`] = context.texture(map);
    if (draw.shader !== NONE) bindSamplers(context, draw, uniforms);
    vertices.count = draw.count * 6;
    context.device.draw(this.programs.get(context.resources.get(draw.program), 0, draw)!, vertices, uniforms);
  }

  private pictureIn(slot: number, { source, backdrop }: FilterCommand): Picture {
    if (slot !== SOURCE) return this.targets.at(slot).picture;
    const target = this.context.targets.get(source);
    return backdrop === NONE ? target.picture : target.backdrops[backdrop]!;
  }

  /** A user's shader that does not compile leaves the picture clear. */
  private createProgram({ program: id, label }: FilterDraw): GlProgram {
    const { context } = this;
    const program: FilterProgram = context.resources.get(id);
    const [vertex, fragment] = sourcesOf(program);
    const { code } = program.kernels[0]!;
    return context.device.program(vertex, code ? (withUserCode(context, fragment, code, 0, label) ?? CLEAR) : fragment);
  }
}
