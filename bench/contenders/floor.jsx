// Less than any renderer can do: a reconciler that does nothing, or one raw upload and a draw of plain squares.
import createReconciler from 'react-reconciler';
import { bindData, drawQuads, openHost, openProgram, orderQuads, ROW } from '../page/raw.js';
import { reactScenes } from '../page/trees.jsx';
import { crowd, MOVERS, SIDE } from '../page/world.js';

export const { props, mount, churn } = reactScenes((canvas) => {
  canvas.getContext('webgl2');
  const render = openHost(createReconciler, { createInstance: () => ({}) });
  return {
    draw: (key, texture, x, y, rotation) => <sprite key={key} src={texture} x={x} y={y} rotation={rotation} />,
    show: (element) => render(<group>{element}</group>),
  };
});

const squares = (rowsToChange) => (canvas, options) => {
  const { count, pose } = crowd(options);
  const gl = openProgram(
    canvas,
    `void main() {
      int i = gl_VertexID >> 2;
      place(vec2(read(i).x, read(i + ${count}).x) + (vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - .5) * ${SIDE}.);
    }`,
    'void main() { color = vec4(.5); }',
  );
  const rows = Math.ceil((count * 3) / ROW);
  const data = new Float32Array(rows * ROW);
  Object.values(pose(0)).forEach((column, i) => data.set(column, i * count));
  bindData(gl, gl.R32F, rows);
  orderQuads(gl, count);
  function draw(changedRows) {
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ROW, changedRows, gl.RED, gl.FLOAT, data);
    drawQuads(gl, count);
  }
  draw(rows);
  return () => draw(Math.min(rowsToChange, rows));
};

export const refs = squares(Infinity);
export const mixed = refs;
export const swarm = refs;
export const still = squares(Math.ceil((MOVERS * 3) / ROW));
