import { screen } from '@testing-library/dom';
import fc from 'fast-check';
import { Canvas, Rect, Text } from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { createRef } from 'react';
import { beforeEach, expect, test } from 'vitest';
import { itemsOf } from '../support/draw-list.js';
import { lettersOf } from '../support/files.js';
import { mountPage } from '../support/page.js';
import { expectPixel, frames, paintTexture, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';
import { callsOf } from '../support/spies.js';

beforeEach(async () => {
  const root = sharedRoot();
  root.render(<Flex />);
  await root.ready();
});

const pixels = (most) => fc.integer({ min: 0, max: most });
const some = (props) => fc.record(props, { requiredKeys: [], noNullPrototype: true });
// The trees keep clear of where Yoga departs from CSS, which docs/layout.md lists.
const DISTRIBUTIONS = ['flex-start', 'center', 'flex-end', 'space-between', 'space-around', 'space-evenly'];
const ALIGNMENTS = ['flex-start', 'center', 'flex-end', 'stretch'];

const inner = {
  flexDirection: fc.constantFrom('row', 'column', 'row-reverse', 'column-reverse'),
  justifyContent: fc.constantFrom(...DISTRIBUTIONS),
  alignItems: fc.constantFrom(...ALIGNMENTS),
  gap: fc.tuple(pixels(6), pixels(6)),
  padding: fc.array(pixels(6), { minLength: 1, maxLength: 4 }),
};
const outer = {
  alignSelf: fc.constantFrom(...ALIGNMENTS),
  margin: fc.array(pixels(6), { minLength: 1, maxLength: 4 }),
};
const rect = fc.record({
  rect: fc.record({ width: pixels(14).map((n) => n + 6), height: pixels(14).map((n) => n + 6) }),
});
const boxOf = (style, child, maxLength) => fc.record({ style, children: fc.array(child, { maxLength }) });
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));

/** Boxes as large as their contents, in one that has room to spare. */
const hugging = (depth) =>
  depth === 0
    ? rect
    : fc.oneof(
        rect,
        boxOf(some({ ...inner, ...outer, minWidth: pixels(50), minHeight: pixels(50) }), hugging(depth - 1), 3),
      );
const roomy = boxOf(
  merged(some({ ...inner, flexDirection: fc.constantFrom('row', 'column') }), fc.constant({ width: 900, height: 900 })),
  boxOf(
    some({
      ...inner,
      ...outer,
      flexGrow: pixels(3),
      position: fc.constant('relative'),
      left: pixels(9),
      top: pixels(9),
    }),
    hugging(2),
    3,
  ),
  3,
);

/** Boxes with sizes, which wrap, grow and shrink. */
const length = fc.oneof(
  pixels(50).map((n) => n + 20),
  pixels(20).map((n) => `${n + 10}%`),
);
const sized = boxOf(
  merged(
    some({
      ...inner,
      flexWrap: fc.constantFrom('wrap', 'nowrap'),
      alignContent: fc.constantFrom(...DISTRIBUTIONS, 'stretch'),
    }),
    fc.record({ width: pixels(200).map((n) => n + 200), height: pixels(200).map((n) => n + 200) }),
  ),
  boxOf(
    merged(
      some({ alignSelf: outer.alignSelf, flexGrow: pixels(3), flexShrink: fc.constantFrom(1, 1.5), flexBasis: length }),
      fc.record({ width: length, height: length }),
    ),
    rect,
    0,
  ),
  6,
);

/** A box that shrinks, beside one that is held open by its contents. */
const tight = fc.record({
  style: fc.constant({ width: 700, height: 900 }),
  children: fc.tuple(fc.constant({ style: { width: 2000 }, children: [] }), boxOf(some(inner), hugging(1), 3)),
});

const pinned = boxOf(
  merged(some({ padding: inner.padding }), fc.constant({ width: 300, height: 200, position: 'relative' })),
  boxOf(
    merged(
      fc.constantFrom({ left: 7 }, { right: '10%' }, { left: '5%', right: 30 }),
      fc.constantFrom({ top: 9 }, { bottom: '20%' }, { top: 4, bottom: 40 }),
      fc.oneof(
        some({ margin: outer.margin }),
        some({ maxWidth: pixels(100).map((n) => n + 70), maxHeight: pixels(100).map((n) => n + 70) }),
      ),
      fc.constant({ position: 'absolute' }),
    ),
    rect,
    2,
  ),
  3,
);

function Ours({ tree, refs, path = 'root' }) {
  const ref = (node) => void (refs[path] = node);
  if (tree.rect) return <Rect ref={ref} {...tree.rect} />;
  return (
    <Flex ref={ref} {...tree.style}>
      {tree.children.map((child, i) => (
        <Ours key={i} tree={child} refs={refs} path={`${path}.${i}`} />
      ))}
    </Flex>
  );
}

function Theirs({ tree, path = 'root' }) {
  if (tree.rect) return <div title={path} style={{ ...tree.rect, flexShrink: 0 }} />;
  const lists = Object.entries(tree.style).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map((n) => `${n}px`).join(' ') : value,
  ]);
  return (
    <div title={path} style={{ display: 'flex', boxSizing: 'border-box', ...Object.fromEntries(lists) }}>
      {tree.children.map((child, i) => (
        <Theirs key={i} tree={child} path={`${path}.${i}`} />
      ))}
    </div>
  );
}

