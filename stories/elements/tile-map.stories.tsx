import type { Meta, StoryObj } from '@storybook/react-vite';
import { Camera, Canvas, Circle, Group, TileMap, useTileMap, type TileHit, type TileMapProps } from 'multiplane';
import { useState } from 'react';
import { slider } from '../parts/controls';
import { Hero, strollAt } from '../parts/hero';
import { Label } from '../parts/label';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default { title: 'Elements/TileMap', tags: ['autodocs'], argTypes: propsOf('TileMap') } satisfies Meta;

/** A map as Tiled saved it, with animated water. Only the cells in view cost anything. */
export const Basic: StoryObj<Omit<TileMapProps, 'src'>> = {
  args: { x: -160, y: 0, scale: 2, rotation: 0, color: '#ffffff' },
  argTypes: { x: slider(-1100, 0, 1), y: slider(-880, 0, 1), scale: slider(0.5, 6, 0.5), rotation: slider(-0.5, 0.5) },
  render: (props) => (
    <Canvas width={640} height={480} background="#1f5c40" pixelArt>
      <TileMap src="maps/village.tmj" {...props} />
    </Canvas>
  ),
};

function Island({ name, x, y }: { name: string; x: number; y: number }) {
  const map = useTileMap(`maps/${name}.tmj`);
  const [hit, setHit] = useState<TileHit>();
  return (
    <Group x={x} y={y}>
      <TileMap
        src={map}
        x={-map.bounds.width / 2}
        y={-map.bounds.height / 2}
        cursor="pointer"
        onPointerMove={({ tile }) => setHit(tile)}
        onPointerLeave={() => setHit(undefined)}
        onClick={({ tile }) => tile && map.setTile(tile.layer, tile.column, tile.row, (tile.tile + 1) % 5)}
      >
        {hit && <Circle {...map.positionOf(hit.column, hit.row)} radius={4} fill="#ff4f6d" pointerEvents="none" />}
      </TileMap>
      <Label y={92}>{hit ? `column ${hit.column}, row ${hit.row}` : name}</Label>
    </Group>
  );
}

/** Point at a cell to see where it is, and click to raise it. */
export const Orientations: StoryObj = {
  render: () => (
    <Canvas width={640} height={440} background="#141a38" pixelArt>
      <Island name="orthogonal" x={164} y={104} />
      <Island name="isometric" x={476} y={104} />
      <Island name="staggered" x={164} y={316} />
      <Island name="hexagonal" x={476} y={316} />
    </Canvas>
  ),
};

function Stroll({ ySort }: { ySort: boolean }) {
  const at = strollAt(useTime() + 6.6);
  return (
    <Camera {...at} zoom={3}>
      <TileMap src="maps/village.tmj" layers={['ground']} />
      <Group sort="y" priority="player">
        <TileMap src="maps/village.tmj" layers={['trees', 'things']} ySort={ySort} />
        <Hero {...at} />
      </Group>
    </Camera>
  );
}

/** With `ySort`, each row of trees is sorted among the characters. All of it is one draw call. */
export const WalkingBehindTrees: StoryObj<{ ySort: boolean }> = {
  args: { ySort: true },
  render: ({ ySort }) => (
    <Canvas width={640} height={400} background="#1f5c40" pixelArt>
      <Stroll ySort={ySort} />
    </Canvas>
  ),
};
