import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Sprite, Translucent, useFrame } from 'multiplane';
import { Draw, type DrawContext, type DrawProps } from 'multiplane/regl';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Draw', tags: ['autodocs'], argTypes: propsOf('Draw') } satisfies Meta;

/** Your own regl command, here between two sprites and inside a fade. */
export const Basic: StoryObj<Omit<DrawProps<never>, 'setup' | 'draw'>> = {
  args: { blend: 'add', rotation: 0, scale: 1, opacity: 1 },
  argTypes: { rotation: slider(-3.1, 3.1), scale: slider(0.3, 2), opacity: slider(0, 1) },
  render: (props) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/space.svg" anchor={0} />
      <Translucent sort="tree" x={320} y={180} opacity={0.9}>
        <Sprite src="art/hull.svg" x={-110} />
        <Aurora {...props} />
        <Sprite src="art/ship.svg" x={110} />
      </Translucent>
    </Canvas>
  ),
};

function Aurora(props: Omit<DrawProps<never>, 'setup' | 'draw'>) {
  // While a callback is enabled, frames are drawn.
  useFrame(() => {});
  return (
    <Draw
      {...props}
      setup={(regl) =>
        regl({
          vert: `attribute vec2 at;
            uniform mat4 matrix;
            uniform float time;
            varying vec2 uv;
            void main() {
              uv = at;
              float wave = sin(at.x * 9. + time) * 35. + sin(at.x * 23. - time * 1.7) * 10.;
              gl_Position = matrix * vec4(at.x * 600. - 300., wave + 60. - at.y * 170., 0, 1);
            }`,
          frag: `precision highp float;
            uniform float opacity;
            varying vec2 uv;
            void main() {
              float light = smoothstep(0., .08, uv.y) * pow(1. - uv.y, 2.) * sin(uv.x * 3.14) * (.85 + .15 * sin(uv.x * 140.));
              gl_FragColor = vec4(mix(vec3(.1, 1, .6), vec3(.9, .2, 1), uv.y), 1) * light * opacity;
            }`,
          attributes: { at: Array.from({ length: 202 }, (_, i) => [(i >> 1) / 100, i % 2]) },
          uniforms: {
            matrix: regl.prop<DrawContext, 'matrix'>('matrix'),
            time: regl.prop<DrawContext, 'time'>('time'),
            opacity: regl.prop<DrawContext, 'opacity'>('opacity'),
          },
          primitive: 'triangle strip',
          count: 202,
        })
      }
      draw={(context, ribbon) => ribbon(context)}
    />
  );
}
