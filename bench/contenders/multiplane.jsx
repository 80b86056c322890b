import {
  blur,
  box,
  dropShadow,
  Effect,
  lut,
  outline,
  PostProcess,
  saturation,
  Camera,
  Circle,
  Mask,
  createRoot,
  createTexture,
  defaultPriorities,
  Group,
  Light,
  plane,
  loadAtlas,
  loadModel,
  Mesh,
  Model,
  createTileMap,
  TileMap,
  Path,
  Polygon,
  Sprite,
  Swarm,
  Text,
  Translucent,
} from 'multiplane';
import { reactScenes } from '../page/trees.jsx';
import {
  BLENDS,
  CHARACTER,
  crowd,
  CUBE,
  flightAt,
  GHOST_OPACITY,
  HEIGHT,
  keepIn,
  images,
  LABEL,
  labelsOf,
  ICONS,
  curvesOf,
  largeSheets,
  cloth,
  MAP,
  mapLayers,
  scrollAt,
  MASK_RADIUS,
  MOVERS,
  PART_SIDE,
  PARTS,
  range,
  script,
  SIDE,
  STAR_COLOR,
  starsOf,
  STICKER,
  GRADE,
  warmTable,
  WIDTH,
  domes,
  LAMP,
  SUN,
  sheet,
} from '../page/world.js';

function open(canvas, { textures, antialias = false, pixelRatio = 1 }) {
  const root = createRoot(canvas, { width: WIDTH, height: HEIGHT, pixelRatio, antialias, frameloop: 'manual' });
  return { root, textures: images(textures).map((image) => createTexture(image)) };
}

function move(nodes, { x, y, rotation }) {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    node.x = x[i];
    node.y = y[i];
    node.rotation = rotation[i];
  }
}

export const { props, mount, churn } = reactScenes((canvas, options) => {
  const { root, textures } = open(canvas, options);
  return {
    draw: (key, texture, x, y, rotation) => (
      <Sprite key={key} src={textures[texture]} x={x} y={y} rotation={rotation} />
    ),
    show(element) {
      root.render(<Group>{element}</Group>);
      root.advance(1 / 60);
    },
  };
});

/** Sprites in their first pose under one parent. `step` changes them for a frame. */
const crowded = (step, sort) => (canvas, options) => {
  const { root, textures } = open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const Parent = options.camera ? Camera : Group;
  const nodes = [];
  const parent = { current: null };
  root.render(
    <Parent ref={parent} {...(sort && { sort })}>
      {range(count).map((i) => (
        <Sprite key={i} ref={keepIn(nodes, i)} src={textures[texture[i]]} />
      ))}
    </Parent>,
  );
  move(nodes, pose(0));
  return (frame) => {
    step(nodes, pose(frame), parent.current, options);
    root.advance(1 / 60);
  };
};

/** `refs` as an app writes it: positions in JSX, inline refs, and a call for each coordinate. */
export async function scripted(canvas, options) {
  const { root, textures } = open(canvas, options);
  const { count, texture } = crowd(options);
  const { xAt, yAt, rotationAt } = script(options);
  const nodes = [];
  root.render(
    <Group>
      {range(count).map((i) => (
        <Sprite key={i} ref={(node) => void (nodes[i] = node)} src={textures[texture[i]]} x={xAt(i, 0)} y={yAt(i, 0)} />
      ))}
    </Group>,
  );
  return (frame) => {
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      node.x = xAt(i, frame);
      node.y = yAt(i, frame);
      node.rotation = rotationAt(i, frame);
    }
    root.advance(1 / 60);
  };
}

export const refs = crowded(move);
export const sorted = crowded(move, 'y');

export const still = crowded((nodes, { x, y }) => {
  for (let i = 0; i < nodes.length; i += nodes.length / MOVERS) {
    nodes[i].x = x[i];
    nodes[i].y = y[i];
  }
});

