import { handleOf, type Gpu } from './adapter.js';
import type { Target } from './target.js';

/**
 * Lends the context to a user's code, for which `target` is then the canvas. Afterwards, all that the code may have
 * changed is put back.
 */
export function lend(gpu: Gpu, target: Target, work: () => void): void {
  const { gl } = gpu;
  const native = Object.getPrototypeOf(gl) as WebGL2RenderingContext;
  const shadows = {
    drawingBufferWidth: target.width,
    drawingBufferHeight: target.height,
    bindFramebuffer(point: number, framebuffer: WebGLFramebuffer | null) {
      native.bindFramebuffer.call(gl, point, framebuffer ?? handleOf(target.framebuffer));
    },
    // Browsers warn of a clear with nothing to clear.
    clear: (buffers: number) => buffers && native.clear.call(gl, buffers),
    // This build of regl checks nothing, and a broken shader would draw nothing and not say why.
    linkProgram(program: WebGLProgram) {
      native.linkProgram.call(gl, program);
      if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return;
      const logs = [
        ...gl.getAttachedShaders(program)!.map((shader) => gl.getShaderInfoLog(shader)),
        gl.getProgramInfoLog(program),
      ];
      throw new Error(`A shader of a <Draw> does not compile: ${logs.find(Boolean)}`);
    },
  };
  for (const [name, value] of Object.entries(shadows)) Object.defineProperty(gl, name, { value, configurable: true });
  try {
    work();
  } finally {
    for (const name in shadows) Reflect.deleteProperty(gl, name);
    reclaim(gpu);
  }
}

/** Puts back the state that our regl believes in, and what it has never heard of. */
export function reclaim({ gl, regl }: Gpu): void {
  if (gl.getParameter(gl.TRANSFORM_FEEDBACK_ACTIVE)) gl.endTransformFeedback();
  gl.bindVertexArray(null);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.disable(gl.RASTERIZER_DISCARD);
  for (let unit = 0; unit < regl.limits.maxCombinedTextureUnits; unit++) gl.bindSampler(unit, null);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  gl.pixelStorei(gl.PACK_ALIGNMENT, 4);
  // prettier-ignore
  for (const name of [
    gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS,
    gl.PACK_ROW_LENGTH, gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS,
  ]) gl.pixelStorei(name, 0);
  // oxlint-disable-next-line no-underscore-dangle
  regl._refresh();
}
