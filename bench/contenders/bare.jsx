// The least that draws the right picture: for each case, a program that can draw nothing else, and checks nothing.
import createReconciler from 'react-reconciler';
import { bindData, drawQuads, openHost, openProgram, orderQuads, ROW, writeQuad } from '../page/raw.js';
import { reactScenes } from '../page/trees.jsx';
import { crowd, GHOST_OPACITY, HEIGHT, MOVERS, PART_SIDE, PARTS, range, sheet, SIDE, WIDTH } from '../page/world.js';

/** `record` is GLSL for the `x`, `y`, rotation and texture of sprite `i`. */
function openSprites(canvas, { textures = 8, side = SIDE, height }, record = 'read(i)') {
  const gl = openProgram(
    canvas,
    `out vec2 uv;
    void main() {
      int i = gl_VertexID >> 2;
      vec4 sprite = ${record};
      vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
      float c = cos(sprite.z), s = sin(sprite.z);
      uv = vec2((sprite.w + corner.x) / ${textures}., corner.y);
      place(sprite.xy + mat2(c, s, -s, c) * (corner - .5) * ${side}.);
    }`,
    'uniform sampler2D picture; in vec2 uv; void main() { color = texture(picture, uv); }',
    height,
  );
  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, sheet(textures));
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
  return gl;
}

/** Four floats for each sprite. `upload(count)` sends those of the first so many. */
function openRecords(gl, room) {
  const data = new Float32Array(Math.ceil(room / ROW) * ROW * 4);
  bindData(gl, gl.RGBA32F, data.length / ROW / 4);
  const upload = (count) =>
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, Math.min(count, ROW), Math.ceil(count / ROW), gl.RGBA, gl.FLOAT, data);
  return { data, upload };
}

/** The sprites are one linked list. React appends one when it is the last, and otherwise puts it before another. */
export const { props, mount, churn } = reactScenes((canvas, options) => {
  const gl = openSprites(canvas, options);
  const { data, upload } = openRecords(gl, options.count * 2);
  const indices = new Uint32Array(options.count * 6);
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices.byteLength, gl.DYNAMIC_DRAW);
  const group = { slot: -1, previous: null, next: null };
  group.previous = group.next = group;
  const free = [];
  let slots = 0;
  let reordered = false;

  function write({ slot }, { x, y, rotation, src }) {
    data[slot * 4] = x;
    data[slot * 4 + 1] = y;
    data[slot * 4 + 2] = rotation;
    data[slot * 4 + 3] = src;
  }
  function insertBefore(_, node, next = group) {
    node.previous = next.previous;
    node.next = next;
    next.previous = node.previous.next = node;
    reordered = true;
  }
  const render = openHost(createReconciler, {
    createInstance(type, given) {
      if (type === 'group') return group;
      const node = { slot: free.pop() ?? slots++, previous: null, next: null };
      write(node, given);
      return node;
    },
    commitUpdate: (node, _type, _before, after) => node === group || write(node, after),
    appendInitialChild: insertBefore,
    appendChild: insertBefore,
    insertBefore,
    removeChild(_, { slot, previous, next }) {
      previous.next = next;
      next.previous = previous;
      free.push(slot);
      reordered = true;
    },
  });
  return {
    draw: (key, texture, x, y, rotation) => <sprite key={key} src={texture} x={x} y={y} rotation={rotation} />,
    show(element) {
      render(<group>{element}</group>);
      if (reordered) {
        for (let node = group.next, i = 0; node !== group; node = node.next) writeQuad(indices, i++, node.slot);
        gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, 0, indices);
        reordered = false;
      }
      upload(slots);
      drawQuads(gl, options.count);
    },
  };
});

class Handle {
  constructor(data, slot) {
    this.data = data;
    this.at = slot * 4;
  }
  set x(value) {
    this.data[this.at] = value;
  }
  set y(value) {
    this.data[this.at + 1] = value;
  }
  set rotation(value) {
    this.data[this.at + 2] = value;
  }
}

function move(nodes, { x, y, rotation }) {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    node.x = x[i];
    node.y = y[i];
    node.rotation = rotation[i];
  }
}

function openHandles(canvas, options, slotOf = (i) => i) {
  const { count, pose, texture } = crowd(options);
  const gl = openSprites(canvas, options);
  const { data, upload } = openRecords(gl, count + MOVERS);
  const nodes = range(count).map((i) => new Handle(data, slotOf(i)));
  for (let i = 0; i < count; i++) data[slotOf(i) * 4 + 3] = texture[i];
  move(nodes, pose(0));
  orderQuads(gl, count, slotOf);
  upload(count + MOVERS);
  return { gl, count, pose, nodes, upload };
}

