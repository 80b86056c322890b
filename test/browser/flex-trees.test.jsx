// Boxes beside the browser's own flex containers.
import fc from 'fast-check';
import { Rect, Text } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { beforeAll, describe, expect, test } from 'vitest';
import { inChromium } from '../support/browser.js';
import { itemsOf } from '../support/draw-list.js';
import { startLayout } from '../support/layout.jsx';
import { mountPage } from '../support/page.js';
import { sharedRoot } from '../support/pixels.js';
import { squareFont } from '../support/square-font.js';

beforeAll(async () => {
  document.fonts.add(await new FontFace('Squares', squareFont('ab ')).load());
  await startLayout();
});

function Ours({ tree, refs, path = 'root' }) {
  if (tree.rect) return <Rect name={path} {...tree.rect} />;
  if (tree.text) return <Text font="Squares" fontSize={tree.size} lineHeight={1} text={tree.text} />;
  return (
    <Flex ref={(node) => void (refs[path] = node)} name={path} fill="navy" {...tree.style}>
      {tree.children.map((child, i) => (
        <Ours key={i} tree={child} refs={refs} path={`${path}.${i}`} />
      ))}
    </Flex>
  );
}

/** A text has a box of its own, but one that nothing would stick out of breaks a long word: see docs/layout.md. */
function Theirs({ tree, parent, path = 'root' }) {
  if (tree.rect) return <div title={path} style={{ ...tree.rect, flexShrink: 0 }} />;
  if (tree.text) {
    const inRow = !parent.style.flexDirection?.startsWith('column');
    const isAlone = parent.children.filter(({ style }) => style?.position !== 'absolute').length === 1;
    const breaks = inRow ? { minWidth: isAlone ? 0 : 'auto' } : { maxWidth: '100%' };
    return <div style={{ font: `${tree.size}px/1 Squares`, overflowWrap: 'break-word', ...breaks }}>{tree.text}</div>;
  }
  const css = (value) => (typeof value === 'number' ? `${value}px` : value);
  const lists = Object.entries(tree.style).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map(css).join(' ') : value,
  ]);
  const outermost = parent ? {} : { position: 'relative', width: tree.style.width ?? 'max-content' };
  return (
    <div title={path} style={{ display: 'flex', boxSizing: 'border-box', ...Object.fromEntries(lists), ...outermost }}>
      {tree.children.map((child, i) => (
        <Theirs key={i} tree={child} parent={tree} path={`${path}.${i}`} />
      ))}
    </div>
  );
}

/** One root takes tree after tree, so each is also a change of the last. */
function comparer() {
  const [root, page] = [sharedRoot(), mountPage('position: absolute')];
  return (tree) => {
    const refs = {};
    root.render(<Ours tree={tree} refs={refs} />);
    page.render(<Theirs tree={tree} />);
    const painted = new Map(
      itemsOf(root.drawList()).flatMap(({ name, bounds, children }) => (children ? [] : [[name, bounds]])),
    );
    const origin = page.element.firstChild.getBoundingClientRect();
    for (const element of page.element.querySelectorAll('[title]')) {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const wanted = [left - origin.x, top - origin.y, right - origin.x, bottom - origin.y];
      // A box that is under a pixel wide or high paints nothing, so only its corner is known.
      const isThin = Math.min(right - left, bottom - top) < 1;
      const { x, y, width, height } = isThin ? refs[element.title].toCanvas(0, 0) : painted.get(element.title);
      const edges = isThin ? [x, y] : [x, y, x + width, y + height];
      expect(
        edges.every((edge, i) => Math.abs(edge - wanted[i]) <= 1),
        `${element.title}: ${edges.join()} for ${wanted.join()}`,
      ).toBe(true);
    }
  };
}

const box = (style, ...children) => ({ style, children });
const text = (words, size = 8) => ({ text: words, size });
const square = (width) => ({ rect: { width, height: width } });

test.each([
  [
    'texts shrink from their unwrapped widths',
    box({ width: 200 }, box({}, text('aaaaa bbbbb')), box({}, text('a bbbb aaaaaa bbbbb aaaa bbb aa bbbb'))),
  ],
  [
    'a row that is centred in a column wraps to it',
    box(
      { width: 160, flexDirection: 'column', alignItems: 'center' },
      box({}, square(30), text('aaa bbbb aaaaaa bbbbb aaaa bbb')),
    ),
  ],
  [
    'items reach their minimums one after another',
    box({ width: 200 }, ...[90, 60, 30, 0].map((minWidth) => box({ width: 100, minWidth }))),
  ],
  [
    'a box whose width is a percentage holds its contents',
    box({ width: 100 }, box({ width: '80%' }, square(70)), box({ width: 200 })),
  ],
  [
    'a relative box in a reversed row moves as it is told',
    box({ width: 100, flexDirection: 'row-reverse' }, box({ position: 'relative', left: 9 }, square(10))),
  ],
  [
    'the margins of a pinned box are outside its limit',
    box(
      { width: 100, height: 50 },
      box({ position: 'absolute', left: 0, right: 0, height: 9, margin: [8], maxWidth: 50 }),
    ),
  ],
  [
    'texts of two sizes stand on one baseline',
    box({ alignItems: 'baseline' }, box({ padding: [3] }, text('ab', 8)), box({}, text('ab', 24)), square(5)),
  ],
])('as in CSS, %s', (_, tree) => {
  const expectAsBrowser = comparer();
  expectAsBrowser(tree);
});

