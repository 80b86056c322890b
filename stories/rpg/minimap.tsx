import {
  Rect,
  RenderTexture,
  Sprite,
  TileMap,
  useFrame,
  useRenderTexture,
  useSize,
  type Point,
  type RectNode,
  type TileMapAsset,
} from 'multiplane';
import { useRef, type RefObject } from 'react';
import { Panel } from './art';

const MINIMAP_WIDTH = 60;

export function Minimap({ map, hero }: { map: TileMapAsset; hero: RefObject<Point | null> }) {
  const scale = MINIMAP_WIDTH / map.bounds.width;
  // It is drawn finer than it is shown, so that each of its pixels is the mean of many.
  const texture = useRenderTexture(MINIMAP_WIDTH, Math.round(map.bounds.height * scale), {
    resolution: 4,
    filter: 'linear',
  });
  const dot = useRef<RectNode>(null);
  useFrame(() => Object.assign(dot.current!, { x: hero.current!.x * scale, y: hero.current!.y * scale }), { order: 1 });
  return (
    <>
      <RenderTexture texture={texture}>
        <TileMap src={map} scale={scale} />
      </RenderTexture>
      <Panel name="minimap" priority="topmost" x={useSize().width - MINIMAP_WIDTH - 10} y={4} padding={3}>
        <Sprite src={texture} anchor={0}>
          <Rect ref={dot} x={4} y={4} width={4} fill="#2b2133">
            <Rect width={2} fill="white" />
          </Rect>
        </Sprite>
      </Panel>
    </>
  );
}
