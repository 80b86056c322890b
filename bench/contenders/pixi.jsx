import { createRoot, extend } from '@pixi/react';
import { Tilemap } from '@pixi/tilemap';
import {
  AlphaFilter,
  BlurFilter,
  ColorMatrixFilter,
  Container,
  Graphics,
  GraphicsContext,
  GraphicsPath,
  MeshSimple,
  Particle,
  ParticleContainer,
  Rectangle,
  Sprite,
  Text,
  Texture,
} from 'pixi.js';
import { ColorMapFilter, DropShadowFilter, OutlineFilter } from 'pixi-filters';
// The package offers no other way to commit synchronously.
import { reconciler } from '../node_modules/@pixi/react/lib/core/reconciler.mjs';
import { reactScenes } from '../page/trees.jsx';
import {
  BLENDS,
  cloth,
  MAP,
  mapLayers,
  scrollAt,
  MASK_RADIUS,
  MOVERS,
  crowd,
  flightAt,
  GHOST_OPACITY,
  HEIGHT,
  keepIn,
  LABEL,
  labelsOf,
  ICONS,
  curvesOf,
  largeSheets,
  PART_SIDE,
  PARTS,
  range,
  script,
  sheet,
  SIDE,
  STAR_COLOR,
  starsOf,
  STICKER,
  GRADE,
  warmTable,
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

export const { props, mount, churn } = reactScenes(async (canvas, options) => {
  const { app, textures, render } = await open(canvas, options);
  return {
    draw: (key, texture, x, y, rotation) => (
      <pixiSprite key={key} texture={textures[texture]} anchor={0.5} x={x} y={y} rotation={rotation} />
    ),
    show(element) {
      render(<pixiContainer>{element}</pixiContainer>);
      app.render();
    },
  };
});

/** Sprites in their first pose in a render group. `step` changes them for a frame. */
const crowded = (step) => async (canvas, options) => {
  const { app, textures, render } = await open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const nodes = [];
  const parent = { current: null };
  render(
    <pixiContainer ref={parent} isRenderGroup>
      {range(count).map((i) => (
        <pixiSprite key={i} ref={keepIn(nodes, i)} texture={textures[texture[i]]} anchor={0.5} />
      ))}
    </pixiContainer>,
  );
  move(nodes, pose(0));
  return (frame) => {
    step(nodes, pose(frame), parent.current);
    app.render();
  };
};

/** `refs` as an app writes it: positions in JSX, inline refs, and a call for each coordinate. */
export async function scripted(canvas, options) {
  const { app, textures, render } = await open(canvas, options);
  const { count, texture } = crowd(options);
  const { xAt, yAt, rotationAt } = script(options);
  const nodes = [];
  render(
    <pixiContainer isRenderGroup>
      {range(count).map((i) => (
        <pixiSprite
          key={i}
          ref={(node) => void (nodes[i] = node)}
          texture={textures[texture[i]]}
          anchor={0.5}
          x={xAt(i, 0)}
          y={yAt(i, 0)}
        />
      ))}
    </pixiContainer>,
  );
  return (frame) => {
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      node.x = xAt(i, frame);
      node.y = yAt(i, frame);
      node.rotation = rotationAt(i, frame);
    }
    app.render();
  };
}

export const refs = crowded(move);

export const sorted = crowded((nodes, pose) => {
  move(nodes, pose);
  for (let i = 0; i < nodes.length; i++) nodes[i].zIndex = pose.y[i];
});

export const pan = crowded((_, { rotation }, parent) => parent.position.set(rotation[0] * 10, rotation[1] * 10));

export const tint = crowded((nodes, { rotation }) => {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    node.alpha = 0.2 + rotation[i] / 8;
    node.scale.set(0.5 + rotation[i] / 6);
    node.tint = 0xffff00 + ((rotation[i] * 40) | 0);
  }
});

/** It is told which sprites are still: they are a render group, and the few that move are drawn over it. */
export async function still(canvas, options) {
  const { app, textures, render } = await open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const nodes = [];
  const sprites = (moving) =>
    range(count)
      .filter((i) => (i % (count / MOVERS) === 0) === moving)
      .map((i) => <pixiSprite key={i} ref={keepIn(nodes, i)} texture={textures[texture[i]]} anchor={0.5} />);
  render(
    <>
      <pixiContainer isRenderGroup>{sprites(false)}</pixiContainer>
      {sprites(true)}
    </>,
  );
  move(nodes, pose(0));
  return (frame) => {
    const { x, y } = pose(frame);
    for (let i = 0; i < count; i += count / MOVERS) nodes[i].position.set(x[i], y[i]);
    app.render();
  };
}

