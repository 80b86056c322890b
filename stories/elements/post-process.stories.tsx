import type { Meta, StoryObj } from '@storybook/react-vite';
import {
  blur,
  brightness,
  Canvas,
  createShader,
  glow,
  Group,
  Layer,
  lut,
  PostProcess,
  Rect,
  saturation,
  Sprite,
  Text,
  TileMap,
  vignette,
  type PostProcessProps,
} from 'multiplane';
import { useState } from 'react';
import { slider } from '../parts/controls';
import { Label } from '../parts/label';
import { propsOf } from '../parts/props';
import { NIGHT } from '../parts/tables';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/PostProcess', tags: ['autodocs'], argTypes: propsOf('PostProcess') } satisfies Meta;

/** It filters all that is drawn before it. With `opacity`, a table turns day into night by degrees, and spares the HUD. */
export const DayToNight: StoryObj<PostProcessProps> = {
  args: { opacity: 0.9 },
  argTypes: { opacity: slider(0, 1) },
  render: (props) => (
    <Canvas width={640} height={360} pixelArt>
      <TileMap src="maps/village.tmj" x={-520} y={-330} scale={2} />
      <PostProcess filters={[lut(NIGHT), vignette({ strength: 0.7 })]} {...props} />
      <Hearts />
    </Canvas>
  ),
};

function Hearts() {
  return [0, 1, 2].map((i) => <Sprite key={i} priority="topmost" src="art/heart.svg" x={32 + i * 36} y={30} />);
}

function Battle() {
  const time = useTime();
  const sway = Math.sin(time * 1.3) * 150;
  return (
    <>
      <Sprite src="art/space.svg" anchor={0} />
      <Layer priority="enemy">
        {[0, 1, 2, 3].map((i) => (
          <Sprite key={i} src="art/hull.svg" x={95 + i * 150} y={100 + Math.sin(time * 2 + i * 2) * 24} scale={0.8} />
        ))}
      </Layer>
      <Sprite priority="player" src="art/ship.svg" x={320 + sway} y={295} />
      {[0, 1, 2].map((i) => (
        <Sprite
          key={i}
          priority="bullet"
          src="art/orb.svg"
          blend="add"
          x={320 + sway}
          y={260 - ((time + i / 3) % 1) * 280}
        />
      ))}
    </>
  );
}

/** Click to pause and to go on. The menu is in the last priority, so it stays sharp. */
export const PauseMenu: StoryObj<{ sigma: number }> = {
  args: { sigma: 7 },
  argTypes: { sigma: slider(0, 30) },
  render: ({ sigma }) => (
    <Canvas width={640} height={360}>
      <Pausing sigma={sigma} />
    </Canvas>
  ),
};

function Pausing({ sigma }: { sigma: number }) {
  const [paused, setPaused] = useState(true);
  return (
    <Group cursor="pointer" onClick={() => setPaused(!paused)}>
      <Battle />
      <PostProcess filters={paused ? [blur(sigma), saturation(0.7), brightness(0.8)] : []} />
      <Layer priority="topmost" x={320} y={180} visible={paused}>
        <Text y={-62} fontSize={44} fontWeight={700} shadow={{ y: 3, blur: 4 }}>
          Paused
        </Text>
        <Rect
          y={14}
          width={190}
          height={48}
          cornerRadius={24}
          fill="#ffd35c"
          shadow={{ y: 4, blur: 6, color: '#0008' }}
        >
          <Text fontSize={20} fontWeight={700} color="#2a1b00">
            Go on
          </Text>
        </Rect>
        <Label y={70}>Wave 3 of 8</Label>
      </Layer>
    </Group>
  );
}

/** A shader of your own goes in the same list as the stock filters. With `over`, it takes in the HUD too. */
export const Crt: StoryObj<{ bulge: number; lines: number }> = {
  name: 'CRT',
  args: { bulge: 0.16, lines: 0.35 },
  argTypes: { bulge: slider(0, 0.5), lines: slider(0, 1) },
  render: (uniforms) => (
    <Canvas width={640} height={360}>
      <Battle />
      <Hearts />
      <PostProcess over filters={[glow({ radius: 6, threshold: 0.4 }), tube(uniforms), vignette()]} />
    </Canvas>
  ),
};

const tube = createShader(
  `vec4 shade(vec2 at) {
    vec2 middle = uvOf(at) - .5;
    middle *= 1. + dot(middle, middle) * bulge + .02;
    vec2 seen = bounds.xy + (middle + .5) * bounds.zw, fringe = vec2(1.2, 0);
    vec3 color = vec3(picture(seen + fringe).r, picture(seen).g, picture(seen - fringe).b) + vec3(.02, .04, .05);
    float line = 1. + lines * sin(at.y * 2.094);
    vec2 edge = (.5 - abs(middle)) * bounds.zw;
    return vec4(color * line * smoothstep(0., 3., min(edge.x, edge.y)), 1);
  }`,
  { bulge: 0, lines: 0 },
);
