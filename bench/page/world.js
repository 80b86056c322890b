// What every contender draws: the same pictures, at the same places, in the same frames.
export const WIDTH = 1280;
export const HEIGHT = 720;
export const SIDE = 16;
/** Motion is worked out ahead for this many frames, and repeats, so that no contender pays for it. */
export const POSES = 4;

export function seeded(seed) {
  return () => (seed = (seed * 16807) % 2147483647) / 2147483647;
}

function paintDisc(context, x, y, index, count) {
  context.fillStyle = `hsl(${(index * 360) / count} 80% 60%)`;
  context.beginPath();
  context.arc(x + SIDE / 2, y + SIDE / 2, SIDE / 2 - 1, 0, 2 * Math.PI);
  context.fill();
  context.fillStyle = 'white';
  context.fillRect(x + SIDE / 2, y + SIDE / 2 - 1, 5, 2);
}

const blank = (width, height) => Object.assign(document.createElement('canvas'), { width, height });

/** Separate images, as we are given them. */
export function images(count = 8) {
  return Array.from({ length: count }, (_, i) => {
    const canvas = blank(SIDE, SIDE);
    paintDisc(canvas.getContext('2d'), 0, 0, i, count);
    return canvas;
  });
}

/** The same images in one row, as the peers are given them. */
export function sheet(count = 8) {
  const canvas = blank(SIDE * count, SIDE);
  for (let i = 0; i < count; i++) paintDisc(canvas.getContext('2d'), i * SIDE, 0, i, count);
  return canvas;
}

/** `spread` multiplies each side of the area, around the screen. */
export function crowd({ count, textures = 8, spread = 1 }) {
  const random = seeded(1);
  const fill = (value) => Float32Array.from({ length: count }, (_, i) => value(i));
  const x = fill(() => WIDTH * (0.5 + (random() - 0.5) * spread));
  const y = fill(() => HEIGHT * (0.5 + (random() - 0.5) * spread));
  const poses = Array.from({ length: POSES }, () => ({
    x: fill((i) => x[i] + random() * 8),
    y: fill((i) => y[i] + random() * 8),
    rotation: fill(() => random() * 6),
  }));
  const pick = (choices) => Uint8Array.from({ length: count }, () => random() * choices);
  return { count, pose: (frame) => poses[frame % POSES], texture: pick(textures), priority: pick(10), blend: pick(3) };
}

export const BLENDS = ['normal', 'add', 'multiply'];

/** The six parts of a ghost. The last one turns. */
export const PARTS = [
  [-10, -10],
  [10, -10],
  [-10, 10],
  [10, 10],
  [0, 0],
  [0, -14],
];
export const PART_SIDE = 24;
export const GHOST_OPACITY = 0.5;
export const MASK_RADIUS = 18;

export const range = (count) => Array.from({ length: count }, (_, i) => i);

export const keepIn = (nodes, i) => (node) => void (nodes[i] = node);

export const CUBE = { side: 10, tilt: 0.6 };
export const CHARACTER = { url: '/goblin.glb', scale: 0.6 };

/** How many sprites move in the case `still`. They are spread evenly through the rest. */
export const MOVERS = 100;

/** Motion as an app writes it: a function for each coordinate, and not a table. */
export function script(options) {
  const { pose } = crowd(options);
  const { x, y } = pose(0);
  return {
    xAt: (i, frame) => x[i] + ((i + frame) % POSES) * 1.7,
    yAt: (i, frame) => y[i] + ((i * 3 + frame) % POSES) * 1.3,
    rotationAt: (i, frame) => ((i + (frame % POSES)) % 63) * 0.1,
  };
}

export const LABEL = { fontSize: 16, columns: 40, across: 160, down: 70 };

/** Labels on a grid around the origin. */
export const labelsOf = ({ count }) =>
  range(count).map((i) => ({
    text: `Label ${i}`,
    x: ((i % LABEL.columns) - LABEL.columns / 2) * LABEL.across,
    y: (Math.floor(i / LABEL.columns) - count / LABEL.columns / 2) * LABEL.down,
  }));

/** A camera that pans, and zooms from 8 to 0.2 and back in 200 frames. */
export function flightAt(frame) {
  const turn = (frame * Math.PI) / 100;
  return { x: Math.sin(turn) * 300, y: Math.sin(turn * 2) * 150, zoom: 0.2 * 40 ** (0.5 + Math.cos(turn) / 2) };
}

const SHEET_SIDE = 2048;

