import { AnimatedSprite, loadAtlas } from 'multiplane';
import { expect, test, vi } from 'vitest';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { pixelsOf, sharedRoot } from '../support/pixels.js';

async function sheetOf(names, frameTags) {
  const frames = names.map((filename, x) => ({ filename, frame: { x, y: 0, w: 1, h: 1 }, duration: 100 }));
  serve({ 'sheet.json': { frames, meta: { frameTags } }, 'sheet.png': await png(drawing('rgbwr')) });
  return loadAtlas('sheet.json');
}

const numbered = (numbers, format = 'hero %.aseprite') => numbers.map((number) => format.replace('%', number));
const TAGS = [
  { name: 'idle', from: 0, to: 1 },
  { name: 'walk', from: 2, to: 4 },
];
const IN_ORDER = { idle: [0, 1], walk: [2, 3, 4] };

test.each([
  ['one tag, numbered as on the timeline', numbered([2, 3, 4]), { walk: [0, 1, 2] }],
  ['one tag, numbered from 0', numbered([0, 1, 2]), { walk: [0, 1, 2] }],
  ['the first tag', numbered([0, 1]), { idle: [0, 1] }],
  ['one tag, in a format of its own', numbered([2, 3, 4], 'hero2_00%'), { walk: [0, 1, 2] }],
  ['one tag, by name', numbered([0, 1, 2], 'hero #walk %.ase'), { walk: [0, 1, 2] }],
  ['no empty frames', numbered([0, 2, 3, 4, 5]), { idle: [0], walk: [1, 2, 3] }],
  ['no empty first frame', numbered([1, 2, 3, 4]), { idle: [0], walk: [1, 2, 3] }],
  ['no empty last frame', numbered([0, 1, 2, 3]), { idle: [0, 1], walk: [2, 3] }],
  ['no empty frames, and bare numbers', numbered([0, 2, 3, 4, 5], '%'), { idle: [0], walk: [1, 2, 3] }],
  [
    'split layers',
    [...numbered([0, 2, 4], 'hero (body) %.ase'), ...numbered([0, 1], 'hero (hat) %.ase')],
    { idle: [0], walk: [1, 2] },
  ],
  [
    'split tags',
    [...numbered([0], 'hero #idle %.ase'), ...numbered([0, 1, 2], 'hero #walk %.ase')],
    { idle: [0], walk: [1, 2, 3] },
  ],
  ['numbers from 1', numbered([1, 2, 3, 4, 5]), IN_ORDER],
  ['names that merely end in a number', numbered([2, 4, 8, 16, 32], 'coin_%.png'), IN_ORDER],
  ['numbers within each tag', [...numbered([0, 1], 'idle_%'), ...numbered([0, 1, 2], 'walk_%')], IN_ORDER],
])('the tags of a sheet with %s find their frames', async (_, names, wanted) => {
  const { animations, frames } = await sheetOf(names, TAGS);
  const placeOf = (texture) => names.findIndex((name) => frames[name] === texture);
  expect(Object.fromEntries(Object.entries(animations).map(([name, list]) => [name, list.map(placeOf)]))).toEqual(
    wanted,
  );
});

test('in a sheet of two sprites, each tag counts along its own timeline', async () => {
  const tags = [
    { name: 'walk', from: 0, to: 1 },
    { name: 'hang', from: 0, to: 0 },
    { name: 'fly', from: 1, to: 2 },
  ];
  const { animations, frames } = await sheetOf([...numbered([0, 1]), ...numbered([0, 1, 2], 'bat %.ase')], tags);
  const placesOf = (list) => list.map((texture) => Object.values(frames).indexOf(texture));
  expect(Object.values(animations).map(placesOf)).toEqual([[0, 1], [2], [3, 4]]);
});

test.each([
  ['forward', '2', undefined, 'rgbrgbbbb', 1],
  ['reverse', '1', undefined, 'bgrrrrrrr', 1],
  ['pingpong', '1', undefined, 'rgbbbbbbb', 1],
  ['pingpong', '3', undefined, 'rgbgrgbbb', 1],
  ['forward', '0', undefined, 'rgbrgbrgb', 0],
  ['forward', '1', true, 'rgbrgbrgb', 0],
])('a %s tag with repeat %s and loop %s plays %s', async (direction, repeat, loop, wanted, completions) => {
  const { animations } = await sheetOf(numbered([0, 1, 2]), [{ name: 'go', from: 0, to: 2, direction, repeat }]);
  const onComplete = vi.fn();
  const root = sharedRoot({ width: 1, height: 1 });
  root.render(<AnimatedSprite frames={animations.go} anchor={0} loop={loop} onComplete={onComplete} />);
  const film = Array.from({ length: 9 }, (_, i) => (root.advance(i && 0.1), lettersOf(pixelsOf(root))));
  expect(film.join('')).toBe(wanted);
  expect(onComplete).toHaveBeenCalledTimes(completions);
});
