import { box, createRoot, createTexture, defaultPriorities, loadModel, Model, Sprite, Translucent } from 'multiplane';
import {
  BLENDS,
  CHARACTER,
  crowd,
  CUBE,
  GHOST_OPACITY,
  HEIGHT,
  keepIn,
  images,
  PART_SIDE,
  PARTS,
  range,
  WIDTH,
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
  return (frame) => {
    const { x, y, rotation } = pose(frame);
    for (let i = 0; i < count; i++) {
      groups[i].x = x[i];
      groups[i].y = y[i];
      turning[i].rotation = rotation[i];
    }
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