export async function swarm(canvas, options) {
  const { app, textures } = await open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const particles = range(count).map(
    (i) => new Particle({ texture: textures[texture[i]], anchorX: 0.5, anchorY: 0.5 }),
  );
  const container = new ParticleContainer({ particles, dynamicProperties: { position: true, rotation: true } });
  app.stage.addChild(container).update();
  return (frame) => {
    const { x, y, rotation } = pose(frame);
    for (let i = 0; i < count; i++) {
      const particle = particles[i];
      particle.x = x[i];
      particle.y = y[i];
      particle.rotation = rotation[i];
    }
    app.render();
  };
}

export async function mixed(canvas, options) {
  const { app, textures, render } = await open(canvas, options);
  const { count, pose, texture, priority, blend } = crowd(options);
  const nodes = [];
  const classOf = (i) => priority[i] * BLENDS.length + blend[i];
  const sorted = range(count).sort((a, b) => classOf(a) - classOf(b));
  render(
    [...Map.groupBy(sorted, classOf)].map(([key, members]) => (
      <pixiContainer key={key} blendMode={BLENDS[key % BLENDS.length]}>
        {members.map((i) => (
          <pixiSprite key={i} ref={keepIn(nodes, i)} texture={textures[texture[i]]} anchor={0.5} />
        ))}
      </pixiContainer>
    )),
  );
  return (frame) => {
    const { x, y, rotation } = pose(frame);
    // In the order that they were made, which is that of their memory.
    for (let at = 0; at < count; at++) {
      const i = sorted[at];
      nodes[i].position.set(x[i], y[i]);
      nodes[i].rotation = rotation[i];
    }
    app.render();
  };
}

