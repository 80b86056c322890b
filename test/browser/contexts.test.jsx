import fc from 'fast-check';
import { Canvas, createRoot, Sprite } from 'multiplane';
import { cloneElement, createRef } from 'react';
import { expect, test, vi } from 'vitest';
import { WhileInView } from '../../stories/parts/while-in-view';
import { contextOf } from '../support/context.js';
import { Everything } from '../support/everything.jsx';
import { mountPage } from '../support/page.js';
import { difference, flatTexture, freshRoot, pixelsOf, pngUrl, sharedRoot } from '../support/pixels.js';
import { LiveTree, sceneWithEdits } from '../support/random-scenes.js';

const SIZE = { width: 64, height: 64 };

test.each([false, true])(
  'every element outlives losses, also in mid-load and while props change, with antialias=%s',
  async (antialias) => {
    const canvas = document.createElement('canvas');
    const [onContextLost, onContextRestored] = [vi.fn(), vi.fn()];
    const root = freshRoot({ ...SIZE, antialias, onContextLost, onContextRestored }, canvas);
    const { lose, restore } = contextOf(canvas);
    const witness = sharedRoot({ ...SIZE, antialias });
    root.render(<Everything />);
    root.advance(0);
    for (const color of ['red', 'lime', 'white']) {
      const scene = <Everything color={color} src={await pngUrl(color)} />;
      root.render(scene);
      const lost = lose();
      root.advance(0);
      await Promise.all([lost, root.ready()]);
      expect(root.drawList().length).toBeGreaterThan(10);
      await restore();
      witness.render(scene);
      await witness.ready();
      expect(difference(pixelsOf(root), pixelsOf(witness))).toBe(0);
    }
    expect([onContextLost.mock.calls.length, onContextRestored.mock.calls.length]).toEqual([3, 3]);
  },
);

test('a context that is lost in the middle of a frame throws nothing', async () => {
  const canvas = document.createElement('canvas');
  const root = freshRoot(SIZE, canvas);
  const { lose, restore } = contextOf(canvas);
  let lost = Promise.resolve();
  canvas.getContext('webgl2').texSubImage2D = () => {
    delete canvas.getContext('webgl2').texSubImage2D;
    lost = lose();
  };
  root.render(<Everything />);
  root.advance(0);
  await lost;
  await restore();
  const witness = sharedRoot(SIZE);
  witness.render(<Everything />);
  expect(difference(pixelsOf(root), pixelsOf(witness))).toBe(0);
});

test('after random renders, ref writes, resizes and losses, the picture is that of a fresh mount', async () => {
  const canvas = document.createElement('canvas');
  const root = freshRoot({}, canvas);
  const { lose, restore } = contextOf(canvas);
  const view = fc.record({
    width: fc.integer({ min: 20, max: 70 }),
    height: fc.integer({ min: 20, max: 70 }),
    pixelRatio: fc.constantFrom(1, 1.5, 2),
    background: fc.constantFrom('navy', 'transparent'),
    priorities: fc.constant(['back', 'middle', 'front']),
  });
  const turns = fc.array(fc.record({ view, lost: fc.constantFrom(false, false, true) }), {
    minLength: 3,
    maxLength: 3,
  });
  const written = ({ props, children, ...node }) => ({
    ...node,
    given: props,
    ref: null,
    children: children.map(written),
  });
  await fc.assert(
    fc.asyncProperty(
      sceneWithEdits({ count: 4, spread: 14, size: 24, depth: 2 }),
      turns,
      async ({ nodes, edits }, plan) => {
        root.render(null);
        root.configure(plan[2].view);
        const live = new LiveTree(root, nodes, 24);
        for (const [i, { view: options, lost }] of plan.entries()) {
          if (lost) await lose();
          root.configure(options);
          for (const edit of edits[i]) live.edit(edit);
          root.advance(0);
          if (lost) await restore();
          const fresh = sharedRoot(options);
          live.render.call({ root: fresh, tree: written(live.tree) });
          expect(difference(pixelsOf(root), pixelsOf(fresh))).toBeLessThanOrEqual(1);
        }
      },
    ),
    { seed: 7, numRuns: 25, endOnFailure: true },
  );
});

test('canvases share an asset, and one that goes takes nothing from the other', () => {
  const src = flatTexture([10, 200, 30, 255]);
  const [first, second] = [freshRoot(), freshRoot()];
  for (const root of [first, second]) root.render(<Sprite src={src} width={40} />);
  expect(pixelsOf(first).at(4, 4)).toEqual([10, 200, 30, 255]);
  first.unmount();
  src.bitmap.source.data[0] = 99;
  src.update();
  expect(pixelsOf(second).at(4, 4)).toEqual([99, 200, 30, 255]);
});

test('a <Canvas> keeps drawing while another mounts and unmounts 40 times in one task', () => {
  const ref = createRef();
  const small = (props) => (
    <Canvas width={8} height={8} {...props}>
      <Sprite color="red" />
    </Canvas>
  );
  mountPage().render(small({ ref }));
  const page = mountPage();
  for (let i = 0; i < 40; i++) page.render(cloneElement(small(), { key: i }));
  expect(pixelsOf(ref.current).at(4, 4)).toEqual([255, 0, 0, 255]);
});

test('a canvas with another kind of context says that WebGL2 is missing', () => {
  const canvas = document.createElement('canvas');
  canvas.getContext('2d');
  expect(() => createRoot(canvas)).toThrow('multiplane needs WebGL2');
});

test('a docs page with more stories than contexts shows each as it is scrolled to', async () => {
  const refs = Array.from({ length: 24 }, createRef);
  const page = mountPage('height: 500px; overflow: auto');
  page.render(
    refs.map((ref, i) => (
      <WhileInView key={i}>
        <Canvas ref={ref} width={8} height={360} pixelRatio={1} background={i + 1} />
      </WhileInView>
    )),
  );
  for (const i of [...refs.keys(), 0]) {
    page.element.children[i].scrollIntoView();
    await expect
      .poll(() => refs[i].current && pixelsOf(refs[i].current).at(4, 4), { timeout: 5000 })
      .toEqual([0, 0, i + 1, 255]);
  }
});
