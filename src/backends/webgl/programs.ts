/**
 * Programs that are linked before they are needed. regl links a program when it makes a command, and at once asks for
 * its uniforms, which waits for the driver. One that was linked here has had time to finish, on the driver's own
 * threads where it has `KHR_parallel_shader_compile`.
 */
export class EarlyPrograms {
  /** By their two sources. */
  private readonly programs = new Map<string, WebGLProgram>();

  constructor(private readonly gl: WebGL2RenderingContext) {
    gl.getExtension('KHR_parallel_shader_compile');
  }

  linkAhead(vertex: string, fragment: string): void {
    const { gl, programs } = this;
    if (programs.has(vertex + fragment) || gl.isContextLost()) return;
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      // It lasts as long as the program does.
      gl.deleteShader(shader);
    }
    // The context's own method asks for the result.
    (Object.getPrototypeOf(gl) as WebGL2RenderingContext).linkProgram.call(gl, program);
    programs.set(vertex + fragment, program);
  }

  /** Hands a program over, if there is one of these sources. */
  take(vertex: string, fragment: string): WebGLProgram | undefined {
    const program = this.programs.get(vertex + fragment);
    this.programs.delete(vertex + fragment);
    return program;
  }

  destroy(): void {
    for (const program of this.programs.values()) this.gl.deleteProgram(program);
  }
}
