// The rows of the table. `scene` names an export of each contender, and the other fields are its options.
// `goal` is how many times faster than the best peer our main thread should be, and `draws` the most we may take.
export const CASES = [
  { name: 'mixed', scene: 'mixed', count: 20_000, goal: 3, draws: 30 },
  { name: 'ghosts', scene: 'ghosts', count: 500, goal: 10, draws: 10 },
  { name: 'copies', scene: 'copies', count: 5000, draws: 10 },
  { name: 'copies, a mesh each', scene: 'copies', count: 5000, plain: true, draws: 10 },
  { name: 'characters', scene: 'characters', count: 50 },
];
