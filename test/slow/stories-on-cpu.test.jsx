import { expect, test } from 'vitest';
import { cpuRoot, departures } from '../support/cpu.js';
import { play, stories } from '../support/stories.jsx';

const TOLERANCE = 6;
const OWN_GLSL = /draw-basic|shockwave|dissolve|crt/;

test.each(stories.filter(({ name }) => !OWN_GLSL.test(name)))('$name is the same on the CPU', async ({ story }) => {
  const wanted = (await play(story)).root.readPixels();
  const { width, height } = wanted;
  const { root } = await play(story, {
    openWith: (_, options, mount) => cpuRoot({ ...options, width, height }, mount),
  });
  const { inside, atEdges } = departures(root.readPixels(), wanted, TOLERANCE);
  expect(inside).toEqual([]);
  expect(atEdges / (width * height)).toBeLessThan(0.01);
});
