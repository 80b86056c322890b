import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pixelsOf, sharedRoot } from '../support/pixels.js';
import { LiveTree, priorities, sceneWithEdits } from '../support/random-scenes.js';
import { drawOrder, outlineOf, pixelAt } from '../support/reference.js';

const BACKGROUNDS = { '#336699': [0.2, 0.4, 0.6, 1], white: [1, 1, 1, 1], transparent: [0, 0, 0, 0] };

const outline = (list) =>
  list.map(({ name, priority, pass, children }) => ({ name, priority, pass, children: children && outline(children) }));

/** Returns how many pixels it could check. */
function compare(root, tree, options, step) {
  const reference = drawOrder(tree, options);
  expect(outline(root.drawList())).toEqual(outlineOf(reference));
  const pixels = pixelsOf(root);
  let checked = 0;
  for (let y = 0; y < options.height; y += step) {
    for (let x = y % step; x < options.width; x += step) {
      const wanted = pixelAt(reference, BACKGROUNDS[options.background], x, y);
      if (!wanted) continue;
      const actual = pixels.at(x, y).map((value, i, all) => (i < 3 ? (value * all[3]) / 255 : value));
      const tolerance = wanted.tolerance + (actual[3] < 255 ? 1 : 0);
      if (actual.some((value, i) => Math.abs(value - wanted.color[i]) > tolerance)) {
        throw new Error(`At (${x}, ${y}), [${actual}] is not within ${tolerance} of [${wanted.color}].`);
      }
      checked++;
    }
  }
  return checked;
}

test.each([
  {
    name: 'a few, deeply nested and overlapping',
    side: 48,
    count: 3,
    spread: 6,
    size: 36,
    depth: 3,
    step: 3,
    runs: 120,
  },
  { name: 'many, scattered past the edges', side: 120, count: 24, spread: 60, size: 24, depth: 2, step: 4, runs: 20 },
])('random edits of a live tree keep the order and the pixels: $name', ({ side, step, runs, ...shape }) => {
  const options = fc.record({
    priorities,
    antialias: fc.boolean(),
    background: fc.constantFrom(...Object.keys(BACKGROUNDS)),
  });
  let checked = 0;
  fc.assert(
    fc.property(options, sceneWithEdits(shape), (chosen, { nodes, edits }) => {
      const all = { ...chosen, width: side, height: side };
      const root = sharedRoot(all);
      const live = new LiveTree(root, nodes, side / 2);
      for (const batch of [[], ...edits]) {
        for (const edit of batch) live.edit(edit);
        checked += compare(root, live.tree, all, step);
      }
    }),
    { seed: 20, numRuns: runs, endOnFailure: true },
  );
  expect(checked).toBeGreaterThan(runs * (side / step) ** 2);
});
