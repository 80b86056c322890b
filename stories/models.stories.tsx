import type { Meta, StoryObj } from '@storybook/react-vite';
import { box, Camera, Canvas, Group, Layer, Light, Model, plane, sphere, Sprite, Translucent } from 'multiplane';
import { choice, slider } from './parts/controls';
import { Label } from './parts/label';
import { useTime } from './parts/use-time';

export default { title: 'Models' } satisfies Meta;

const GOBLIN = 'models/goblin.glb';
const CLIPS = ['Idle', 'Walk', 'Swing'];

/** Faded triangle by triangle, he shows his eyeballs and his far arm. `Translucent` fades what you would see of him. */
export const CharacterFadesOnce: StoryObj<{ opacity: number; animation: string; turn: number }> = {
  args: { opacity: 0.6, animation: 'Walk', turn: 0.6 },
  argTypes: { opacity: slider(0, 1), animation: choice(CLIPS), turn: slider(-3.14, 3.14) },
  render: ({ opacity, animation, turn }) => (
    <Canvas width={640} height={400}>
      <Sprite src="art/dusk.svg" anchor={0} y={-40} />
      <Layer priority="player" y={335}>
        <Model src={GOBLIN} x={170} size={290} rotationY={turn} animation={animation} opacity={opacity} />
        <Translucent x={470} opacity={opacity}>
          <Model src={GOBLIN} size={290} rotationY={turn} animation={animation} />
        </Translucent>
        <Label x={170} y={38}>
          opacity
        </Label>
        <Label x={470} y={38}>
          Translucent
        </Label>
      </Layer>
    </Canvas>
  ),
};

function Ghost({ phase, color, opacity }: { phase: number; color: string; opacity: number }) {
  const angle = useTime() * 0.35 + phase;
  return (
    <Translucent opacity={opacity} x={Math.sin(angle) * 215} z={Math.cos(angle) * 150}>
      <Model src={GOBLIN} size={135} rotationY={angle + Math.PI / 2} animation="Walk" flash={0.4} flashColor={color} />
    </Translucent>
  );
}

/** Ghosts are drawn far to near, whatever their order in JSX, and a pillar hides the part that is behind or in it. */
export const GhostsAndPillars: StoryObj<{ opacity: number }> = {
  args: { opacity: 0.65 },
  argTypes: { opacity: slider(0, 1) },
  render: ({ opacity }) => (
    <Canvas width={640} height={400} background="#141228">
      <Camera x={0} y={-45} rotationX={0.38} perspective={900}>
        <Light kind="ambient" color="#8f8fd0" intensity={0.45} />
        <Light kind="point" color="#ffc98a" intensity={1.6} y={-170} z={120} range={620} />
        <Model geometry={box(620, 24, 440)} y={12} color="#69648a" />
        {[-200, 0, 200].flatMap((x) =>
          [-135, 75].map((z) => (
            <Group key={`${x} ${z}`} x={x} z={z}>
              <Model geometry={box(38, 170, 38)} y={-85} color="#d8cdbb" />
              <Model geometry={box(56, 14, 56)} y={-7} color="#a99c8c" />
              <Model geometry={box(54, 12, 54)} y={-172} color="#a99c8c" />
            </Group>
          )),
        )}
        {['#7df9ff', '#ff9de2', '#fff3a0', '#a5ffb5', '#b9a5ff'].map((color, i) => (
          <Ghost key={color} phase={i * 1.257 - 0.25} color={color} opacity={opacity} />
        ))}
      </Camera>
    </Canvas>
  ),
};

const BLOCK = 90;
const WALLS = ['#ffd9c2', '#8fd8ff', '#b9a5ff', '#fff', '#ff9fb8'];

function City({ tilt }: { tilt: number }) {
  const y = -useTime() * 110;
  const row = Math.floor(y / BLOCK);
  const blocks = Array.from({ length: 20 * 19 }, (_, i) => [(i % 20) - 9.5, row + Math.floor(i / 20) - 14] as const);
  return (
    <Camera x={0} y={y} z={120} rotationX={-tilt} perspective={620}>
      <Light kind="ambient" color="#6f6fd0" intensity={0.5} />
      <Light color="#ffd2ad" direction={[-0.6, -0.75, -0.45]} />
      {blocks.map(([across, along]) => {
        const chance = Math.abs(Math.sin(across * 12.9 + along * 78.2) * 4375) % 1;
        const height = 20 + 110 * chance ** 3 * Math.min(Math.abs(across), 1.5);
        const mist = 0.25 + (y - along * BLOCK) / 1500;
        return (
          <Model
            key={`${across} ${along}`}
            geometry={box(56, 56, height)}
            x={across * BLOCK}
            y={along * BLOCK}
            z={height / 2}
            color={WALLS[Math.floor(chance * 100) % WALLS.length]}
            flash={mist}
            flashColor="#1b1740"
          />
        );
      })}
    </Camera>
  );
}

/** Only the background has a camera. A later priority starts with clear depth, so no tower pokes through the ship. */
export const TiltedBackground: StoryObj<{ tilt: number }> = {
  args: { tilt: 0.95 },
  argTypes: { tilt: slider(0, 1.1) },
  render: ({ tilt }) => (
    <Canvas width={640} height={400} background="#1b1740">
      <City tilt={tilt} />
      <Layer priority="player" x={320} y={290}>
        <Sprite src="art/engine.svg" y={48} rotation={Math.PI} blend="add" />
        <Sprite src="art/ship.svg" />
      </Layer>
      <Sprite priority="enemy" src="art/hull.svg" x={220} y={100} scale={0.7} />
      <Layer priority="topmost" y={28}>
        {[30, 66, 102].map((x) => (
          <Sprite key={x} src="art/heart.svg" x={x} width={30} />
        ))}
        <Label x={570}>0042100</Label>
      </Layer>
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
export const Lights: StoryObj<{ ambient: number; sun: number; range: number }> = {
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

/** A child with `attachTo` follows a joint. Changing `animation` fades from one clip into the next. */
export const HeldSword: StoryObj<{ animation: string; hand: string }> = {
  args: { animation: 'Swing', hand: 'Hand.R' },
  argTypes: { animation: choice(CLIPS), hand: choice(['Hand.R', 'Hand.L']) },
  render: ({ animation, hand }) => (
    <Canvas width={640} height={400}>
      <Sprite src="art/dusk.svg" anchor={0} y={-40} />
      <Model priority="player" src={GOBLIN} size={240} x={290} y={375} rotationY={0.9} animation={animation}>
        <Group attachTo={hand}>
          <Model geometry={sphere(8)} z={-22} color="#f2c14e" />
          <Model geometry={box(7, 7, 40)} color="#5b3a29" />
          <Model geometry={box(9, 46, 8)} z={20} color="#f2c14e" />
          <Model geometry={box(4, 17, 120)} z={82} color="#e6f4ff" />
          <Model geometry={box(4, 12, 12)} z={142} rotationX={Math.PI / 4} color="#e6f4ff" />
        </Group>
      </Model>
    </Canvas>
  ),
};
