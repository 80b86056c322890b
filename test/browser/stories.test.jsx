import { expect, inject, test } from 'vitest';
import { openRoot } from '../../src/dom/create-root.js';
import { HostContext, stages } from '../../src/react/roots.js';
import { cpuRoot, departures } from '../support/cpu.js';
import { mountPage } from '../support/page.js';
import { distance, load, save, thumbnailOf } from '../support/thumbnails.js';

// Each story, one second in, against a thumbnail in test/pictures. `npm run pictures` writes those: look at them first.

const TOLERANCE = 6;

const stories = Object.values(import.meta.glob('../../stories/**/*.stories.tsx', { eager: true })).flatMap(
  ({ default: { title }, ...all }) =>
    Object.entries(all).map(([name, story]) => ({
      name: `${title} ${name}`.replace(/\W+/g, '-').toLowerCase(),
      story,
    })),
);

const textsOf = (list) => list.flatMap((item) => (item.text ? [item] : textsOf(item.children ?? [])));

async function play({ render: Story, args }, openWith = openRoot) {
  let root;
  const open = (canvas, options, rest) =>
    (root = openWith(canvas, { ...options, frameloop: 'manual', fit: undefined, pixelRatio: 1 }, rest));
  mountPage().render(
    <HostContext value={{ open }}>
      <Story {...args} />
    </HostContext>,
  );
  await root.ready();
  for (let frame = 0; frame < 10; frame++) {
    root.advance(0.1);
    await root.ready();
  }
  return root;
}

const centreOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** Whether two pictures differ anywhere along the middle of a box. */
function differIn(a, b, box) {
  const start = (Math.floor(centreOf(box)[1]) * a.width + Math.max(Math.floor(box.x), 0)) * 4;
  return a.data.subarray(start, start + box.width * 4).some((value, i) => value !== b.data[start + i]);
}

const OWN_GLSL = /draw-basic|shockwave|dissolve/;

async function expectSameOnCpu(story, wanted) {
  const { width, height } = wanted;
  const root = await play(story, (_, options, mount) => cpuRoot({ ...options, width, height }, mount));
  const { inside, atEdges } = departures(root.readPixels(), wanted, TOLERANCE);
  expect(inside).toEqual([]);
  expect(atEdges / (width * height)).toBeLessThan(0.01);
}

test.each(stories)('$name draws its picture', async ({ name, story }) => {
  const root = await play(story);
  const picture = root.readPixels();
  if (!OWN_GLSL.test(name)) await expectSameOnCpu(story, picture);
  const texts = textsOf(root.drawList()).map(({ bounds }) => bounds);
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
