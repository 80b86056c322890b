import type { Meta, StoryObj } from '@storybook/react-vite';
import {
  box,
  Camera,
  Canvas,
  Circle,
  Group,
  Light,
  Model,
  Particles,
  plane,
  sphere,
  Sprite,
  TileMap,
  Translucent,
  type LightProps,
} from 'multiplane';
import { useState } from 'react';
import { slider } from '../parts/controls';
import { GOBLIN } from '../parts/goblin';
import { Label } from '../parts/label';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Light', tags: ['autodocs'], argTypes: propsOf('Light') } satisfies Meta;

/** It lights what is under the same camera. */
export const Basic: StoryObj<LightProps> = {
  args: { kind: 'point', color: '#ffb870', intensity: 2, x: 230, y: 90, z: 170, range: 520 },
  argTypes: {
    intensity: slider(0, 4),
    x: slider(0, 640, 1),
    y: slider(0, 360, 1),
    z: slider(-60, 400, 1),
    range: slider(100, 900, 1),
  },
  render: (props) => (
    <Canvas width={640} height={360}>
      <Light kind="ambient" color="#6f7fff" intensity={0.15} />
      <Light {...props} />
      <Model geometry={plane(640, 360)} x={320} y={180} z={-90} color="#8a8a99" />
      <Model geometry={sphere(85)} x={320} y={190} />
    </Canvas>
  ),
};

function Lantern({ color, phase, range }: { color: string; phase: number; range: number }) {
  const angle = useTime() * 0.8 + phase;
  return (
    <Light
      kind="point"
      color={color}
      intensity={2}
      range={range}
      x={320 + Math.sin(angle) * 220}
      y={170 + Math.cos(angle) * 90}
      z={110}
    >
      <Sprite src="art/glow.svg" color={color} blend="add" width={70} />
      <Model geometry={sphere(5)} lit={false} />
    </Light>
  );
}

/** Lights fall on models, and on any flat thing that is `lit`: the right-hand ship is a sprite. */
export const Lanterns: StoryObj<{ ambient: number; sun: number; range: number }> = {
  args: { ambient: 0.05, sun: 0.15, range: 300 },
  argTypes: { ambient: slider(0, 1), sun: slider(0, 1), range: slider(120, 600) },
  render: ({ ambient, sun, range }) => (
    <Canvas width={640} height={400}>
      <Light kind="ambient" intensity={ambient} />
      <Light kind="directional" intensity={sun} direction={[1, 1, -1]} />
      <Lantern color="#ff8a4c" phase={-1.9} range={range} />
      <Lantern color="#4cc3ff" phase={1.2} range={range} />
      <Model geometry={plane(640, 400)} x={320} y={200} z={-70} color="#8a8a99" />
      <Model geometry={sphere(68)} x={125} y={215} />
      <Model src={GOBLIN} size={230} x={320} y={325} animation="Idle" />
      <Sprite src="art/hull.svg" x={520} y={215} scale={1.3} lit />
    </Canvas>
  ),
};

const Stones = ({ relief = true }) => (
  <TileMap lit castShadow src="maps/dungeon.tmj" normalMap={relief ? 'maps/dungeon-normals.png' : undefined} />
);

function Torch({ radius, shadows }: { radius: number; shadows: boolean }) {
  const time = useTime();
  const flicker = 2.6 + 0.15 * Math.sin(time * 17) + 0.1 * Math.sin(time * 29);
  return (
    <Light
      kind="point"
      color="#ffb066"
      intensity={flicker}
      range={340}
      x={316 + 50 * Math.sin(time * 0.7)}
      y={186 + 40 * Math.sin(time * 1.1)}
      radius={radius}
      shadows={shadows}
    >
      <Sprite src="art/glow.svg" color="#ff9d3c" blend="add" width={70} />
      <Circle radius={4} fill="#fff6d8" priority="topmost" />
    </Light>
  );
}

/** The map's collision shapes are its walls, and a normal map gives the stones their relief. */
export const Dungeon: StoryObj<{ shadows: boolean; radius: number; normalMap: boolean }> = {
  args: { shadows: true, radius: 5, normalMap: true },
  argTypes: { radius: slider(0, 20, 1), normalMap: { control: 'boolean' } },
  render: ({ normalMap, ...torch }) => (
    <Canvas width={640} height={384}>
      <Light kind="ambient" color="#5a68c8" intensity={0.16} />
      <Light kind="point" color="#4cc3ff" intensity={1.6} x={560} y={70} range={190} shadows radius={4} />
      <Stones relief={normalMap} />
      <Torch {...torch} />
    </Canvas>
  ),
};

type Beam = { angle: number; softness: number; range: number };