const pick = fc.constantFrom;
const pixels = (least, most) => fc.noBias(fc.integer({ min: least, max: most }));
const percent = (least, most) => pixels(least, most).map((n) => `${n}%`);
const length = (least, most) => fc.oneof(pixels(least, most), percent(10, 90));
const sides = (side) => fc.array(side, { minLength: 1, maxLength: 4 });
/** Each prop is there one time in `rarity`. */
const some = (props, rarity) =>
  fc
    .tuple(
      ...Object.entries(props).map(([name, value]) =>
        fc.oneof(
          { weight: rarity - 1, arbitrary: pick({}) },
          value.map((own) => ({ [name]: own })),
        ),
      ),
    )
    .map((all) => Object.assign({}, ...all));
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));

const DISTRIBUTIONS = ['flex-start', 'center', 'flex-end', 'space-between', 'space-around', 'space-evenly'];
const ALIGNMENTS = ['flex-start', 'center', 'flex-end', 'stretch'];
const PLAIN = {
  flexDirection: pick('row', 'column', 'column', 'row-reverse', 'column-reverse'),
  justifyContent: pick(...DISTRIBUTIONS),
  alignItems: pick(...ALIGNMENTS),
  alignSelf: pick(...ALIGNMENTS),
  gap: fc.tuple(pixels(0, 6), pixels(0, 6)),
  padding: sides(pixels(0, 6)),
  margin: sides(pixels(0, 6)),
};
const SIZES = (size) => ({
  width: size(20, 160),
  height: size(20, 120),
  minWidth: size(0, 80),
  minHeight: size(0, 60),
  maxWidth: size(30, 160),
  maxHeight: size(30, 120),
  flexBasis: size(0, 120),
  flexGrow: pick(0.4, 1, 2),
  flexShrink: pick(0, 0.4, 3),
});
const INSETS = { top: length(-9, 30), right: length(-9, 30), bottom: length(-9, 30), left: length(-9, 30) };

// The departures that docs/layout.md lists.
const isNotAlignedAtInset = ({ position, alignSelf, top, bottom }) =>
  position !== 'absolute' || !alignSelf || (top ?? bottom) === undefined;
const isNotColumnOnBaseline = ({ flexDirection, alignItems }) =>
  alignItems !== 'baseline' || !flexDirection?.startsWith('column');

const leaf = fc.oneof(
  fc.record({ rect: fc.record({ width: pixels(6, 40), height: pixels(6, 20) }) }),
  fc.record({
    text: fc.array(pick('a', 'ab', 'bab', 'abba'), { minLength: 1, maxLength: 8 }).map((words) => words.join(' ')),
    size: pick(8, 8, 12),
  }),
);
const boxOf = (style, depth) =>
  fc.record({
    style,
    children: fc.array(depth === 0 ? leaf : fc.oneof(leaf, { weight: 3, arbitrary: boxOf(style, depth - 1) }), {
      maxLength: 4,
    }),
  });
const treeOf = (style) =>
  fc
    .tuple(boxOf(style, 2), some({ width: pixels(80, 400) }, 1), some({ height: pixels(80, 300) }, 2))
    .map(([{ style: own, children }, ...size]) => {
      const { flexDirection, flexWrap, justifyContent, alignItems, alignContent, gap } = own;
      const kept = Object.entries({ flexDirection, flexWrap, justifyContent, alignItems, alignContent, gap });
      return { style: Object.assign(Object.fromEntries(kept.filter(([, value]) => value)), ...size), children };
    });

// Browsers differ from each other in the corners that these trees reach.
describe.runIf(inChromium)("seeded trees with wrapping text lie within a pixel of the browser's", () => {
  test.each([
    ['as large as their contents', some(PLAIN, 2)],
    ['with sizes, limits and factors', merged(some(PLAIN, 2), some(SIZES(pixels), 4))],
    [
      'with percentages',
      merged(
        some(PLAIN, 2),
        some(SIZES(length), 4),
        some({ padding: sides(percent(0, 9)), margin: sides(percent(0, 9)) }, 6),
      ),
    ],
    [
      'with margins that are auto or below 0',
      merged(some(PLAIN, 2), some(SIZES(pixels), 6), some({ margin: sides(fc.oneof(pixels(-5, 6), pick('auto'))) }, 2)),
    ],
    [
      'that wrap',
      merged(
        some(PLAIN, 2),
        some(SIZES(pixels), 4),
        some({ flexWrap: pick('wrap', 'wrap', 'wrap-reverse'), alignContent: pick(...DISTRIBUTIONS, 'stretch') }, 2),
      ),
    ],
    [
      'that are positioned',
      merged(
        some(PLAIN, 2),
        some(SIZES(pixels), 5),
        some(INSETS, 3),
        some({ position: pick('relative', 'absolute') }, 2),
      ).filter(isNotAlignedAtInset),
    ],
    [
      'on baselines',
      merged(some(PLAIN, 2), some(SIZES(pixels), 8), some({ alignItems: pick('baseline') }, 2)).filter(
        isNotColumnOnBaseline,
      ),
    ],
  ])('%s', (_, style) => {
    fc.assert(fc.property(treeOf(style), comparer()), { seed: 26, numRuns: 300 });
  });
});
