// WebGL and React with no renderer between, for the floors.
import { HEIGHT, WIDTH } from './world.js';

/** Texels in a row of a data texture. */
export const ROW = 1024;

/** A context that blends, with this program in use. The vertex shader may call `place(vec2 pixels)`. */
export function openProgram(canvas, vertex, fragment, height = HEIGHT) {
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  const program = gl.createProgram();
  const sources = {
    VERTEX_SHADER: `uniform highp sampler2D data;
      vec4 read(int i) { return texelFetch(data, ivec2(i & ${ROW - 1}, i >> ${Math.log2(ROW)}), 0); }
      void place(vec2 at) { gl_Position = vec4(at / vec2(${WIDTH / 2}, ${-height / 2}) + vec2(-1, 1), 0, 1); }
      ${vertex}`,
    FRAGMENT_SHADER: `precision mediump float; out vec4 color; ${fragment}`,
  };
  for (const [kind, source] of Object.entries(sources)) {
    const shader = gl.createShader(gl[kind]);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform1i(gl.getUniformLocation(program, 'picture'), 1);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.clearColor(0, 0, 0, 1);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  return gl;
}

/** Makes `data` a texture of floats, and leaves it bound. */
export function bindData(gl, format, rows) {
  gl.activeTexture(gl.TEXTURE0);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, ROW, rows);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
}

/** Puts the two triangles of `slot` at a position of the draw order. */
export function writeQuad(indices, position, slot) {
  const at = position * 6;
  indices[at] = slot * 4;
  indices[at + 1] = indices[at + 4] = slot * 4 + 1;
  indices[at + 2] = indices[at + 3] = slot * 4 + 2;
  indices[at + 5] = slot * 4 + 3;
}

export function orderQuads(gl, count, slotAt = (position) => position) {
  const indices = new Uint32Array(count * 6);
  for (let i = 0; i < count; i++) writeQuad(indices, i, slotAt(i));
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
}

export function drawQuads(gl, count) {
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawElements(gl.TRIANGLES, count * 6, gl.UNSIGNED_INT, 0);
}

const nothing = () => {};
const CONTEXT = {};
const SYNC = 2;

/** Gives `render(element)`, on a host that does only what `methods` say. */
export function openHost(createReconciler, methods) {
  let priority = 0;
  const host = {
    supportsMutation: true,
    isPrimaryRenderer: false,
    noTimeout: -1,
    getRootHostContext: () => CONTEXT,
    getChildHostContext: () => CONTEXT,
    prepareForCommit: () => null,
    resolveUpdatePriority: () => priority || SYNC,
    getCurrentUpdatePriority: () => priority,
    setCurrentUpdatePriority: (value) => (priority = value),
    ...methods,
  };
  const reconciler = createReconciler(
    new Proxy(host, { get: (_, name) => host[name] ?? (name.startsWith('supports') ? false : nothing) }),
  );
  const errors = [reportError, reportError, reportError];
  const root = reconciler.createContainer({}, 1, null, false, null, '', ...errors, nothing, null);
  return (element) => {
    reconciler.updateContainerSync(element, root);
    reconciler.flushSyncWork();
  };
}
