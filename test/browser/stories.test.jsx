import { expect, inject, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { play, stories } from '../support/stories.jsx';
import { distance, load, save, saveForManual, thumbnailOf } from '../support/thumbnails.js';

// Each story, one second in, against a thumbnail in test/pictures. `npm run pictures` writes those: look at them first.

const TOLERANCE = 6;

const manual = Object.values(
  import.meta.glob('../../docs/*.md', { eager: true, query: '?raw', import: 'default' }),
).join();

const textsOf = (list) => list.flatMap((item) => (item.text ? [item] : textsOf(item.children ?? [])));

const centreOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** Whether two pictures differ anywhere along the middle of a box. */
function differIn(a, b, box) {
  const start = (Math.floor(centreOf(box)[1]) * a.width + Math.max(Math.floor(box.x), 0)) * 4;
  return a.data.subarray(start, start + box.width * 4).some((value, i) => value !== b.data[start + i]);
}

test.each(stories)('$name draws its picture', async ({ name, story }) => {
  const { root } = await play(story);
  const picture = root.readPixels();
  if (inject('writePictures') && manual.includes(`pictures/${name}.webp`))
    await saveForManual(`docs/pictures/${name}.webp`, picture);
  const inView = ({ x, y }) => x < picture.width && y < picture.height;
  const texts = textsOf(root.drawList())
    .map(({ bounds }) => bounds)
    .filter(inView);
  // Fonts differ between machines, so the thumbnail is of the picture without its words.
  for (const node of stages.get(root).scene.changes.nodes)
    if (node?.lines || node?.name === 'points') node.visible = false;
  const wordless = root.readPixels();
  const thumbnail = thumbnailOf(wordless);
  const path = `test/pictures/${name}.png`;
  if (inject('writePictures')) await save(path, thumbnail);

  const wanted = await load(path);
  expect(distance(thumbnail, wanted)).toBeLessThanOrEqual(TOLERANCE);
  expect(new Set(new Uint32Array(picture.data.buffer)).size).toBeGreaterThan(1);
  // All texts but those under other things must leave a mark.
  expect(texts.filter((box) => differIn(picture, wordless, box)).length).toBeGreaterThanOrEqual(texts.length / 2);
});
