import type { DrawCommand as ReglCommand, Texture2D } from 'regl';
import type { Mix } from '../../frame/blend-modes.js';
import {
  ATTRIBUTE_SLOTS,
  NOT_INSTANCED,
  UNIFORM_SLOTS,
  type DrawProps,
  type SlotType,
  type Vertices,
} from './draw-command.js';
import { withShadows } from './shadows.js';

/** What a program needs of its device. */
export interface ProgramHost {
  readonly gl: WebGL2RenderingContext;
  /** That of `drawConfig`. */
  readonly drawCommand: ReglCommand;
  readonly blank: Texture2D;
  /** The attribute of `ATTRIBUTE_ZERO`: one number for all vertices. */
  readonly zero: object;
  readonly linkErrors: Error[];
  readonly parallel: KHR_parallel_shader_compile | null;
}

/** The values of a draw's uniforms or attributes, by their names in the GLSL. */
export type Inputs = object;

interface Binding {
  readonly name: string;
  readonly slot: number;
}

/** WebGL2 promises this many. */
const ATTRIBUTE_LOCATIONS = 16;
const ZEROS = /* @__PURE__ */ new Float32Array(16);
const NO_ATTRIBUTE = { constant: 0 };
const NO_VERTICES: Vertices = { primitive: 'triangles', elements: null, offset: 0, count: 0, instances: NOT_INSTANCED };

/** A pair of shaders. It starts to link when it is made. Its first draw waits for that, unless `poll` has seen it end. */
export class GlProgram {
  readonly handle: WebGLProgram;
  /** The same program for each blend that reads the backdrop, once it has been needed. */
  readonly mixing: Partial<Record<Mix | 'copy', GlProgram>> = {};
  /** The same in fog. */
  fogged: GlProgram | undefined;
  private status: 'linking' | 'ready' | 'broken' = 'linking';
  private readonly props: DrawProps;
  private readonly uniforms: Binding[] = [];
  private readonly attributes: Binding[] = [];

  constructor(
    private readonly host: ProgramHost,
    key: string,
    readonly vertex: string,
    readonly fragment: string,
  ) {
    const { gl, blank } = host;
    this.props = {
      key,
      vertices: NO_VERTICES,
      u: UNIFORM_SLOTS.map((type) => (type === 'SAMPLER_2D' ? blank : /MAT|VEC/.test(type) ? ZEROS : 0)),
      a: Array<object>(ATTRIBUTE_SLOTS).fill(NO_ATTRIBUTE),
    };
    this.handle = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      // It lasts as long as the program does.
      gl.deleteShader(shader);
    }
    gl.linkProgram(this.handle);
  }

  /** Makes it ready if the driver has finished, and returns whether it has. */
  poll(): boolean {
    const { gl, parallel } = this.host;
    if (this.status !== 'linking' || gl.isContextLost()) return true;
    if (parallel && !gl.getProgramParameter(this.handle, parallel.COMPLETION_STATUS_KHR)) return false;
    this.adopt();
    return true;
  }

  /** Call in the scope of a `GlState`. */
  draw(vertices: Vertices, uniforms: Inputs, attributes: Inputs): void {
    if (this.status === 'linking') this.adopt();
    if (this.status === 'broken') return;
    this.props.vertices = vertices;
    fill(this.props.u, this.uniforms, uniforms);
    fill(this.props.a, this.attributes, attributes);
    this.host.drawCommand(this.props);
  }

  /** A draw of nothing has regl write its code for the program. */
  private adopt(): void {
    const { gl, linkErrors } = this.host;
    this.status = gl.getProgramParameter(this.handle, gl.LINK_STATUS) ? 'ready' : 'broken';
    if (this.status === 'ready') withShadows(gl, this.introduction(), () => this.host.drawCommand(this.props));
    else if (!gl.isContextLost()) linkErrors.push(linkErrorOf(gl, this.handle));
  }

  /** When regl meets a new key, it builds a program and asks for its inputs. These answers give it this one, with slots. */
  private introduction(): object {
    const { handle } = this;
    const { gl } = this.host;
    const uniforms = this.assignUniforms();
    const attributes = this.assignAttributes();
    const nothing = () => {};
    return {
      createProgram: () => handle,
      compileShader: nothing,
      attachShader: nothing,
      linkProgram: nothing,
      getProgramParameter: (_: unknown, name: number) =>
        name === gl.ACTIVE_UNIFORMS ? UNIFORM_SLOTS.length : ATTRIBUTE_SLOTS,
      getActiveUniform: (_: unknown, slot: number) => ({ name: `u${slot}`, size: 1, type: gl[UNIFORM_SLOTS[slot]!] }),
      getActiveAttrib: (_: unknown, slot: number) => ({ name: `a${slot}`, size: 1, type: gl.FLOAT }),
      getUniformLocation: (_: unknown, name: string) => uniforms[Number(name.slice(1))] ?? null,
      getAttribLocation: (_: unknown, name: string) => attributes[Number(name.slice(1))],
    };
  }

  /** Gives each active uniform a slot. Returns the location of each slot that has one. GL ignores the rest. */
  private assignUniforms(): WebGLUniformLocation[] {
    const { handle } = this;
    const { gl } = this.host;
    const locations: WebGLUniformLocation[] = [];
    const alike: Record<number, SlotType> = { [gl.BOOL]: 'INT', [gl.UNSIGNED_INT_SAMPLER_2D]: 'SAMPLER_2D' };
    for (let i = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) as number; i-- > 0;) {
      const { name, type } = gl.getActiveUniform(handle, i)!;
      const slot = UNIFORM_SLOTS.findIndex((each, at) => !locations[at] && (gl[each] === type || each === alike[type]));
      if (slot < 0) throw new Error(`A shader has the uniform ${name}, and no slot is left for its type.`);
      locations[slot] = gl.getUniformLocation(handle, name)!;
      // An array of matrices is set whole, as one.
      this.uniforms.push({ name: name.replace('[0]', ''), slot });
    }
    return locations;
  }

  /** The same for attributes. The spare slots get the last locations that the program does not read. */
  private assignAttributes(): number[] {
    const { handle } = this;
    const { gl, zero } = this.host;
    const locations: number[] = [];
    for (let i = gl.getProgramParameter(handle, gl.ACTIVE_ATTRIBUTES) as number; i-- > 0;) {
      const { name } = gl.getActiveAttrib(handle, i)!;
      // Chromium lists gl_VertexID as an attribute.
      if (name.startsWith('gl_')) continue;
      const slot = locations.push(gl.getAttribLocation(handle, name)) - 1;
      if (name === 'zero') this.props.a[slot] = zero;
      else this.attributes.push({ name, slot });
    }
    for (let spare = ATTRIBUTE_LOCATIONS - 1; locations.length < ATTRIBUTE_SLOTS; spare--)
      if (!locations.includes(spare)) locations.push(spare);
    return locations;
  }
}

function fill(slots: unknown[], bindings: readonly Binding[], inputs: Inputs): void {
  for (let i = 0; i < bindings.length; i++) slots[bindings[i]!.slot] = inputs[bindings[i]!.name as never];
}

function linkErrorOf(gl: WebGL2RenderingContext, program: WebGLProgram): Error {
  const logs = [
    gl.getProgramInfoLog(program),
    ...gl.getAttachedShaders(program)!.map((shader) => gl.getShaderInfoLog(shader)),
  ];
  return new Error(
    `This GPU's driver could not build one of multiplane's shaders, so what needs it is not drawn:\n${logs.join('\n').trim()}`,
  );
}
