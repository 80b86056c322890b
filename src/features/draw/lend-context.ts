import { handleOf, type GlDevice } from '../../backends/webgl/device.js';
import { withShadows } from '../../backends/webgl/shadows.js';
import type { GlTarget } from '../../backends/webgl/target.js';

/**
 * Lends the context to a user's code, for which `target` is then the canvas. Afterwards, all that the code may have
 * changed is put back.
 */
export function lend(device: GlDevice, target: GlTarget, work: () => void): void {
  const { gl } = device;
  const native = Object.getPrototypeOf(gl) as WebGL2RenderingContext;
  const own = handleOf(target.framebuffer);
  const resolved = target.samples > 0 && handleOf(target.picture.framebuffer);

  /** Samples cannot be read, so they are resolved first, as a browser does for a canvas. */
  const reading =
    (name: 'readPixels' | 'copyTexImage2D' | 'copyTexSubImage2D') =>
    (...args: unknown[]) => {
      const resolves = resolved && gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) === own;
      if (resolves) {
        const { width, height } = target;
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
        gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved);
      }
      Reflect.apply(Reflect.get(native, name), gl, args);
      if (resolves) gl.bindFramebuffer(gl.FRAMEBUFFER, own);
    };

  const shadows = {
    drawingBufferWidth: target.width,
    drawingBufferHeight: target.height,
    bindFramebuffer(point: number, framebuffer: WebGLFramebuffer | null) {
      native.bindFramebuffer.call(gl, point, framebuffer ?? own);
    },
    // regl fails on gl_VertexID, which Chromium lists as an attribute, and knows no integer samplers.
    getActiveAttrib(program: WebGLProgram, index: number) {
      const info = native.getActiveAttrib.call(gl, program, index);
      return info?.name.startsWith('gl_') ? null : info;
    },
    getActiveUniform(program: WebGLProgram, index: number) {
      const info = native.getActiveUniform.call(gl, program, index);
      return info?.type === gl.UNSIGNED_INT_SAMPLER_2D ? { name: info.name, size: 1, type: gl.SAMPLER_2D } : info;
    },
    readPixels: reading('readPixels'),
    copyTexImage2D: reading('copyTexImage2D'),
    copyTexSubImage2D: reading('copyTexSubImage2D'),
  };
  device.setProvokingVertex('LAST');
  try {
    withShadows(gl, shadows, work);
  } finally {
    device.setProvokingVertex('FIRST');
    reclaim(device);
  }
}

/** Puts back the state that our regl believes in, and what it has never heard of. */
export function reclaim({ gl, regl }: GlDevice): void {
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
