import type { DrawCommand as ReglCommand } from 'regl';
import type { GlContext } from '../../backends/webgl/context.js';
import type { Executor } from '../../backends/webgl/executor.js';
import type { ArrayRef, ArrayRelease, ArrayUpload, MeshCommand, PlainCall } from './commands.js';
import { GlArrays } from './gl-arrays.js';
import type { MeshProgram } from './mesh.js';
import { meshFragmentShader, meshVertexShader } from './shaders.js';

const mapKeys = <T>(record: object, value: (name: string) => T) =>
  Object.fromEntries(Object.keys(record).map((name) => [name, value(name)]));

const isArray = (value: unknown): value is ArrayRef => typeof value === 'object' && 'array' in value!;

/** Draws meshes with the programs that they bring. */
export class MeshExecutor implements Executor {
  static readonly kinds = ['mesh', 'array', 'release-array'];
  private readonly arrays: GlArrays;
  /** For each program, without `discard` and with it. */
  private readonly commands = new WeakMap<MeshProgram, ReglCommand[]>();
  // What is being drawn.
  private command!: MeshCommand;
  private call!: PlainCall;

  constructor(private readonly context: GlContext) {
    this.arrays = new GlArrays(context.device);
  }

  get bytes(): number {
    return this.arrays.bytes;
  }

  execute(command: MeshCommand | ArrayUpload | ArrayRelease): number {
    if (command.kind === 'array') this.arrays.upload(command);
    else if (command.kind === 'release-array') this.arrays.release(command.array);
    else this.context.inState(this.context.stateFor((this.command = command)), this.drawCalls);
    return command.kind === 'mesh' ? command.calls.length : 0;
  }

  private readonly drawCalls = (): void => {
    const { calls, cropped, depthWrite } = this.command;
    for (let i = 0; i < calls.length; i++) {
      const call = (this.call = calls[i]!);
      const program = this.context.resources.get(call.program);
      const discards = cropped || (depthWrite && call.cuts);
      let commands = this.commands.get(program);
      if (!commands) this.commands.set(program, (commands = []));
      (commands[+discards] ??= this.createCommand(program, call, discards))();
    }
  };

  private createCommand(
    program: MeshProgram,
    { attributes, uniforms, pictures }: PlainCall,
    discards: boolean,
  ): ReglCommand {
    const { arrays, context } = this;
    const attribute = (name: string) => {
      const array = { buffer: null as unknown, size: 0 };
      const constant = { constant: null as unknown };
      return () => {
        const value = this.call.attributes[name];
        if (!isArray(value)) return ((constant.constant = value), constant);
        ({ resource: array.buffer, size: array.size } = arrays.get(value.array));
        return array;
      };
    };
    const uniform = (name: string) => () => {
      const value = this.call.uniforms[name];
      return isArray(value) ? arrays.get(value.array).resource : value;
    };
    const table = (name: 'records' | 'extras') => () =>
      program.single ? context.blank : arrays.get(this.command[name]).resource;

    return context.device.regl({
      vert: meshVertexShader(program),
      frag: meshFragmentShader(program, discards),
      cull: { enable: () => !this.call.doubleSided },
      frontFace: () => (this.command.mirrored ? 'cw' : 'ccw'),
      primitive: () => this.call.primitive,
      elements: () => arrays.get(this.call.indices).resource,
      count: () => this.call.count,
      instances: () => this.command.instanceCount,
      attributes: { ...mapKeys(attributes, attribute), zero: context.zero },
      uniforms: {
        ...mapKeys(uniforms, uniform),
        ...mapKeys(pictures, (name) => () => context.texture(this.command.textures[this.call.pictures[name]!]!)),
        placements: () => context.table(context.pass.placements),
        instances: table('records'),
        extras: table('extras'),
        firstInstance: () => this.command.firstInstance,
        record: () => this.command.record,
        projection: () => this.command.camera!.projection,
        toWorld: () => this.command.camera!.inverse,
        lights: () => this.command.camera!.lights,
        snap: () => context.pass.viewport.pixelArt,
        depth: () => context.state.depth,
        scale: () => context.scale,
        size: () => context.state.targetSize,
        target: () => context.state.targetSize,
      },
    } as never);
  }
}
