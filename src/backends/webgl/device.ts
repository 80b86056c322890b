import type { DrawCommand, DrawConfig, Elements, Framebuffer2D, Regl, Texture2D } from 'regl';
import createRegl from 'regl/dist/regl.unchecked.js';
import { EarlyPrograms } from './programs.js';

type Natives = Record<'getExtension' | 'getParameter' | 'texImage2D', (...args: unknown[]) => unknown> &
  Pick<
    WebGL2RenderingContext,
    'getActiveAttrib' | 'getActiveUniform' | 'createProgram' | 'attachShader' | 'linkProgram'
  >;

interface ProvokingVertex {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: number;
  readonly LAST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/**
 * regl on a WebGL2 context. regl is written for WebGL1, so a few methods of the context are shadowed until `destroy`,
 * and the few things that regl cannot do are done here without upsetting the state that it caches.
 */
export class GlDevice {
  readonly regl: Regl;
  readonly programs: EarlyPrograms;
  /** The program that regl is given for the command that it is making, in place of a new one. */
  private linked: WebGLProgram | undefined;
  /** What the next renderbuffers are allocated with. */
  samples = 0;
  /** Whether the context is running a user's commands, whose own regl checks them. */
  lent = false;
  /** Of the programs that the driver has refused, until a frame reports them. */
  readonly linkErrors: Error[] = [];
  /** A texture unit that regl does not know of. */
  private readonly spareUnit: number;
  private readonly shadowed: string[];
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
      // Chromium lists gl_VertexID as an attribute.
      getActiveAttrib(program: WebGLProgram, index: number) {
        const info = native.getActiveAttrib.call(gl, program, index);
        return info?.name.startsWith('gl_') ? null : info;
      },
      // regl knows no integer samplers, and would set an array of matrices one by one. As one matrix, it goes whole.
      getActiveUniform(program: WebGLProgram, index: number) {
        const info = native.getActiveUniform.call(gl, program, index);
        if (info?.type === gl.UNSIGNED_INT_SAMPLER_2D) return { name: info.name, size: 1, type: gl.SAMPLER_2D };
        return info?.type === gl.FLOAT_MAT4 ? { name: info.name.replace('[0]', ''), size: 1, type: info.type } : info;
      },
      createProgram: () => this.linked ?? native.createProgram.call(gl),
      attachShader: (program: WebGLProgram, shader: WebGLShader) => {
        if (!this.linked) native.attachShader.call(gl, program, shader);
      },
      linkProgram: (program: WebGLProgram) => {
        if (!this.linked) native.linkProgram.call(gl, program);
        if (!this.lent && !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost())
          this.linkErrors.push(linkErrorOf(gl, program));
      },
      texImage2D(...args: unknown[]) {
        if (args[2] === gl.RGBA && args[7] === gl.FLOAT) args[2] = gl.RGBA32F;
        native.texImage2D.apply(gl, args);
      },
      renderbufferStorage: (target: number, format: number, width: number, height: number) => {
        const sized = format === gl.DEPTH_STENCIL ? gl.DEPTH24_STENCIL8 : format === gl.RGBA4 ? gl.RGBA8 : format;
        gl.renderbufferStorageMultisample(target, this.samples, sized, width, height);
      },
    };
    this.programs = new EarlyPrograms(gl);
    this.setProvokingVertex('FIRST');
    Object.assign(gl, shadows);
    this.shadowed = Object.keys(shadows);
    this.extensions = Object.keys(extensions);
    try {
      this.regl = createRegl({ gl, extensions: this.extensions });
    } catch (cause) {
      this.unshadow();
      if (!(cause instanceof EvalError)) throw cause;
      const message =
        "multiplane draws with regl, which generates code: the Content Security Policy must allow 'unsafe-eval'.";
      throw new Error(message, { cause });
    }
  }

  /** Makes a command, with the program that was linked ahead for it if there is one. */
  command(config: DrawConfig & { vert: string; frag: string }): DrawCommand {
    this.linked = this.programs.take(config.vert, config.frag);
    try {
      return this.regl(config);
    } finally {
      this.linked = undefined;
    }
  }

  /**
   * Says which vertex of a triangle gives its `flat` varyings. Ours are the same at all three. GL takes the last, and on
   * Metal and Direct3D, which take the first, that costs a rewritten index buffer or a geometry shader in each draw.
   */
  setProvokingVertex(which: 'FIRST' | 'LAST'): void {
    const extension = this.gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
    extension?.provokingVertexWEBGL(extension[`${which}_VERTEX_CONVENTION_WEBGL`]);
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
    this.regl.destroy();
    this.programs.destroy();
    this.setProvokingVertex('LAST');
    this.unshadow();
  }

  private unshadow(): void {
    for (const name of this.shadowed) Reflect.deleteProperty(this.gl, name);
  }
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

export function handleOf(framebuffer: Framebuffer2D | null): WebGLFramebuffer | null {
  return (
    framebuffer &&
    (framebuffer as unknown as { _framebuffer: { framebuffer: WebGLFramebuffer } })._framebuffer.framebuffer
  );
}