export const pan = crowded((_, { rotation }, parent, { camera }) => {
  parent.x = camera ? WIDTH / 2 - rotation[0] * 10 : rotation[0] * 10;
  parent.y = camera ? HEIGHT / 2 - rotation[1] * 10 : rotation[1] * 10;
});

export const tint = crowded((nodes, { rotation }) => {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    node.opacity = 0.2 + rotation[i] / 8;
    node.scale = 0.5 + rotation[i] / 6;
    node.color = 0xffff00 + ((rotation[i] * 40) | 0);
  }
});

export function swarm(canvas, options) {
  const { root, textures } = open(canvas, options);
  const { pose, texture } = crowd(options);
  const columns = { ...structuredClone(pose(0)), frame: texture };
  root.render(<Swarm frames={textures} columns={columns} />);
  return (frame) => {
    const { x, y, rotation } = pose(frame);
    columns.x.set(x);
    columns.y.set(y);
    columns.rotation.set(rotation);
    root.advance(1 / 60);
  };
}

export function mixed(canvas, options) {
  const { root, textures } = open(canvas, options);
  const { count, pose, texture, priority, blend } = crowd(options);
  const nodes = [];
  root.render(
    range(count).map((i) => (
      <Sprite
        key={i}
        ref={keepIn(nodes, i)}
        src={textures[texture[i]]}
        priority={defaultPriorities[priority[i]]}
        blend={BLENDS[blend[i]]}
      />
    )),
  );
  return (frame) => {
    move(nodes, pose(frame));
    root.advance(1 / 60);
  };
}

export function ghosts(canvas, options) {
  const { root, textures } = open(canvas, options);
  const { count, pose } = crowd(options);
  const groups = [];
  const turning = [];
  root.render(
    range(count).map((i) => (
      <Translucent key={i} ref={keepIn(groups, i)} opacity={GHOST_OPACITY}>
        {PARTS.map(([x, y], part) => (
          <Sprite
            key={part}
            ref={keepIn(turning, i)}
            src={textures[part]}
            x={x}
            y={y}
            width={PART_SIDE}
            blend={options.glowing && part === 5 ? 'add' : 'normal'}
          />
        ))}
      </Translucent>
    )),
  );
  function haunt({ x, y, rotation }) {
    for (let i = 0; i < count; i++) {
      groups[i].x = x[i];
      groups[i].y = y[i];
      turning[i].rotation = rotation[i];
    }
  }
  return (frame) => {
    haunt(pose(frame));
    root.advance(1 / 60);
  };
}

export function masks(canvas, options) {
  const { root, textures } = open(canvas, options);
  const { count, pose } = crowd(options);
  const groups = [];
  root.render(
    range(count).map((i) => (
      <Mask key={i} ref={keepIn(groups, i)} shape={<Circle radius={MASK_RADIUS} />}>
        {PARTS.map(([x, y], part) => (
          <Sprite key={part} src={textures[part]} x={x} y={y} width={PART_SIDE} />
        ))}
      </Mask>
    )),
  );
  return (frame) => {
    move(groups, pose(frame));
    root.advance(1 / 60);
  };
}

export function stickers(canvas, options) {
  const { root, textures } = open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const { side, x, y } = STICKER;
  const filters = [
    outline({ width: STICKER.outline, color: 'white' }),
    dropShadow({ x, y, blur: STICKER.blur, color: 'navy' }),
  ];
  const effects = [];
  const sprites = [];
  root.render(
    range(count).map((i) => (
      <Effect key={i} ref={keepIn(effects, i)} filters={filters}>
        <Sprite ref={keepIn(sprites, i)} src={textures[texture[i]]} width={side} />
      </Effect>
    )),
  );
  return (frame) => {
    const now = pose(frame);
    for (let i = 0; i < count; i++) {
      effects[i].x = now.x[i];
      effects[i].y = now.y[i];
      sprites[i].rotation = now.rotation[i];
    }
    root.advance(1 / 60);
  };
}

