import type { DrawCommand as ReglCommand, Elements, Framebuffer2D, FramebufferOptions, Regl, Texture2D } from 'regl';
import { drawConfig, type Vertices } from './draw-command.js';
import { Linker } from './linker.js';
import { withMix } from './mix-shader.js';
import { GlProgram, type Inputs, type ProgramHost } from './program.js';
import { reglBuild } from './regl-build.js';
import { shadow, withShadows } from './shadows.js';
import { GlState, stateConfig } from './state.js';

type Natives = Record<'getExtension' | 'getParameter' | 'texImage2D', (...args: unknown[]) => unknown>;

const NO_INPUTS: Inputs = {};

interface ProvokingVertex {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: number;
  readonly LAST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/**
 * regl on a WebGL2 context. regl is written for WebGL1, so a few methods of the context are shadowed until `destroy`,
 * and the few things that regl cannot do are done here without upsetting the state that it caches.
 */
export class GlDevice implements ProgramHost {
  readonly regl: Regl;
  /** The fixed-function state of the next draw or clear. */
  readonly state = new GlState();
  /** Stands in where a draw has no texture. */
  readonly blank: Texture2D;
  readonly zero: object;
  readonly drawCommand: ReglCommand;
  /** What the next renderbuffers are allocated with. */
  samples = 0;
  /** Of the programs that the driver has refused, until a frame reports them. */
  readonly linkErrors: Error[] = [];
  readonly parallel: KHR_parallel_shader_compile | null;
  readonly linker = new Linker();
  /** A texture unit that regl does not know of. */
  private readonly spareUnit: number;
  private readonly unshadow: () => void;
  private readonly scope: ReglCommand;
  /** By their two sources. */
  private readonly programs = new Map<string, GlProgram>();
  // What is being drawn.
  private drawn!: GlProgram;
  private vertices!: Vertices;
  private uniforms = NO_INPUTS;
  private attributes = NO_INPUTS;
  /** Those of WebGL1 that are part of WebGL2, and that a regl on this context may ask for. */
  readonly extensions: string[];

  constructor(readonly gl: WebGL2RenderingContext) {
    const native = Object.getPrototypeOf(gl) as Natives;
    this.spareUnit = (gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) as number) - 1;
    const extensions: Record<string, object> = {
      oes_element_index_uint: {},
      oes_texture_float: {},
      angle_instanced_arrays: {
        vertexAttribDivisorANGLE: gl.vertexAttribDivisor.bind(gl),
        drawArraysInstancedANGLE: (...args: [number, number, number, number]) => gl.drawArraysInstanced(...args),
        drawElementsInstancedANGLE: (...args: [number, number, number, number, number]) =>
          gl.drawElementsInstanced(...args),
      },
    };
    const shadows = {
      getExtension: (name: string): unknown => extensions[name.toLowerCase()] ?? native.getExtension.call(gl, name),
      getParameter: (name: number): unknown =>
        name === gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS ? this.spareUnit : native.getParameter.call(gl, name),
      texImage2D(...args: unknown[]) {
        if (args[2] === gl.RGBA && args[7] === gl.FLOAT) args[2] = gl.RGBA32F;
        native.texImage2D.apply(gl, args);
      },
      renderbufferStorage: (target: number, format: number, width: number, height: number) => {
        const sized = format === gl.DEPTH_STENCIL ? gl.DEPTH24_STENCIL8 : format === gl.RGBA4 ? gl.RGBA8 : format;
        gl.renderbufferStorageMultisample(target, this.samples, sized, width, height);
      },
    };
    this.parallel = gl.getExtension('KHR_parallel_shader_compile');
    this.setProvokingVertex('FIRST');
    this.unshadow = shadow(gl, shadows);
    this.extensions = Object.keys(extensions);
    const regl = (this.regl = this.createRegl());
    this.scope = regl(stateConfig(regl));
    this.drawCommand = regl(drawConfig(regl));
    this.blank = regl.texture();
    this.zero = { buffer: regl.buffer(new Float32Array(1)), divisor: 1 };
  }

  /** The program of these shaders. The first call starts to link it. */
  program(vertex: string, fragment: string): GlProgram {
    const { programs } = this;
    const key = vertex + fragment;
    if (!programs.has(key)) programs.set(key, new GlProgram(this, `//${programs.size}`, vertex, fragment));
    return programs.get(key)!;
  }

