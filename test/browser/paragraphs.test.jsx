import fc from 'fast-check';
import { loadFont, measureText, Text } from 'multiplane';
import { createRef } from 'react';
import { beforeAll, describe, expect, test } from 'vitest';
import { inChromium } from '../support/browser.js';
import { png, serve } from '../support/files.js';
import { mountPage } from '../support/page.js';
import { pixelsOf, sharedRoot } from '../support/pixels.js';
import { squareFont } from '../support/square-font.js';

// Paragraphs beside the browser's own. In the font Bars each character has a height of its own, so a picture can be read.

const SIZE = 16;
const BARS = Array.from(' abcאבג12,!-😀𐤀');
const heightOf = (character) => Math.max(BARS.indexOf(character), 0);
const COLORS = { white: [255, 255, 255], red: [255, 0, 0], lime: [0, 255, 0], blue: [0, 0, 255] };

beforeAll(async () => {
  const file = squareFont(BARS.join(''), (character) => heightOf(character) / SIZE);
  document.fonts.add(await new FontFace('Bars', file).load());
});

async function loadedBars() {
  const width = BARS.length * SIZE;
  const isInk = (at) => SIZE - Math.floor(at / width) <= Math.floor((at % width) / SIZE);
  const data = Uint8ClampedArray.from({ length: width * SIZE * 4 }, (_, i) => (isInk(i >> 2) ? 255 : 0));
  const box = { y: 0, width: SIZE, height: SIZE, xadvance: SIZE };
  // Many fonts have a glyph for the soft hyphen, since it is in Latin-1.
  const chars = [...BARS, '\u00ad'].map((each, i) => ({
    ...box,
    id: each.codePointAt(0),
    x: Math.min(i, BARS.length - 1) * SIZE,
  }));
  serve({
    'bars.json': { info: { size: SIZE }, common: { lineHeight: SIZE, base: 12 }, pages: ['bars.png'], chars },
    'bars.png': await png({ data, width, height: SIZE }),
  });
  return loadFont('bars.json');
}

/** Each grapheme of some spans, with the box that the browser gives it in a block that is set as a `textarea` is. */
function byBrowser(page, spans, { font, width, align }) {
  const block = { font: `${SIZE}px/1 ${font}`, width, textAlign: align, textRendering: 'geometricPrecision' };
  page.render(
    <div style={{ ...block, whiteSpace: 'pre-wrap', overflowWrap: 'break-word', unicodeBidi: 'plaintext' }}>
      {spans.map(({ text }, i) => (
        <span key={i}>{text}</span>
      ))}
    </div>,
  );
  const outer = page.element.firstChild.getBoundingClientRect();
  return spans.flatMap(({ text, color }, i) =>
    Array.from(new Intl.Segmenter().segment(text), ({ segment, index }) => {
      const range = new Range();
      range.setStart(page.element.firstChild.children[i].firstChild, index);
      range.setEnd(range.startContainer, index + segment.length);
      // What follows a hyphen also lists the box of that.
      const box = [...range.getClientRects()].findLast((each) => each.width > 0);
      const line = box && Math.floor((box.y + box.height / 2 - outer.y) / SIZE);
      return { text: segment, color, x: box?.x - outer.x, width: box?.width ?? 0, line };
    }),
  );
}

function ours(spans, props) {
  const ref = createRef();
  const root = sharedRoot({ width: 330, height: 330 });
  root.render(
    <Text ref={ref} anchor={0} fontSize={SIZE} lineHeight={1} {...props}>
      {spans.map(({ text, color }, i) =>
        color === 'white' ? (
          text
        ) : (
          <Text key={i} color={color}>
            {text}
          </Text>
        ),
      )}
    </Text>,
  );
  return { root, node: ref.current };
}

/** The bar in the middle of a box: how high it is, and its colour. */
function barAt(pixels, { x, line }) {
  const column = Array.from({ length: SIZE }, (_, y) => pixels.at(Math.floor(x + SIZE / 2), line * SIZE + y));
  const height = column.filter((pixel) => Math.max(...pixel.slice(0, 3)) > 127).length;
  const rgb = column[SIZE - 1].slice(0, 3).map((value) => (value > 127 ? 255 : 0));
  return { height, color: Object.keys(COLORS).find((name) => COLORS[name].join() === rgb.join()) };
}

