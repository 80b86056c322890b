// Only the work that no renderer can avoid: a reconciler that does nothing, or one raw upload and draw.
import createReconciler from 'react-reconciler';
import { reactScenes } from '../page/trees.jsx';
import { crowd, HEIGHT, MOVERS, SIDE, WIDTH } from '../page/world.js';

const nothing = () => {};
const CONTEXT = {};
const SYNC = 2;
let priority = 0;
const needed = {
  supportsMutation: true,
  isPrimaryRenderer: false,
  noTimeout: -1,
  createInstance: () => ({}),
  getRootHostContext: () => CONTEXT,
  getChildHostContext: () => CONTEXT,
  prepareForCommit: () => null,
  resolveUpdatePriority: () => priority || SYNC,
  getCurrentUpdatePriority: () => priority,
  setCurrentUpdatePriority: (value) => (priority = value),
};
const reconciler = createReconciler(
  new Proxy(needed, { get: (_, name) => needed[name] ?? (name.startsWith('supports') ? false : nothing) }),
);

export const { props, mount, churn } = reactScenes((canvas) => {
  canvas.getContext('webgl2');
  const root = reconciler.createContainer(
    {},
    1,
    null,
    false,
    null,
    '',
    reportError,
    reportError,
    reportError,
    nothing,
    null,
  );
  return {
    draw: (key, texture, x, y, rotation) => <sprite key={key} src={texture} x={x} y={y} rotation={rotation} />,
    show(element) {
      reconciler.updateContainerSync(<group>{element}</group>, root);
      reconciler.flushSyncWork();
    },
  };
});

/** Blended squares of the sprites' size, with no texture and no turn. */
function openSquares(canvas, count) {
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  const program = gl.createProgram();
  const sources = {
    VERTEX_SHADER: `uniform highp sampler2D columns;
      float read(int i) { return texelFetch(columns, ivec2(i & 1023, i >> 10), 0).x; }
      void main() {
        int i = gl_VertexID >> 2;
        vec2 at = vec2(read(i), read(i + ${count})) + (vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - .5) * ${SIDE}.;
        gl_Position = vec4(at / vec2(${WIDTH / 2}, ${-HEIGHT / 2}) + vec2(-1, 1), 0, 1);
      }`,
    FRAGMENT_SHADER: 'out lowp vec4 color; void main() { color = vec4(.5); }',
  };
  for (const [kind, source] of Object.entries(sources)) {
    const shader = gl.createShader(gl[kind]);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  const indices = Uint32Array.from({ length: count * 6 }, (_, i) => Math.floor(i / 6) * 4 + [0, 1, 2, 2, 1, 3][i % 6]);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  const rows = Math.ceil((count * 3) / 1024);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R32F, 1024, rows);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  return {
    rows,
    draw: (data, changedRows) => {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1024, changedRows, gl.RED, gl.FLOAT, data);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.drawElements(gl.TRIANGLES, count * 6, gl.UNSIGNED_INT, 0);
    },
  };
}

const raw = (rowsToChange) => (canvas, options) => {
  const { count, pose } = crowd(options);
  const { rows, draw } = openSquares(canvas, count);
  const data = new Float32Array(rows * 1024);
  Object.values(pose(0)).forEach((column, i) => data.set(column, i * count));
  draw(data, rows);
  return () => draw(data, Math.min(rowsToChange, rows));
};

export const refs = raw(Infinity);
export const mixed = refs;
export const swarm = refs;
export const still = raw(Math.ceil((MOVERS * 3) / 1024));
