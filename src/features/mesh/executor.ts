import type { Elements } from 'regl';
import type { GlContext } from '../../backends/webgl/context.js';
import type { Vertices } from '../../backends/webgl/draw-command.js';
import type { Executor } from '../../backends/webgl/executor.js';
import type { GlProgram } from '../../backends/webgl/program.js';
import type { LightingCode, ShaderCode } from '../../frame/commands.js';
import { type Mutable, NONE } from '../../frame/frame.js';
import { bindSamplers, ShaderPrograms, withUserCode } from '../shader/user-code.js';
import type { ArrayRef, ArrayRelease, ArrayUpload, MeshCommand, PlainCall } from './commands.js';
import { GlArrays } from './gl-arrays.js';
import type { MeshProgram } from './mesh.js';
import { sourcesOf } from './shaders.js';

const isArray = (value: unknown): value is ArrayRef => typeof value === 'object' && 'array' in value!;

/** Draws meshes with the programs that they bring. */
export class MeshExecutor implements Executor {
  static readonly kinds = ['mesh', 'array', 'release-array'];
  private readonly arrays: GlArrays;
  /** For each program, by variant. */
  private readonly programs = new WeakMap<MeshProgram, GlProgram[]>();
  /** For each that has a user's code in it. */
  private readonly shaded = new WeakMap<MeshProgram, ShaderPrograms<ShaderCode>>();
  // The inputs of the next draw.
  private readonly vertices: Mutable<Vertices> = {
    primitive: 'triangles',
    elements: null,
    offset: 0,
    count: 0,
    instances: 0,
  };
  private lighting: LightingCode | undefined;
  private readonly uniforms: Record<string, unknown> = {};
  private readonly attributes: Record<string, object> = {};
  /** By name, what regl takes for an attribute that is the same at every vertex. */
  private readonly constants: Record<string, { constant: readonly number[] }> = {};

  constructor(private readonly context: GlContext) {
    this.arrays = new GlArrays(context.device);
  }

  get bytes(): number {
    return this.arrays.bytes;
  }

  execute(command: MeshCommand | ArrayUpload | ArrayRelease): number {
    if (command.kind === 'array') this.arrays.upload(command);
    else if (command.kind === 'release-array') this.arrays.release(command.array);
    else for (let i = 0; i < command.calls.length; i++) this.draw(command, command.calls[i]!);
    return command.kind === 'mesh' ? command.calls.length : 0;
  }

  private draw(command: MeshCommand, call: PlainCall): void {
    const { context, vertices } = this;
    const program = context.resources.get(call.program);
    const state = context.stateFor(command);
    state.culls = !call.doubleSided;
    state.frontFace = command.mirrored ? 'cw' : 'ccw';
    vertices.primitive = call.primitive;
    vertices.elements = this.arrays.get(call.indices).buffer as Elements;
    vertices.offset = call.first ?? 0;
    vertices.count = call.count;
    vertices.instances = command.instanceCount;
    this.setSharedUniforms(command, program);
    this.setOwnInputs(command, call);
    const discards = command.cropped || (command.depthWrite && call.cuts);
    this.lighting = program.lit ? context.bindLights(command.camera!, this.uniforms) : undefined;
    const variant = Number(discards) + 2 * (this.lighting?.variant ?? 0);
    const linked =
      command.shader === NONE ? this.programFor(program, variant) : this.shadedProgramFor(program, variant, command);
    if (linked) context.device.draw(linked, vertices, this.uniforms, this.attributes);
  }

  private setSharedUniforms(command: MeshCommand, { single }: MeshProgram): void {
    const { context, arrays, uniforms } = this;
    const { state, blank } = context.device;
    uniforms.placements = context.table(context.pass.placements);
    uniforms.instances = single ? blank : arrays.get(command.records).buffer;
    uniforms.extras = single ? blank : arrays.get(command.extras).buffer;
    uniforms.firstInstance = command.firstInstance;
    uniforms.record = command.record;
    uniforms.projection = command.camera!.projection;
    uniforms.snap = context.pass.viewport.pixelArt;
    uniforms.depth = state.depth;
    uniforms.scale = context.scale;
    uniforms.size = uniforms.target = state.targetSize;
  }

  private setOwnInputs({ textures }: MeshCommand, call: PlainCall): void {
    const { context, arrays, uniforms, attributes, constants } = this;
    for (const name in call.uniforms) {
      const value = call.uniforms[name];
      uniforms[name] = isArray(value) ? arrays.get(value.array).buffer : value;
    }
    for (const name in call.pictures) uniforms[name] = context.texture(textures[call.pictures[name]!]!);
    for (const name in call.attributes) {
      const value = call.attributes[name]!;
      if (isArray(value)) attributes[name] = arrays.get(value.array);
      else (attributes[name] = constants[name] ??= { constant: value }).constant = value;
    }
  }

  /** The lowest bit of a variant is whether it discards, and the rest are those of the present lighting. */
  private sourcesFor(program: MeshProgram, variant: number) {
    return sourcesOf(program, (variant & 1) === 1, this.lighting);
  }

  private programFor(program: MeshProgram, variant: number): GlProgram {
    let known = this.programs.get(program);
    if (!known) this.programs.set(program, (known = []));
    return (known[variant] ??= this.context.device.program(...this.sourcesFor(program, variant)));
  }

  /** There is none if the user's code does not compile. It also binds the samplers. */
  private shadedProgramFor(program: MeshProgram, variant: number, command: MeshCommand): GlProgram | undefined {
    const { context, shaded } = this;
    const create = (code: ShaderCode, bits: number): GlProgram | undefined => {
      const [vertex, ours] = this.sourcesFor(program, bits);
      const fragment = withUserCode(context, ours, code, 0, program.subject!);
      return fragment === undefined ? undefined : context.device.program(vertex, fragment);
    };
    if (!shaded.has(program)) shaded.set(program, new ShaderPrograms(create));
    const code = context.resources.get(command.shader);
    bindSamplers(context, command, this.uniforms);
    return shaded.get(program)!.get(code, variant, code);
  }
}
