import { createRoot, extend } from '@pixi/react';
import { AlphaFilter, Container, Rectangle, Sprite, Texture } from 'pixi.js';
// The package offers no other way to commit synchronously.
import { reconciler } from '../node_modules/@pixi/react/lib/core/reconciler.mjs';
import {
  BLENDS,
  crowd,
  GHOST_OPACITY,
  HEIGHT,
  keepIn,
  PART_SIDE,
  PARTS,
  range,
  sheet,
  SIDE,
  WIDTH,
} from '../page/world.js';

extend({ Container, Sprite });

async function open(canvas, { textures = 8, antialias = false, pixelRatio = 1 }) {
  const root = createRoot(canvas);
  const settings = {
    width: WIDTH,
    height: HEIGHT,
    resolution: pixelRatio,
    antialias,
    autoStart: false,
    preference: 'webgl',
  };
  const app = await root.render(null, settings);
  const { source } = Texture.from(sheet(textures));
  return {
    app,
    textures: range(textures).map((i) => new Texture({ source, frame: new Rectangle(i * SIDE, 0, SIDE, SIDE) })),
    render: (element) => {
      reconciler.updateContainerSync(element, root.fiber);
      reconciler.flushSyncWork();
    },
  };
}

function move(nodes, { x, y, rotation }) {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    node.position.set(x[i], y[i]);
    node.rotation = rotation[i];
  }
}

export async function mixed(canvas, options) {
  const { app, textures, render } = await open(canvas, options);
  const { count, pose, texture, priority, blend } = crowd(options);
  const nodes = [];
  const sorted = range(count).sort((a, b) => priority[a] - priority[b] || blend[a] - blend[b]);
  render(
    sorted.map((i) => (
      <pixiSprite
        key={i}
        ref={keepIn(nodes, i)}
        texture={textures[texture[i]]}
        anchor={0.5}
        blendMode={BLENDS[blend[i]]}
      />
    )),
  );
  return (frame) => {
    move(nodes, pose(frame));
    app.render();
  };
}

export async function ghosts(canvas, options) {
  const { app, textures, render } = await open(canvas, options);
  const { count, pose } = crowd(options);
  const filters = [new AlphaFilter({ alpha: GHOST_OPACITY, resolution: 'inherit', antialias: 'inherit' })];
  const groups = [];
  const turning = [];
  render(
    range(count).map((i) => (
      <pixiContainer key={i} ref={keepIn(groups, i)} filters={filters}>
        {PARTS.map(([x, y], part) => (
          <pixiSprite
            key={part}
            ref={keepIn(turning, i)}
            texture={textures[part]}
            x={x}
            y={y}
            anchor={0.5}
            scale={PART_SIDE / SIDE}
          />
        ))}
      </pixiContainer>
    )),
  );
  return (frame) => {
    const { x, y, rotation } = pose(frame);
    for (let i = 0; i < count; i++) {
      groups[i].position.set(x[i], y[i]);
      turning[i].rotation = rotation[i];
    }
    app.render();
  };
}
