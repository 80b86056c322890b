import type { Meta, StoryObj } from '@storybook/react-vite';
import { box, Camera, Canvas, Layer, Light, Model, Sprite, type CameraProps } from 'multiplane';
import { slider } from '../parts/controls';
import { Label } from '../parts/label';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/Camera', tags: ['autodocs'], argTypes: propsOf('Camera') } satisfies Meta;

/** It applies to its children. What is outside it, as the hearts are, stays on the canvas. */
export const Basic: StoryObj<CameraProps> = {
  args: { x: 0, y: 0, zoom: 1.2, rotation: 0.3, rotationX: -0.8, perspective: 600 },
  argTypes: {
    x: slider(-300, 300, 1),
    y: slider(-300, 300, 1),
    zoom: slider(0.4, 3),
    rotation: slider(-3.1, 3.1),
    rotationX: slider(-1.1, 0),
    perspective: slider(400, 2000, 10),
  },
  render: (props) => (
    <Canvas width={640} height={360} background="#0c1026">
      <Camera {...props}>
        <Sprite src="art/plates.svg" tile width={640} height={512} />
        <Sprite src="art/ship.svg" color="#333" blend="multiply" priority="before-player" />
        <Sprite src="art/ship.svg" z={50} priority="player" />
      </Camera>
      {[30, 66, 102].map((x) => (
        <Sprite key={x} src="art/heart.svg" priority="topmost" x={x} y={28} width={30} />
      ))}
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
