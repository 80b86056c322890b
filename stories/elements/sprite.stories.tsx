import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, createShader, Sprite, Text, useFrame, type SpriteNode, type SpriteProps } from 'multiplane';
import { useRef } from 'react';
import { ALL_BLENDS, choice, slider } from '../parts/controls';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Sprite', tags: ['autodocs'], argTypes: propsOf('Sprite') } satisfies Meta;

/** A picture, or with no `src` a plain rectangle of colour. */
export const Basic: StoryObj<SpriteProps> = {
  args: { rotation: 0.3, scale: 2, opacity: 1, flash: 0, color: '#ffffff', blend: 'normal' },
  argTypes: {
    rotation: slider(-3.1, 3.1),
    scale: slider(0.5, 4),
    opacity: slider(0, 1),
    flash: slider(0, 1),
    color: { control: 'color' },
    blend: choice(ALL_BLENDS),
  },
  render: (props) => (
    <Canvas width={640} height={360}>
      <Sprite src="art/space.svg" anchor={0} />
      <Sprite src="art/ship.svg" x={320} y={180} priority="player" {...props} />
    </Canvas>
  ),
};

/** `slice` keeps the corners at their size, and `tile` repeats a picture, here scrolled through a ref. */
export const SliceAndTile: StoryObj<{ width: number; height: number; speed: number }> = {
  args: { width: 380, height: 160, speed: 40 },
  argTypes: { width: slider(40, 620, 1), height: slider(40, 340, 1), speed: slider(-200, 200, 1) },
  render: ({ width, height, speed }) => (
    <Canvas width={640} height={360}>
      <Floor speed={speed} />
      <Sprite src="art/panel.svg" slice={24} x={320} y={180} width={width} height={height}>
        <Text fontSize={22} color="#bfefff">
          {width} x {height}
        </Text>
      </Sprite>
    </Canvas>
  ),
};

function Floor({ speed }: { speed: number }) {
  const floor = useRef<SpriteNode>(null);
  useFrame((delta) => {
    floor.current!.tileOffsetY += speed * delta;
  });
  return <Sprite ref={floor} src="art/plates.svg" tile anchor={0} width={640} height={360} />;
}

/** Pictures of any shape fill one size of box by `fit`. With their corners and shadows, they are one draw. */
export const WallOfPhotos: StoryObj<SpriteProps> = {
  args: { fit: 'cover', cornerRadius: 12 },
  argTypes: { fit: choice(['fill', 'contain', 'cover']), cornerRadius: slider(0, 70, 1) },
  render: (props) => (
    <Canvas width={640} height={360} background="#ece5d8">
      {['alps', 'dunes', 'fjord', 'night', 'meadow', 'heath'].map((name, i) => (
        <Sprite
          key={name}
          src={`art/view-${name}.svg`}
          x={120 + (i % 3) * 200}
          y={97 + Math.floor(i / 3) * 162}
          width={176}
          height={132}
          rotation={Math.sin(i * 2.6 + 4) * 0.06}
          shadow={{ y: 6, blur: 6, color: '#3a281080' }}
          {...props}
        />
      ))}
      <Sprite src="art/ship.svg" x={225} y={180} rotation={0.4} shadow={{ x: 4, y: 6, blur: 3, color: '#000a' }} />
    </Canvas>
  ),
};

/** A shader takes the place of the texel. These share one draw call, each with its own `amount`. */
export const Dissolve: StoryObj<{ edge: string }> = {
  args: { edge: '#ff9d2e' },
  argTypes: { edge: { control: 'color' } },
  render: ({ edge }) => (
    <Canvas width={640} height={240}>
      <Sprite src="art/space.svg" anchor={0} />
      <Wrecks edge={edge} />
    </Canvas>
  ),
};

const dissolve = createShader(
  `float noise(vec2 at) {
    vec2 cell = floor(at), part = smoothstep(0., 1., fract(at));
    vec4 n = fract(sin(dot(cell, vec2(1, 7)) + vec4(0, 1, 7, 8)) * 43.7);
    return mix(mix(n.x, n.y, part.x), mix(n.z, n.w, part.x), part.y);
  }

  vec4 shade(vec2 at) {
    float left = noise(at / 16.) * .7 + noise(at / 5.) * .3 - amount;
    vec4 color = picture(at);
    return mix(edge * color.a, color, smoothstep(.03, .1, left)) * smoothstep(0., .02, left);
  }`,
  { amount: 0, edge: 'orange' },
);

function Wrecks({ edge }: { edge: string }) {
  const time = useTime();
  return [0, 1, 2, 3].map((i) => (
    <Sprite
      key={i}
      src="art/hull.svg"
      x={86 + i * 156}
      y={120}
      width={140}
      shader={dissolve({ edge, amount: 0.35 - Math.cos(time * 0.6 + i * 0.45) * 0.45 })}
    />
  ));
}
