/** The props of a `<Draw>` of a square about its origin, in a premultiplied colour. */
export const square = (color, side = 4) => ({
  setup: (regl) =>
    regl({
      vert: `attribute vec2 corner;
        uniform mat4 matrix;
        void main() { gl_Position = matrix * vec4(corner * ${side / 2}., 0, 1); }`,
      frag: `precision highp float;
        uniform float opacity;
        void main() { gl_FragColor = vec4(${color.join()}) * opacity; }`,
      attributes: { corner: [-1, -1, 1, -1, -1, 1, 1, 1] },
      uniforms: { matrix: regl.prop('matrix'), opacity: regl.prop('opacity') },
      primitive: 'triangle strip',
      count: 4,
    }),
  draw: (context, command) => command(context),
});