export function graded(canvas, options) {
  const { root, textures } = open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const nodes = [];
  root.render(
    <>
      {range(count).map((i) => (
        <Sprite key={i} ref={keepIn(nodes, i)} src={textures[texture[i]]} />
      ))}
      <PostProcess filters={[blur(GRADE.blur), saturation(GRADE.saturation), lut(createTexture(warmTable()))]} />
    </>,
  );
  return (frame) => {
    move(nodes, pose(frame));
    root.advance(1 / 60);
  };
}

export function copies(canvas, options) {
  const { root } = open(canvas, options);
  const { count, pose } = crowd(options);
  const nodes = [];
  root.render(
    range(count).map((i) => <Model key={i} ref={keepIn(nodes, i)} geometry={box(CUBE.side)} rotationX={CUBE.tilt} />),
  );
  return (frame) => {
    move(nodes, pose(frame));
    root.advance(1 / 60);
  };
}

/** Gives what draws one frame of walking characters. */
function walk(root, nodes, { count, pose }) {
  return (frame) => {
    const { x, y } = pose(frame);
    for (let i = 0; i < count; i++) {
      nodes[i].x = x[i];
      nodes[i].y = y[i];
      nodes[i].time = (frame + i) / 60;
    }
    root.advance(1 / 60);
  };
}

export async function characters(canvas, options) {
  const { root } = open(canvas, options);
  const { count, pose } = crowd(options);
  const src = await loadModel(CHARACTER.url);
  const nodes = [];
  root.render(
    range(count).map((i) => (
      <Translucent key={i} opacity={GHOST_OPACITY}>
        <Model ref={keepIn(nodes, i)} src={src} z={i} scale={CHARACTER.scale} animation="Walk" />
      </Translucent>
    )),
  );
  return walk(root, nodes, { count, pose });
}

export async function walkers(canvas, options) {
  const { root } = open(canvas, options);
  const { count, pose } = crowd(options);
  const src = await loadModel(CHARACTER.url);
  const nodes = [];
  root.render(
    <>
      <Light kind="ambient" intensity={0.35} />
      <Light shadows intensity={0.8} direction={SUN.direction} />
      <Model geometry={plane(WIDTH, HEIGHT)} x={WIDTH / 2} y={HEIGHT / 2} z={-SUN.ground} />
      {range(count).map((i) => (
        <Model key={i} ref={keepIn(nodes, i)} castShadow src={src} z={i} scale={CHARACTER.scale} animation="Walk" />
      ))}
    </>,
  );
  return walk(root, nodes, { count, pose });
}

export function lamps(canvas, options) {
  const { root } = open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const [whole, normalMap] = [sheet(), domes()].map((image) => createTexture(image));
  const frames = range(8).map((i) => whole.crop(i * SIDE, 0, SIDE, SIDE));
  const { x, y, rotation } = pose(0);
  const lights = crowd(LAMP);
  const nodes = [];
  root.render(
    <>
      <Light kind="ambient" intensity={LAMP.ambient} />
      <Group>
        {range(count).map((i) => (
          <Sprite key={i} lit src={frames[texture[i]]} normalMap={normalMap} x={x[i]} y={y[i]} rotation={rotation[i]} />
        ))}
      </Group>
      {range(LAMP.count).map((i) => (
        <Light key={i} ref={keepIn(nodes, i)} kind="point" range={LAMP.range} intensity={0.5} />
      ))}
    </>,
  );
  return (frame) => {
    move(nodes, lights.pose(frame));
    root.advance(1 / 60);
  };
}

export function labels(canvas, options) {
  const { root } = open(canvas, options);
  const camera = { current: null };
  root.render(
    <Camera ref={camera}>
      {labelsOf(options).map((label, i) => (
        <Text key={i} fontSize={LABEL.fontSize} {...label} />
      ))}
    </Camera>,
  );
  return (frame) => {
    Object.assign(camera.current, flightAt(frame));
    root.advance(1 / 60);
  };
}