function expectAsBrowser(page, spans, props, font = 'Bars') {
  const wanted = byBrowser(page, spans, { ...props, font: 'Bars' });
  const { root, node } = ours(spans, { ...props, font });
  const [boxes, pixels] = [node.glyphs(), pixelsOf(root)];
  const shown = wanted.map((each, i) => [each, boxes[i]]).filter(([{ width }]) => width > 0);
  const brief = ({ text, line, x, width }) =>
    `${JSON.stringify(text)} ${line}: ${Math.round(x) + 0} +${Math.round(width)}`;
  // They are sorted, since the browser may list the spaces that hang past a line from either end.
  expect(shown.map(([, box]) => brief(box)).sort()).toEqual(shown.map(([box]) => brief(box)).sort());
  const inked = shown.map(([box]) => box).filter(({ text }) => /\S/.test(text));
  expect(inked.map((box) => barAt(pixels, box))).toEqual(
    inked.map(({ text, color }) => ({ height: heightOf(text.replace('\u00ad', '-')), color })),
  );
}

const plain = (text) => [{ text, color: 'white' }];

// Other browsers break lines and list boxes in ways of their own.
describe.runIf(inChromium).each([
  ['a CSS font', async () => 'Bars'],
  ['a loaded font', loadedBars],
])('in %s', (_, fontOf) => {
  test.each([
    [
      'two coloured spans with an emoji between them',
      [...plain('ab '), { text: 'אב', color: 'red' }, ...plain(' 😀 '), { text: 'גא', color: 'blue' }, ...plain(' c')],
      320,
    ],
    ['a comma at the end of a wrapped line', plain('אב abc, cba'), 120],
    ['a line that starts with a right-to-left mark', plain('\u200fabc!'), 160],
    ['an isolate at the start', plain('\u2067אב\u2069 abc!'), 160],
    ['an override that goes on past a break', plain('a \u202eabc cab\u202c c'), 90],
    ['a script past the first 65,536 characters', plain('𐤀𐤀, 12 ab!'), 200],
    ['a break at a soft hyphen', plain('ab\u00adca\u00adbca'), 85],
    ['a soft hyphen that has no room to show', plain('ab\u00adca\u00adbca'), 70],
    ['tabs', plain('a\tb\nabcabcab\tc'), 320],
    ['spaces at the end', plain('ab   \nc  '), 160],
  ])('%s: as in a textarea', async (_, spans, width) => {
    expectAsBrowser(mountPage(), spans, { width }, await fontOf());
  });

  test('seeded paragraphs that mix directions, spans and emoji are as in a textarea', async () => {
    const [page, font] = [mountPage(), await fontOf()];
    const word = fc.constantFrom(
      'ab',
      'cab,',
      'אב',
      'גבא!',
      'בא,',
      '12',
      '1,2',
      '😀',
      '𐤀𐤀',
      'aג',
      '\u200fa',
      'ab\u00adca',
      'אב\u00adגא',
    );
    const span = fc.record({
      text: fc.tuple(word, fc.constantFrom(' ', ' ', ' ', ' ', '  ', '\t', '\n')).map((parts) => parts.join('')),
      color: fc.constantFrom('white', ...Object.keys(COLORS)),
    });
    const props = fc.record({
      width: fc.integer({ min: 9, max: 20 }).map((ems) => ems * SIZE + 4),
      align: fc.constantFrom(undefined, undefined, 'center', 'right'),
    });
    const property = fc.property(
      fc.array(span, { minLength: 3, maxLength: 14 }),
      props,
      fc.boolean(),
      (spans, own, whole) =>
        expectAsBrowser(page, whole ? plain(spans.map(({ text }) => text).join('')) : spans, own, font),
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test('measureText gives the hyphen at a break, and counts tab stops', () => {
  const style = { font: 'Bars', fontSize: 10 };
  expect(measureText('ab\u00adca', { ...style, maxWidth: 35 })).toMatchObject({
    lines: ['ab-', 'ca'],
    width: expect.closeTo(30),
  });
  expect(measureText('ab\u00adca', style).width).toBeCloseTo(40);
  expect(measureText('a\tb', style).width).toBeCloseTo(90);
});

test('the letter that leans over the border of its span keeps its colour', () => {
  const props = { font: 'serif', fontStyle: 'italic', fontSize: 90, x: 30 };
  const alone = pixelsOf(ours([{ text: 'f', color: 'red' }], props).root);
  const { root, node } = ours(
    [
      { text: 'f', color: 'red' },
      { text: '.', color: 'blue' },
    ],
    props,
  );
  const { data, width } = pixelsOf(root);
  const isSolid = (i) => i % 4 === 0 && alone.data[i] === 255;
  const border = 30 + node.glyphs()[1].x;
  expect(alone.data.some((_, i) => isSolid(i) && (i / 4) % width > border + 2)).toBe(true);
  expect(data.filter((red, i) => isSolid(i) && red < 250)).toHaveLength(0);
});