/** Large sheets, each with one picture in its corner. */
export const largeSheets = (count = 8) =>
  range(count).map((i) => {
    const canvas = blank(SHEET_SIDE, SHEET_SIDE);
    paintDisc(canvas.getContext('2d'), 0, 0, i, count);
    return canvas;
  });

/** For each pose, the points of a star of twelve for each of the count. */
export function starsOf({ count }) {
  const random = seeded(2);
  const star = () =>
    range(12).flatMap((i) => {
      const radius = 12 + random() * 24;
      return [radius * Math.cos((i * Math.PI) / 6), radius * Math.sin((i * Math.PI) / 6)];
    });
  const poses = range(POSES).map(() => range(count).map(star));
  return (frame) => poses[frame % POSES];
}

export const STAR_COLOR = 0x4090e0;

/** Four outlines on a grid of 24, which stand where the labels do. */
export const ICONS = [
  'M22 12a10 10 0 1 1-20 0a10 10 0 1 1 20 0zM16 8l-2.5 5.5L8 16l2.5-5.5z',
  'M13.5 2.5L5 13.5h6l-1 8l9-11.5h-6.5z',
  'M12 3c4 5 7 8 7 11.5a7 7 0 0 1-14 0C5 11 8 8 12 3z',
  'M5 19C3 9 10 4 20 4c0 10-4 16-12 15M3 21l11-11',
];

/** For each pose, the two controls and the end of a cubic curve for each of the count. */
export function curvesOf({ count }) {
  const random = seeded(3);
  const poses = range(POSES).map(() => range(count).map(() => range(6).map(() => Math.round(random() * 160 - 80))));
  return (frame) => poses[frame % POSES];
}

export const MAP = { columns: 1024, tiles: 8, filled: [1, 0.3, 0.1] };

/** Three layers, each a list of tiles or -1. The upper ones are sparse. */
export function mapLayers() {
  const random = seeded(4);
  const { columns, tiles, filled } = MAP;
  return filled.map((share) =>
    Int8Array.from({ length: columns * columns }, () => (random() < share ? random() * tiles : -1)),
  );
}

/** The top left of the view, which moves by whole pixels and comes back after 500 frames. */
export const scrollAt = (frame) => ({ x: 4000 + (frame % 500) * 5, y: 4000 + (frame % 500) * 3 });

const CLOTH = { side: 10, step: 6 };

/** A grid of 10 x 10 vertices, and its positions in each pose. */
export function cloth() {
  const { side, step } = CLOTH;
  const vertices = range(side * side).map((i) => [i % side, Math.floor(i / side)]);
  const corners = range(side * (side - 1)).filter((i) => i % side < side - 1);
  const poses = range(POSES).map((pose) =>
    Float32Array.from(
      vertices.flatMap(([x, y]) => [x * step + Math.sin(y + pose) * 3, y * step + Math.cos(x + pose) * 3]),
    ),
  );
  return {
    uvs: Float32Array.from(vertices.flat(), (at) => at / (side - 1)),
    indices: Uint32Array.from(corners.flatMap((i) => [i, i + 1, i + side, i + side, i + 1, i + side + 1])),
    positionsAt: (frame) => poses[frame % POSES],
  };
}

/** A sprite with an outline and a shadow. `blur` is a standard deviation. */
export const STICKER = { side: 48, outline: 3, x: 3, y: 4, blur: 3 };
/** A blur by this standard deviation, less saturation, and then a table. */
export const GRADE = { blur: 4, saturation: 0.6 };

/** A strip of 16 squares, which makes colours warmer. */
export function warmTable() {
  const canvas = blank(256, 16);
  const image = new ImageData(256, 16);
  for (let i = 0; i < 256 * 16; i++) image.data.set([(i % 16) * 17, (i >> 8) * 15, ((i % 256) >> 4) * 11, 255], i * 4);
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

export const LAMP = { count: 200, range: 90, ambient: 0.1 };

/** The normals of a dome on each frame of the sheet. */
export function domes(count = 8) {
  const canvas = blank(SIDE * count, SIDE);
  const data = range(SIDE * count * SIDE).flatMap((i) => {
    const [x, y] = [i % SIDE, Math.floor(i / (SIDE * count))].map((at) => (at + 0.5) / SIDE - 0.5);
    return [128 + 127 * x, 128 - 127 * y, 128 + 127 * Math.sqrt(1 - x * x - y * y), 255];
  });
  canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.from(data), SIDE * count), 0, 0);
  return canvas;
}

/** The way that it travels, in our axes, and how far behind the characters the ground is. */
export const SUN = { direction: [0.4, 0.5, -0.77], ground: 40 };