export async function sheets(canvas, options) {
  const { root } = open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const urls = largeSheets().map((image) => image.toDataURL());
  const atlases = await Promise.all(urls.map((url) => loadAtlas(url, { frameWidth: SIDE, frameHeight: SIDE })));
  const frames = atlases.map((atlas) => atlas.frame('0'));
  const nodes = [];
  root.render(range(count).map((i) => <Sprite key={i} ref={keepIn(nodes, i)} src={frames[texture[i]]} />));
  return (frame) => {
    move(nodes, pose(frame));
    root.advance(1 / 60);
  };
}

export function polygons(canvas, options) {
  const { root } = open(canvas, options);
  const { x, y } = crowd(options).pose(0);
  const starsAt = starsOf(options);
  const nodes = [];
  root.render(
    starsAt(0).map((points, i) => (
      <Polygon key={i} ref={keepIn(nodes, i)} x={x[i]} y={y[i]} points={points} fill={STAR_COLOR} />
    )),
  );
  return (frame) => {
    const stars = starsAt(frame);
    for (let i = 0; i < stars.length; i++) nodes[i].points = stars[i];
    root.advance(1 / 60);
  };
}

export function icons(canvas, options) {
  const { root } = open(canvas, options);
  const camera = { current: null };
  root.render(
    <Camera ref={camera}>
      {labelsOf(options).map(({ x, y }, i) => (
        <Path key={i} x={x} y={y} d={ICONS[i % ICONS.length]} stroke="white" strokeWidth={2} />
      ))}
    </Camera>,
  );
  return (frame) => {
    Object.assign(camera.current, flightAt(frame));
    root.advance(1 / 60);
  };
}

export function curves(canvas, options) {
  const { root } = open(canvas, options);
  const { x, y } = crowd(options).pose(0);
  const curvesAt = curvesOf(options);
  const nodes = [];
  root.render(
    range(options.count).map((i) => (
      <Path key={i} ref={keepIn(nodes, i)} x={x[i]} y={y[i]} d="" stroke={STAR_COLOR} strokeWidth={2} />
    )),
  );
  return (frame) => {
    // The move differs in each frame, so that no parse is remembered.
    for (const [i, curve] of curvesAt(frame).entries()) nodes[i].d = `M0 ${frame * 1e-6}C${curve.join(' ')}`;
    root.advance(1 / 60);
  };
}

export function map(canvas, options) {
  const { root, textures: frames } = open(canvas, options);
  const world = { current: null };
  root.render(
    <Group ref={world}>
      {mapLayers().map((data, i) => (
        <TileMap key={i} src={createTileMap({ frames, data, columns: MAP.columns })} />
      ))}
    </Group>,
  );
  return (frame) => {
    const { x, y } = scrollAt(frame);
    world.current.x = -x;
    world.current.y = -y;
    root.advance(1 / 60);
  };
}

export function bending(canvas, options) {
  const { root, textures } = open(canvas, options);
  const { count, pose, texture } = crowd(options);
  const { x, y } = pose(0);
  const { uvs, indices, positionsAt } = cloth();
  const nodes = [];
  root.render(
    range(count).map((i) => (
      <Mesh
        key={i}
        ref={keepIn(nodes, i)}
        src={textures[texture[i]]}
        x={x[i]}
        y={y[i]}
        positions={positionsAt(0).slice()}
        {...{ uvs, indices }}
      />
    )),
  );
  return (frame) => {
    for (const node of nodes) {
      node.positions.set(positionsAt(frame));
      node.update('vertices');
    }
    root.advance(1 / 60);
  };
}

export * from '../apps/multiplane.jsx';
export * from '../apps/multiplane-board.jsx';
export * from '../apps/multiplane-pixels.jsx';