// One root takes tree after tree, so each is also a change of the last.
test.each([
  ['nested', roomy],
  ['wrapping', sized],
  ['tight', tight],
  ['absolute', pinned],
])("random %s boxes lie within a pixel of the browser's", (_, trees) => {
  const [root, page] = [sharedRoot(), mountPage('position: absolute')];
  fc.assert(
    fc.property(trees, (tree) => {
      const refs = {};
      root.render(<Ours tree={tree} refs={refs} />);
      page.render(<Theirs tree={tree} />);
      const origin = page.element.firstChild.getBoundingClientRect();
      for (const element of page.element.querySelectorAll('[title]')) {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const node = refs[element.title];
        const { x, y } = node.flexDirection ? node.toCanvas(0, 0) : node.getBounds();
        const { width, height } = node.laidOut ?? node;
        const wanted = [left - origin.x, top - origin.y, right - origin.x, bottom - origin.y];
        const edges = [x, y, x + width, y + height];
        expect(
          edges.every((edge, i) => Math.abs(edge - wanted[i]) <= 1),
          `${element.title}: ${edges.join()} for ${wanted.join()}`,
        ).toBe(true);
      }
    }),
    { seed: 26, numRuns: 150 },
  );
});

test('a box is painted behind its items, with its stroke, corners and shadow', () => {
  const picture = renderPixels(
    <Flex
      x={4}
      y={4}
      padding={8}
      fill="blue"
      stroke="lime"
      strokeWidth={2}
      cornerRadius={[8, 0, 0, 0]}
      shadow={{ color: 'white', x: 4 }}
    >
      <Rect width={4} fill="red" />
    </Flex>,
    { width: 32, height: 32 },
  );
  expect(lettersOf(picture).split(' ')[14]).toMatch(/^\.{3}ggb{7}r{4}b{7}ggwww..\.\.$/);
  expectPixel(picture.at(4, 4), [0, 0, 0]);
});

test('or by a nine-slice', () => {
  const src = paintTexture(3, 3, (x, y) => (x === 1 && y === 1 ? [0, 0, 255, 255] : [255, 0, 0, 255]), {
    filter: 'nearest',
  });
  expect(lettersOf(renderPixels(<Flex src={src} slice={1} width={5} height={3} />, { width: 6, height: 3 }))).toBe(
    'rrrrr. rbbbr. rrrrr.',
  );
});

test('a scroll of 10,000 rows clips them, and paints and draws only those in view', () => {
  const root = sharedRoot({ width: 100, height: 120 });
  const ref = createRef();
  const paints = callsOf(CanvasRenderingContext2D, 'fillText');
  root.render(
    <Scroll ref={ref} flexDirection="column" width={100} height={100}>
      {Array.from({ length: 10_000 }, (_, i) => (
        <Flex key={i} height={20} fill={i % 2 ? 'red' : 'blue'}>
          <Text>{i}</Text>
        </Flex>
      ))}
    </Scroll>,
  );
  const texts = () => itemsOf(root.drawList()).flatMap(({ text }) => text ?? []);
  expect(texts()).toEqual(['0', '1', '2', '3', '4', '5', '6']);
  ref.current.scrollY = 100_010;
  const picture = pixelsOf(root);
  expect([5, 15, 99, 100].map((y) => picture.at(90, y).slice(0, 3))).toEqual([
    [0, 0, 255],
    [255, 0, 0],
    [255, 0, 0],
    [0, 0, 0],
  ]);
  expect(texts()).toContain('5003');
  expect(texts().length).toBeLessThanOrEqual(10);
  expect(paints.mock.calls.length).toBeGreaterThan(10);
  expect(paints.mock.calls.length).toBeLessThanOrEqual(17);
});

test('a scroll follows the focus and the keys, and leaves the wheel to the page at its end', async () => {
  const ref = createRef();
  const page = mountPage();
  page.render(
    <Canvas width={100} height={100}>
      <Scroll ref={ref} flexDirection="column" width={100} height={100}>
        {Array.from({ length: 20 }, (_, i) => (
          <Flex key={i} role="button" aria-label={`Row ${i}`} height={20} />
        ))}
      </Scroll>
    </Canvas>,
  );
  const row = await screen.findByRole('button', { name: 'Row 12' });
  // A press that leaves sideways is over.
  const fire = (type, across) => {
    const { x, y } = page.element.querySelector('canvas').getBoundingClientRect();
    page.element
      .querySelector('canvas')
      .dispatchEvent(new PointerEvent(type, { clientX: x + across, clientY: y + 5, buttons: 1, bubbles: true }));
  };
  fire('pointerdown', 50);
  fire('pointermove', 150);
  row.focus();
  expect(ref.current.scrollY).toBe(13 * 20 - 100);
  const press = (key) => (
    row.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true })),
    ref.current.scrollY
  );
  expect(['ArrowUp', 'Home', 'PageDown', 'End'].map(press)).toEqual([120, 0, 87.5, 300]);
  await frames(2);
  const canvas = page.element.querySelector('canvas');
  const { x, y } = canvas.getBoundingClientRect();
  const reachesPage = (deltaY) =>
    canvas.dispatchEvent(
      new WheelEvent('wheel', { clientX: x + 50, clientY: y + 50, deltaY, bubbles: true, cancelable: true }),
    );
  expect([-30, 50, 50].map(reachesPage)).toEqual([false, false, true]);
});
