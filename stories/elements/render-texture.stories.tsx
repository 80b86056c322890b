import type { Meta, StoryObj } from '@storybook/react-vite';
import {
  Camera,
  Canvas,
  Circle,
  Group,
  Line,
  Rect,
  RenderTexture,
  Sprite,
  TileMap,
  useFrame,
  useRenderTexture,
  useTileMap,
  type Point,
  type RenderTextureNode,
} from 'multiplane';
import { useRef, useState } from 'react';
import { slider } from '../parts/controls';
import { Hero, strollAt } from '../parts/hero';
import { Label } from '../parts/label';
import { propsOf } from '../parts/props';
import { useTime } from '../parts/use-time';

export default {
  title: 'Elements/RenderTexture',
  tags: ['autodocs'],
  argTypes: propsOf('RenderTexture'),
} satisfies Meta;

function Village({ scale }: { scale: number }) {
  const at = strollAt(useTime());
  const map = useTileMap('maps/village.tmj', { mipmaps: true });
  const [width, height] = [Math.round(map.bounds.width * scale), Math.round(map.bounds.height * scale)];
  const chart = useRenderTexture(width, height);
  return (
    <>
      <Camera {...at} zoom={2}>
        <TileMap src={map} layers={['ground']} />
        <Group sort="y" priority="player">
          <TileMap src={map} layers={['trees', 'things']} ySort />
          <Hero {...at} />
        </Group>
      </Camera>
      <RenderTexture texture={chart}>
        <TileMap src={map} scale={scale} />
      </RenderTexture>
      <Group priority="topmost" x={624 - width} y={16}>
        <Rect anchor={0} x={-4} y={-4} width={width + 8} height={height + 8} cornerRadius={4} fill="#2a1d2e" />
        <Sprite src={chart} anchor={0} />
        <Circle x={at.x * scale} y={at.y * scale} radius={3} fill="#ff4f6d" stroke="white" strokeWidth={1} />
      </Group>
    </>
  );
}

/** The whole level is drawn into the texture only when its water moves. In other frames, the minimap is one sprite. */
export const Minimap: StoryObj<{ scale: number }> = {
  args: { scale: 0.2 },
  argTypes: { scale: slider(0.1, 0.4, 0.025) },
  render: ({ scale }) => (
    <Canvas width={640} height={400} background="#1f5c40" pixelArt>
      <Village scale={scale} />
    </Canvas>
  ),
};

const doodleAt = (time: number): Point => ({
  x: 300 + Math.cos(time * 7) * 90 + Math.cos(time * -4.2) * 150,
  y: 160 + Math.sin(time * 7) * 50 + Math.sin(time * -4.2) * 85,
});

function Easel({ brush }: { brush: number }) {
  const paper = useRenderTexture(600, 320);
  const target = useRef<RenderTextureNode>(null);
  const [stroke, setStroke] = useState({ points: [] as Point[], hue: 0, byHand: false });
  useFrame(
    (delta, time) => {
      const points = Array.from({ length: 12 }, (_, i) => doodleAt(time - delta * (1 - i / 11)));
      setStroke({ points, hue: time * 200, byHand: false });
    },
    { enabled: !stroke.byHand },
  );
  return (
    <Group x={20} y={20}>
      <RenderTexture ref={target} texture={paper} background="#fbf5e6" accumulate>
        <Line
          points={stroke.points}
          stroke={`hsl(${Math.round(stroke.hue)} 75% 55%)`}
          strokeWidth={brush}
          strokeCap="round"
        />
      </RenderTexture>
      <Sprite
        src={paper}
        anchor={0}
        cursor="crosshair"
        onPointerDown={({ localX: x, localY: y }) =>
          setStroke(({ hue }) => ({
            points: [
              { x, y },
              { x, y },
            ],
            hue,
            byHand: true,
          }))
        }
        onPointerMove={({ localX: x, localY: y, buttons }) =>
          buttons &&
          setStroke(({ points, hue }) => ({ points: [...points.slice(-8), { x, y }], hue: hue + 1, byHand: true }))
        }
        onDoubleClick={() => target.current!.clear()}
      />
      <Label x={300} y={342}>
        Drag to paint. Double-click to wipe.
      </Label>
    </Group>
  );
}

/** With `accumulate`, only the latest bit of the stroke is in the scene. The texture keeps the rest. */
export const Painting: StoryObj<{ brush: number }> = {
  args: { brush: 14 },
  argTypes: { brush: slider(2, 40, 1) },
  render: ({ brush }) => (
    <Canvas width={640} height={384} background="#141a38">
      <Easel brush={brush} />
    </Canvas>
  ),
};