function Explorer(beam: Beam) {
  const [aim, setAim] = useState<number>();
  const sweep = -0.25 + 0.45 * Math.sin(useTime() * 0.8);
  return (
    <Group onPointerMove={({ x, y }) => setAim(Math.atan2(y - 230, x - 130))}>
      <Stones />
      <Group x={130} y={230} rotation={aim ?? sweep}>
        <Light kind="spot" direction={[1, 0, 0]} x={14} color="#f4f8ff" intensity={2.4} shadows radius={2} {...beam} />
        <Light kind="point" intensity={0.4} range={60} />
        <Sprite x={12} width={14} height={6} color="#ffe27a" />
        <Circle radius={10} fill="#3f8cff" stroke="#10203c" strokeWidth={2} />
      </Group>
    </Group>
  );
}

/** A spot light turns with its node. Move the pointer to aim it. */
export const Flashlight: StoryObj<Beam> = {
  args: { angle: 0.9, softness: 0.4, range: 520 },
  argTypes: { angle: slider(0.1, 3), softness: slider(0, 1), range: slider(100, 800, 1) },
  render: (beam) => (
    <Canvas width={640} height={384}>
      <Light kind="ambient" color="#5a68c8" intensity={0.12} />
      <Explorer {...beam} />
    </Canvas>
  ),
};

function Haunting({ opacity }: { opacity: number }) {
  return (
    <Translucent opacity={opacity * (0.8 + 0.2 * Math.cos(useTime() * 2))}>
      <Model
        castShadow
        src={GOBLIN}
        size={170}
        x={30}
        flash={0.55}
        flashColor="#8ffff0"
        animation="Walk"
        rotationY={0.5}
      />
    </Translucent>
  );
}

/** The shadow of what is in a `Translucent` fades with it, as one. */
export const Ghost: StoryObj<{ opacity: number; radius: number }> = {
  args: { opacity: 0.55, radius: 2 },
  argTypes: { opacity: slider(0, 1), radius: slider(0, 12) },
  render: ({ opacity, radius }) => (
    <Canvas width={640} height={380} background="#141726">
      <Camera x={0} y={-50} rotationX={0.5} perspective={900}>
        <Light kind="ambient" color="#8fa0ff" intensity={0.25} />
        <Light color="#ffeccc" direction={[0.9, 1, -0.5]} intensity={1.4} shadows radius={radius} />
        <Model geometry={box(540, 16, 320)} y={8} z={-30} color="#b9b2a6" />
        <Model castShadow src={GOBLIN} size={170} x={-170} z={20} animation="Idle" rotationY={0.3} />
        <Haunting opacity={opacity} />
      </Camera>
    </Canvas>
  ),
};

const MIST = '#cfe2ee';
const TREES = Array.from({ length: 70 }, (_, i) => ({ angle: -0.1 - ((i * 1.81) % 2.94), distance: 330 + i * 17 }));
const STONES = Array.from({ length: 8 }, (_, i) => (i * Math.PI) / 4);

function Glade({ far, radius }: { far: number; radius: number }) {
  const time = useTime();
  const [place, setPlace] = useState({ x: 40, z: 70 });
  return (
    <Camera
      x={0}
      y={-40}
      rotationX={0.36}
      rotationY={0.45 * Math.sin(time * 0.3)}
      perspective={800}
      fog={{ color: MIST, near: 60, far }}
    >
      <Light kind="ambient" color="#b9d0ff" intensity={0.45} />
      <Light color="#fff0d0" direction={[0.9, 0.8, 0.35]} intensity={1.3} shadows radius={radius} />
      <Group onClick={({ localX, localZ }) => setPlace({ x: localX, z: localZ })}>
        <Model geometry={plane(6000)} rotationX={Math.PI / 2} color="#7fae55" />
      </Group>
      {STONES.map((angle, i) => (
        <Group key={angle} rotationY={angle}>
          <Model castShadow geometry={box(36, 80 + (i % 3) * 14, 22)} y={-40} z={200} color="#b7b2a8" />
        </Group>
      ))}
      <Model castShadow geometry={sphere(22)} y={-22} x={-60} z={-20} color="#ffd36b">
        <Particles billboard src="art/glow.svg" color="#ff7a18" y={-24} rate={24} speed={45} life={1.2} scale={0.3} />
      </Model>
      <Model castShadow src={GOBLIN} size={100} {...place} animation="Idle">
        <Label billboard y={-116}>
          Grub
        </Label>
      </Model>
      {TREES.map(({ angle, distance }, i) => (
        <Sprite
          key={angle}
          billboard="y"
          src={i % 3 ? 'rpg/pine.png' : 'rpg/oak.png'}
          height={150}
          anchor={[0.5, 0.97]}
          x={Math.cos(angle) * distance}
          z={Math.sin(angle) * distance}
        />
      ))}
    </Camera>
  );
}

/** A sun, fog, and flat trees that face the camera. Click the grass to move the goblin there. */
export const Diorama: StoryObj<{ far: number; radius: number }> = {
  args: { far: 1300, radius: 1 },
  argTypes: { far: slider(200, 3000, 10), radius: slider(0, 12) },
  render: (props) => (
    <Canvas width={640} height={400} background={MIST}>
      <Glade {...props} />
    </Canvas>
  ),
};