export function refs(canvas, options) {
  const { gl, count, pose, nodes, upload } = openHandles(canvas, options);
  return (frame) => {
    move(nodes, pose(frame));
    upload(count);
    drawQuads(gl, count);
  };
}

/** It is told which sprites move, and keeps them side by side. */
export function still(canvas, options) {
  const apart = options.count / MOVERS;
  const { gl, count, pose, nodes, upload } = openHandles(canvas, options, (i) => (i % apart ? MOVERS + i : i / apart));
  return (frame) => {
    const { x, y } = pose(frame);
    for (let i = 0; i < count; i += apart) {
      nodes[i].x = x[i];
      nodes[i].y = y[i];
    }
    upload(MOVERS);
    drawQuads(gl, count);
  };
}

export function swarm(canvas, options) {
  const { count, pose, texture } = crowd(options);
  const columns = range(4).map((column) => `read(i + ${column * count}).x`);
  const gl = openSprites(canvas, options, `vec4(${columns.join()})`);
  const data = new Float32Array(Math.ceil((count * 4) / ROW) * ROW);
  const upload = (floats) =>
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ROW, Math.ceil(floats / ROW), gl.RED, gl.FLOAT, data);
  bindData(gl, gl.R32F, data.length / ROW);
  data.set(texture, count * 3);
  upload(data.length);
  orderQuads(gl, count);
  return (frame) => {
    const { x, y, rotation } = pose(frame);
    data.set(x);
    data.set(y, count);
    data.set(rotation, count * 2);
    upload(count * 3);
    drawQuads(gl, count);
  };
}

/** The whole pixels that a ghost can cover, and where its origin is among them. */
const CELL = { width: 46, height: 54, x: 23, y: 31 };

/** Each plain ghost is drawn into a cell of its own on a sheet, and laid down from there. */
export function ghosts(canvas, options) {
  if (options.glowing || options.antialias) return undefined;
  const { count, pose } = crowd(options);
  const columns = Math.floor(WIDTH / CELL.width);
  const height = Math.ceil(count / columns) * CELL.height;
  const size = `vec2(${CELL.width}, ${CELL.height})`;
  const origin = `vec2(${CELL.x}, ${CELL.y})`;
  const cellOf = (ghost) => `vec2((${ghost}) % ${columns}, (${ghost}) / ${columns}) * ${size}`;

  const offsets = `vec2[](${PARTS.map((part) => `vec2(${part.join()})`).join()})`;
  const at = `${cellOf('i / 6')} + ${origin} + fract(read(i / 6).xy) + ${offsets}[i % 6]`;
  const part = `vec4(${at}, i % 6 == 5 ? read(i / 6).z : 0., i % 6)`;
  const gl = openSprites(canvas, { side: PART_SIDE, height }, part);
  const parts = gl.getParameter(gl.CURRENT_PROGRAM);
  openProgram(
    canvas,
    `out vec2 uv;
    void main() {
      int i = gl_VertexID >> 2;
      vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * ${size};
      uv = ${cellOf('i')} + corner;
      uv.y = ${height}. - uv.y;
      place(floor(read(i).xy) - ${origin} + corner);
    }`,
    `uniform sampler2D cells; in highp vec2 uv;
    void main() { color = texelFetch(cells, ivec2(uv), 0) * ${GHOST_OPACITY}; }`,
  );
  const wholes = gl.getParameter(gl.CURRENT_PROGRAM);
  gl.uniform1i(gl.getUniformLocation(wholes, 'cells'), 2);

  const cells = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  gl.activeTexture(gl.TEXTURE2);
  gl.bindTexture(gl.TEXTURE_2D, cells);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, WIDTH, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, cells, 0);
  const { data, upload } = openRecords(gl, count);
  const nodes = range(count).map((i) => new Handle(data, i));
  orderQuads(gl, count * PARTS.length);

  function pass(program, target, quads) {
    gl.useProgram(program);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, WIDTH, target ? height : HEIGHT);
    gl.clearColor(0, 0, 0, target ? 0 : 1);
    drawQuads(gl, quads);
  }
  return (frame) => {
    move(nodes, pose(frame));
    upload(count);
    pass(parts, framebuffer, count * PARTS.length);
    pass(wholes, null, count);
  };
}
