// The rows of the table. `scene` names an export of each contender, and the other fields are its options.
// `goal` is how many times faster than the best peer our main thread should be, and `wholeGoal` the same of the whole frame.
// A case with a `headline` stands in the README.
// A scene with a `cycle` differs from frame to frame, so every contender is timed over that many.
const goal = (name, count, times, more) => ({ name, scene: name, count, goal: times, wholeGoal: 2, ...more });
const cliff = (name, scene, count, more) => ({ name, scene, count, goal: 1, wholeGoal: 1, ...more });

const boards = ['pan', 'zoom', 'drag', 'add', 'hover'].flatMap((action) =>
  [2000, 20_000, 200_000].map((count) =>
    cliff(`board-${action}-${count / 1000}k`, 'board', count, {
      action,
      cycle: 200,
      wholeGoal: action === 'drag' ? 10 : 2,
    }),
  ),
);

/** These have no peer. Each is held against the first. */
const pixels = ['sprite', 'company', 'round', 'path', 'card', 'tiled', 'lit'].map((kind) => ({
  name: `pixels-${kind}`,
  scene: 'pixels',
  count: 8,
  kind,
}));

export const CASES = [
  goal('props', 10_000, 8, { headline: '10,000 sprites moved by props' }),
  goal('churn', 10_000, 4),
  goal('mount', 20_000, 3, { cold: true }),
  goal('refs', 100_000, 4, { headline: '100,000 sprites moved by refs' }),
  goal('scripted', 100_000, 4),
  goal('still', 100_000, 1),
  goal('mixed', 20_000, 3),
  goal('swarm', 200_000, 3, { wholeGoal: 1 }),
  goal('million', 1_000_000, 3, { scene: 'swarm', wholeGoal: 1 }),
  goal('ghosts', 500, 5, { wholeGoal: 3, headline: '500 faded groups' }),
  goal('glowing', 500, 4, { scene: 'ghosts', glowing: true }),
  goal('rpg', 1, 3, { cycle: 600, headline: 'The role-playing game' }),
  goal('editor', 2000, 3, { cycle: 200, headline: 'The node editor, zooming over 2,000 cards' }),
  ...boards,

  cliff('camera', 'pan', 100_000, { camera: true }),
  cliff('parent', 'pan', 100_000),
  cliff('y-sort', 'sorted', 20_000),
  cliff('textures', 'refs', 20_000, { textures: 64 }),
  cliff('world', 'pan', 100_000, { camera: true, spread: 10 }),
  cliff('retina', 'ghosts', 500, { antialias: true, pixelRatio: 2 }),

  cliff('masks', 'masks', 200, { wholeGoal: 2 }),
  cliff('stickers', 'stickers', 200, { goal: 2, wholeGoal: 2 }),
  cliff('graded', 'graded', 2000, { goal: 2, wholeGoal: 2 }),
  cliff('lamps', 'lamps', 5000, { goal: 2, wholeGoal: 2 }),
  cliff('walkers', 'walkers', 50, { goal: 2, wholeGoal: 2 }),
  cliff('labels', 'labels', 2000, { goal: 2, cycle: 200 }),
  cliff('sheets', 'sheets', 20_000, { goal: 2 }),
  cliff('polygons', 'polygons', 500, { goal: 2 }),
  cliff('icons', 'icons', 2000, { goal: 2, cycle: 200 }),
  cliff('curves', 'curves', 500, { goal: 2 }),
  cliff('map', 'map', 3 * 1024 * 1024),
  cliff('bending', 'bending', 200, { goal: 2 }),

  { name: 'tint', scene: 'tint', count: 20_000, goal: 2 },
  { name: 'copies', scene: 'copies', count: 5000, goal: 1, wholeGoal: 1 },
  { name: 'meshes', scene: 'copies', count: 5000, plain: true },
  { name: 'characters', scene: 'characters', count: 50 },
  ...pixels,
];

/** These run again, for us alone, with a tenth of their count. */
export const SCALED = ['props', 'mount', 'refs', 'y-sort', 'million', 'ghosts'];

/** These have their memory measured. */
export const WEIGHED = ['refs', 'still', 'ghosts', 'glowing', 'tint'];