  /** Runs a function with `state` in force. */
  inState(work: () => void): void {
    this.scope(this.state, work);
  }

  /** Makes one draw call, in `state`. */
  draw(program: GlProgram, vertices: Vertices, uniforms: Inputs, attributes = NO_INPUTS): void {
    const { mix, backdrop, fog } = this.state;
    if (fog)
      program = program.fogged ??= this.program(
        program.vertex,
        program.fragment.replace('void main()', 'void unfogged()') + fog.glsl,
      );
    this.drawn = mix ? (program.mixing[mix] ??= this.program(program.vertex, withMix(program.fragment, mix))) : program;
    this.vertices = vertices;
    this.uniforms = mix || fog ? { ...uniforms, mixBackdrop: backdrop, fog: fog?.values } : uniforms;
    this.attributes = attributes;
    this.inState(this.drawNow);
  }

  private readonly drawNow = (): void => this.drawn.draw(this.vertices, this.uniforms, this.attributes);

  /**
   * Says which vertex of a triangle gives its `flat` varyings. Ours are the same at all three. GL takes the last, and on
   * Metal and Direct3D, which take the first, that costs a rewritten index buffer or a geometry shader in each draw.
   */
  setProvokingVertex(which: 'FIRST' | 'LAST'): void {
    const extension = this.gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
    extension?.provokingVertexWEBGL(extension[`${which}_VERTEX_CONVENTION_WEBGL`]);
  }

  /** WebGL2 promises that ours are complete, and asking would wait for all that the GPU has yet to draw. */
  createFramebuffer(options: FramebufferOptions): Framebuffer2D {
    const { gl, regl } = this;
    const answers = { checkFramebufferStatus: () => gl.FRAMEBUFFER_COMPLETE, getError: () => gl.NO_ERROR };
    return withShadows(gl, answers, () => regl.framebuffer(options));
  }

  /** Copies a rectangle of a framebuffer to the same place in a texture. It is in GL's coordinates. */
  copy(from: Framebuffer2D | null, to: Texture2D, x: number, y: number, width: number, height: number): void {
    this.bind(from, null);
    this.edit(to);
    this.gl.copyTexSubImage2D(this.gl.TEXTURE_2D, 0, x, y, x, y, width, height);
    this.unbind();
  }

  /** Binds a texture for raw calls such as `texSubImage2D`.  */
  edit(texture: Texture2D): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + this.spareUnit);
    gl.bindTexture(gl.TEXTURE_2D, (texture as unknown as { _texture: { texture: WebGLTexture } })._texture.texture);
  }

  /** Uploads part of `data` to the same place in `elements`. regl would need a new view of that part each time. */
  writeIndices(elements: Elements, data: Uint32Array, from: number, to: number): void {
    const { gl } = this;
    (elements as unknown as { _elements: { buffer: { bind(): void } } })._elements.buffer.bind();
    gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, from * data.BYTES_PER_ELEMENT, data, from, to - from);
  }

  /** Binds framebuffers for raw calls that read or blit. Call `unbind` after them. `null` is the canvas. */
  bind(read: Framebuffer2D | null, draw: Framebuffer2D | null): void {
    const { gl } = this;
    // This leaves regl's defaults in force: the canvas as the target, and no scissor.
    this.regl.poll();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, handleOf(read));
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, handleOf(draw));
  }

  unbind(): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, null);
  }

  destroy(): void {
    this.linker.stop();
    this.regl.destroy();
    for (const { handle } of this.programs.values()) this.gl.deleteProgram(handle);
    this.setProvokingVertex('LAST');
    this.unshadow();
  }

  private createRegl(): Regl {
    try {
      return reglBuild.create({ gl: this.gl, extensions: this.extensions });
    } catch (cause) {
      this.unshadow();
      if (!(cause instanceof EvalError)) throw cause;
      const message =
        "This page's Content Security Policy lets regl generate no code. Add to the app: import 'multiplane/csp';";
      throw new Error(message, { cause });
    }
  }
}

export function handleOf(framebuffer: Framebuffer2D | null): WebGLFramebuffer | null {
  return (
    framebuffer &&
    (framebuffer as unknown as { _framebuffer: { framebuffer: WebGLFramebuffer } })._framebuffer.framebuffer
  );
}