/** A `Graphics` mask goes through the stencil buffer, which is its quickest round one. */
export async function masks(canvas, options) {
  const { app, textures } = await open(canvas, options);
  const { count, pose } = crowd(options);
  const circle = new GraphicsContext().circle(0, 0, MASK_RADIUS).fill();
  const groups = range(count).map(() => {
    const mask = new Graphics(circle);
    const parts = PARTS.map(
      ([x, y], part) => new Sprite({ texture: textures[part], x, y, anchor: 0.5, scale: PART_SIDE / SIDE }),
    );
    return app.stage.addChild(new Container({ children: [mask, ...parts], mask }));
  });
  return (frame) => {
    move(groups, pose(frame));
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
  function haunt({ x, y, rotation }) {
    for (let i = 0; i < count; i++) {
      groups[i].position.set(x[i], y[i]);
      turning[i].rotation = rotation[i];
    }
  }
  return (frame) => {
    haunt(pose(frame));
    app.render();
  };
}

export async function stickers(canvas, options) {
  const { app, textures } = await open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const { side, x, y, blur } = STICKER;
  const filters = [
    new OutlineFilter({ thickness: STICKER.outline, color: 'white' }),
    new DropShadowFilter({ offset: { x, y }, blur, color: 'navy', alpha: 1 }),
  ];
  const nodes = range(count).map(
    (i) => new Sprite({ texture: textures[texture[i]], anchor: 0.5, scale: side / SIDE, filters }),
  );
  app.stage.addChild(...nodes);
  return (frame) => {
    move(nodes, pose(frame));
    app.render();
  };
}

export async function graded(canvas, options) {
  const { app, textures } = await open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const nodes = range(count).map((i) => new Sprite({ texture: textures[texture[i]], anchor: 0.5 }));
  const paler = new ColorMatrixFilter();
  paler.saturate(GRADE.saturation - 1);
  const table = new ColorMapFilter({ colorMap: Texture.from(warmTable()) });
  const filters = [new BlurFilter({ strength: GRADE.blur, quality: 2 }), paler, table];
  // Its table needs an opaque picture.
  const ground = new Sprite({ texture: Texture.WHITE, tint: 0, width: WIDTH, height: HEIGHT });
  app.stage.addChild(new Container({ children: [ground, ...nodes], filters, filterArea: app.screen }));
  return (frame) => {
    move(nodes, pose(frame));
    app.render();
  };
}

/** To stay sharp, the labels in view get the resolution of the next octave. The scene itself hides the rest. */
export async function labels(canvas, options) {
  const { app } = await open(canvas, options);
  const style = { fontFamily: 'sans-serif', fontSize: LABEL.fontSize, fill: 'white' };
  const texts = labelsOf(options).map((label) => new Text({ ...label, style, anchor: 0.5 }));
  const world = app.stage.addChild(
    new Container({ children: texts, isRenderGroup: true, x: WIDTH / 2, y: HEIGHT / 2 }),
  );
  return (frame) => {
    const { x, y, zoom } = flightAt(frame);
    const resolution = 2 ** Math.ceil(Math.log2(zoom));
    world.pivot.set(x, y);
    world.scale.set(zoom);
    for (const text of texts) {
      text.visible =
        (Math.abs(text.x - x) - LABEL.across / 2) * zoom < WIDTH / 2 &&
        (Math.abs(text.y - y) - LABEL.down / 2) * zoom < HEIGHT / 2;
      if (text.visible && text.resolution !== resolution) text.resolution = resolution;
    }
    app.render();
  };
}

export async function sheets(canvas, options) {
  const { app } = await open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const frames = largeSheets().map(
    (image) => new Texture({ source: Texture.from(image).source, frame: new Rectangle(0, 0, SIDE, SIDE) }),
  );
  const nodes = range(count).map((i) => app.stage.addChild(new Sprite({ texture: frames[texture[i]], anchor: 0.5 })));
  return (frame) => {
    move(nodes, pose(frame));
    app.render();
  };
}

export async function polygons(canvas, options) {
  const { app } = await open(canvas, options);
  const { x, y } = crowd(options).pose(0);
  const starsAt = starsOf(options);
  const nodes = starsAt(0).map((_, i) => app.stage.addChild(new Graphics({ x: x[i], y: y[i] })));
  return (frame) => {
    const stars = starsAt(frame);
    for (let i = 0; i < stars.length; i++) nodes[i].clear().poly(stars[i]).fill(STAR_COLOR);
    app.render();
  };
}

const ROUND_PEN = { width: 2, cap: 'round', join: 'round' };

/** Copies share a context, which is tessellated once, at a zoom of 1. */
export async function icons(canvas, options) {
  const { app } = await open(canvas, options);
  const contexts = ICONS.map((d) =>
    new GraphicsContext().path(new GraphicsPath(d)).stroke({ ...ROUND_PEN, color: 'white' }),
  );
  const children = labelsOf(options).map(({ x, y }, i) => new Graphics({ x, y, context: contexts[i % ICONS.length] }));
  const world = app.stage.addChild(new Container({ children, isRenderGroup: true, x: WIDTH / 2, y: HEIGHT / 2 }));
  return (frame) => {
    const { x, y, zoom } = flightAt(frame);
    world.pivot.set(x, y);
    world.scale.set(zoom);
    app.render();
  };
}

export async function curves(canvas, options) {
  const { app } = await open(canvas, options);
  const { x, y } = crowd(options).pose(0);
  const curvesAt = curvesOf(options);
  const nodes = range(options.count).map((i) => app.stage.addChild(new Graphics({ x: x[i], y: y[i] })));
  return (frame) => {
    for (const [i, curve] of curvesAt(frame).entries())
      nodes[i]
        .clear()
        .moveTo(0, 0)
        .bezierCurveTo(...curve)
        .stroke({ ...ROUND_PEN, color: STAR_COLOR });
    app.render();
  };
}

/** A `Tilemap` draws all of its tiles, so the map is cut into chunks, which are made when they first come into view. */
const CHUNK = 32;

export async function map(canvas, options) {
  const { app, textures } = await open(canvas, options);
  const layers = mapLayers();
  const world = app.stage.addChild(new Container());
  const chunks = new Map();
  function createChunk(left, top) {
    const chunk = world.addChild(new Tilemap(textures[0].source));
    for (const data of layers) {
      for (let i = 0; i < CHUNK * CHUNK; i++) {
        const [column, row] = [left + (i % CHUNK), top + Math.floor(i / CHUNK)];
        const tile = data[row * MAP.columns + column];
        if (tile >= 0)
          chunk.tile(0, column * SIDE, row * SIDE, { u: tile * SIDE, v: 0, tileWidth: SIDE, tileHeight: SIDE });
      }
    }
    return chunk;
  }
  return (frame) => {
    const { x, y } = scrollAt(frame);
    const side = CHUNK * SIDE;
    for (const chunk of chunks.values()) chunk.visible = false;
    for (let row = Math.floor(y / side); row * side < y + HEIGHT; row++) {
      for (let column = Math.floor(x / side); column * side < x + WIDTH; column++) {
        const key = row * MAP.columns + column;
        if (!chunks.has(key)) chunks.set(key, createChunk(column * CHUNK, row * CHUNK));
        chunks.get(key).visible = true;
      }
    }
    world.position.set(-x, -y);
    app.render();
  };
}

/** A mesh of up to 100 vertices is batched. */
export async function bending(canvas, options) {
  const { app, textures } = await open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const { x, y } = pose(0);
  const { uvs, indices, positionsAt } = cloth();
  const nodes = range(count).map((i) =>
    app.stage.addChild(
      new MeshSimple({
        texture: textures[texture[i]],
        x: x[i],
        y: y[i],
        vertices: positionsAt(0).slice(),
        uvs,
        indices,
      }),
    ),
  );
  return (frame) => {
    for (const node of nodes) node.vertices.set(positionsAt(frame));
    app.render();
  };
}

export * from '../apps/pixi-editor.js';
export * from '../apps/pixi-rpg.js';
export * from '../apps/pixi-board.js';
