import type { Meta, StoryObj } from '@storybook/react-vite';
import { Canvas, Circle, linearGradient, Mesh, Rect, useFrame, type MeshNode } from 'multiplane';
import { useRef, useState } from 'react';
import { slider } from '../parts/controls';
import { propsOf } from '../parts/props';

export default { title: 'Elements/Mesh', tags: ['autodocs'], argTypes: propsOf('Mesh') } satisfies Meta;

const COLUMNS = 33;
const ROWS = 9;

function createCloth() {
  const vertices = Array.from({ length: COLUMNS * ROWS }, (_, i) => i);
  const corners = vertices.filter((i) => i % COLUMNS < COLUMNS - 1 && i < COLUMNS * (ROWS - 1));
  return {
    positions: new Float32Array(vertices.length * 2),
    colors: new Float32Array(vertices.length * 4).fill(1),
    uvs: vertices.flatMap((i) => [(i % COLUMNS) / (COLUMNS - 1), Math.floor(i / COLUMNS) / (ROWS - 1)]),
    indices: corners.flatMap((i) => [i, i + 1, i + COLUMNS, i + COLUMNS, i + 1, i + COLUMNS + 1]),
  };
}

function Banner({ wind }: { wind: number }) {
  const mesh = useRef<MeshNode>(null);
  const [cloth] = useState(createCloth);
  useFrame((_, time) => {
    const { positions, colors, uvs } = cloth;
    for (let i = 0; i < COLUMNS * ROWS; i++) {
      const [u, v] = [uvs[i * 2]!, uvs[i * 2 + 1]!];
      const phase = u * 9 + v * 2.2 - time * 5;
      positions[i * 2] = u * 340 + Math.cos(phase) * u * wind * 9;
      positions[i * 2 + 1] = v * 204 + Math.sin(phase) * u * wind * 22 + u * u * (1.4 - wind) * 30;
      colors.fill(1 - (1 + Math.cos(phase)) * 0.17 * Math.min(wind, 1), i * 4, i * 4 + 3);
    }
    mesh.current!.update();
  });
  return <Mesh ref={mesh} src="art/banner.svg" x={156} y={62} {...cloth} />;
}

/** Its vertices and their shades are changed in place in each frame. */
export const Flag: StoryObj<{ wind: number }> = {
  args: { wind: 1 },
  argTypes: { wind: slider(0, 1.4) },
  render: ({ wind }) => (
    <Canvas width={640} height={400}>
      <Rect anchor={0} width={640} height={400} fill={linearGradient({ stops: ['#3d7fd6', '#bfe3ff', '#ffe9c4'] })} />
      <Banner wind={wind} />
      <Rect x={152} y={224} width={10} height={352} fill="#5e3a28" />
      <Circle x={152} y={44} radius={11} fill="#f2c14e" />
    </Canvas>
  ),
};
