import { screen } from '@testing-library/dom';
import { Canvas, loadFont, measureText, Particles, Text } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { mountPage } from '../support/page.js';
import { difference, expectPixel, pixelsOf, renderPixels, sharedRoot, span } from '../support/pixels.js';
import { callsOf } from '../support/spies.js';
import { squareFont } from '../support/square-font.js';

const WIDE = { width: 260, height: 70 };

/** A CSS font in which each letter is a square of one em, with a quarter of it below the baseline. */
async function cssSquares() {
  const face = await new FontFace('Squares', squareFont('ab …')).load();
  document.fonts.add(face);
  onTestFinished(() => document.fonts.delete(face));
  return 'Squares';
}

/** The same as a loaded font of 4 pixels. */
async function loadedSquares() {
  const chars = ['a', 'b', ' ', '…'].map((letter) => ({
    id: letter.codePointAt(0),
    x: 0,
    y: 0,
    width: 4,
    height: 4,
    xoffset: 0,
    yoffset: 0,
    xadvance: 4,
    page: 0,
  }));
  serve({
    'squares.json': { info: { size: 4 }, common: { lineHeight: 4, base: 3 }, pages: ['squares.png'], chars },
    'squares.png': await png(drawing('wwww. wwww. wwww. wwww.')),
  });
  return loadFont('squares.json');
}

function mounted(children, props) {
  const ref = createRef();
  const root = sharedRoot(WIDE);
  root.render(
    <Text ref={ref} anchor={0} {...props}>
      {children}
    </Text>,
  );
  return { root, node: ref.current };
}

const graphemesOf = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

describe.each([
  ['Latin', 'AVA offline, Tom'],
  ['Japanese', '艦隊は「夜明け」に出発'],
  ['Arabic', 'يغادر الأسطول 12 عند'],
  ['two directions', 'go הצי יוצא now'],
])('in %s', (_, line) => {
  const props = { anchor: 0, x: 6, y: 6, fontSize: 20 };

  test.each([{}, { stroke: 'red', strokeWidth: 3, maxWidth: 120 }])(
    'spans of one style draw the whole line: %o',
    (more) => {
      const whole = renderPixels(
        <Text {...props} {...more}>
          {line}
        </Text>,
        WIDE,
      );
      const spans = graphemesOf(line).map((grapheme, i) => <Text key={i}>{grapheme}</Text>);
      expect(span(whole, 18)).not.toEqual([]);
      expect(
        difference(
          renderPixels(
            <Text {...props} {...more}>
              {spans}
            </Text>,
            WIDE,
          ),
          whole,
        ),
      ).toBeLessThanOrEqual(1);
    },
  );

  test('the line is painted to its end', () => {
    const { root, node } = mounted(line, { fontSize: 20 });
    const pixels = pixelsOf(root);
    const end = Math.max(...[8, 12, 16].map((y) => span(pixels, y)[1] ?? 0));
    expect(node.getBounds().width - end).toBeLessThan(8);
  });

  test('a coloured span changes no shape', () => {
    const whole = renderPixels(<Text {...props}>{line}</Text>, WIDE);
    const parts = (
      <Text {...props}>
        {line.slice(0, 3)}
        <Text color="red">{line.slice(3, 8)}</Text>
        {line.slice(8)}
      </Text>
    );
    const { data } = renderPixels(parts, WIDE);
    expect(data.every((value, i) => i % 4 !== 0 || Math.abs(value - whole.data[i]) <= 1)).toBe(true);
    expect(data.some((value, i) => i % 4 === 1 && whole.data[i] - value > 200)).toBe(true);
  });

  test('a span of another size lies where the browser puts it', () => {
    const parts = [line.slice(0, 3), line.slice(3, 5), line.slice(5)];
    const page = mountPage('font: 20px sans-serif; white-space: pre; text-rendering: geometricPrecision');
    page.render(
      <div dir="auto" style={{ width: 'max-content' }}>
        {parts[0]}
        <span style={{ fontSize: 30 }}>{parts[1]}</span>
        {parts[2]}
      </div>,
    );
    const [outer, inner] = ['div', 'span'].map((name) => page.element.querySelector(name).getBoundingClientRect());
    const ref = createRef();
    mounted(
      [
        parts[0],
        <Text key="big" ref={ref} fontSize={30}>
          {parts[1]}
        </Text>,
        parts[2],
      ],
      { fontSize: 20 },
    );
    const { x, width } = ref.current.getBounds();
    expect(Math.abs(x - (inner.x - outer.x))).toBeLessThanOrEqual(2);
    expect(Math.abs(width - inner.width)).toBeLessThanOrEqual(2);
  });
});

describe.each([
  ['a CSS font', cssSquares],
  ['a loaded font', loadedSquares],
])('in %s', (_, load) => {
  const style = async () => ({ font: await load(), fontSize: 4, lineHeight: 1 });
  const picture = async (children, props, width, height) =>
    lettersOf(
      renderPixels(
        <Text anchor={0} {...await style()} {...props}>
          {children}
        </Text>,
        { width, height },
      ),
    ).split(' ');

  test('spans inherit, share a baseline, and make their line higher', async () => {
    const inner = (
      <Text key="span" color="red">
        a<Text fontSize={8}>b</Text>
      </Text>
    );
    // The baseline is 6 down: 3 of the small letters are above it, and 6 of the large one.
    expect(await picture(['a', inner], { color: 'blue' }, 17, 8)).toEqual([
      ...Array(3).fill('........rrrrrrrr.'),
      ...Array(4).fill('bbbbrrrrrrrrrrrr.'),
      '........rrrrrrrr.',
    ]);
  });

  test('a word that crosses the border of a span wraps whole', async () => {
    const { node } = mounted(
      [
        'aa a',
        <Text key="span" color="red">
          bb b
        </Text>,
      ],
      { ...(await style()), maxWidth: 20 },
    );
    expect(node.lines).toEqual(['aa', 'abb b']);
  });

  test('a span has its own opacity and outline', async () => {
    const spans = [
      <Text key="a" opacity={0.4}>
        a
      </Text>,
      'a',
      <Text key="b" stroke="red">
        b
      </Text>,
    ];
    const pixels = pixelsOf(mounted(spans, { ...(await style()), letterSpacing: 4 }).root);
    expectPixel(pixels.at(2, 2), [102, 102, 102]);
    expect([12, 20].map((x) => pixels.at(x, 2))).toEqual([
      [0, 0, 0, 255],
      [255, 0, 0, 255],
    ]);
  });

  test('a text with a position is a child', async () => {
    const child = (
      <Text key="child" {...await style()} x={8} anchor={0} color="red">
        b
      </Text>
    );
    expect((await picture(['a', child], {}, 13, 1))[0]).toBe('wwww....rrrr.');
  });

  test('width is a box to wrap and align in', async () => {
    const rows = await picture('aa b', { width: 12, align: 'right' }, 13, 8);
    expect([rows[0], rows[4]]).toEqual(['....wwwwwwww.', '........wwww.']);
  });

  test('maxLines ends in an ellipsis that fits, and measureText agrees', async () => {
    const props = { ...(await style()), width: 16, maxLines: 2 };
    const { node } = mounted('aaaa bb bb aa', props);
    expect(node.lines).toEqual(['aaaa', 'bb…']);
    expect(measureText('aaaa bb bb aa', props)).toEqual({ width: 16, height: 8, lines: ['aaaa', 'bb…'] });
    expect(measureText('aaaa bb', props).lines).toEqual(['aaaa', 'bb']);
  });

  test('reveal shows the first graphemes where the whole text has them, and paints nothing', async () => {
    const { root, node } = mounted(
      [
        'aa',
        <Text key="span" color="red">
          b
        </Text>,
        ' aa',
      ],
      { ...(await style()), width: 16, align: 'right', reveal: 0 },
    );
    const paints = callsOf(CanvasRenderingContext2D, 'fillText');
    expect(span(pixelsOf(root), 1)).toEqual([]);
    expect(paints.mock.calls.length > 0).toBe(load === cssSquares);
    paints.mockClear();
    const shown = [1, 3, 5, Infinity].map((reveal) => {
      node.reveal = reveal;
      const pixels = pixelsOf(root);
      return [span(pixels, 1), span(pixels, 5)];
    });
    expect(shown).toEqual([
      [[4, 8], []],
      [[4, 16], []],
      [
        [4, 16],
        [8, 12],
      ],
      [
        [4, 16],
        [8, 16],
      ],
    ]);
    expect(paints).not.toHaveBeenCalled();
  });

  test('glyphs are in its own space', async () => {
    const { node } = mounted('ab a', { ...(await style()), maxWidth: 8, anchor: 0.5, x: 50, scale: 3 });
    expect(node.glyphs()).toEqual([
      { text: 'a', line: 0, x: -4, y: -4, width: 4, height: 4 },
      { text: 'b', line: 0, x: 0, y: -4, width: 4, height: 4 },
      { text: ' ', line: 0, x: 4, y: -4, width: 4, height: 4 },
      { text: 'a', line: 1, x: -4, y: 0, width: 4, height: 4 },
    ]);
    expect(node.getLocalBounds()).toEqual({ x: -4, y: -4, width: 8, height: 8 });
  });

  test('particles can be its text', async () => {
    const ref = createRef();
    const root = sharedRoot();
    const { font } = await style();
    root.render(<Particles ref={ref} x={8} y={8} text="ab" font={font} fontSize={4} rate={0} speed={0} life={9} />);
    ref.current.emit(1);
    root.advance(0.01);
    expect(span(pixelsOf(root), 8)).toEqual([4, 12]);
  });
});

test('reveal splits neither an emoji nor a combining mark', () => {
  const { root, node } = mounted('👩‍🚀 e\u0301 b', { fontSize: 30, x: 4, y: 4 });
  const whole = pixelsOf(root);
  const glyphs = node.glyphs();
  expect(glyphs.map(({ text }) => text)).toEqual(['👩‍🚀', ' ', 'e\u0301', ' ', 'b']);
  for (const reveal of [1, 3]) {
    node.reveal = reveal;
    const edge = 4 + glyphs[reveal].x + glyphs[reveal].width / 2;
    const wanted = whole.data.map((value, i) => ((i >> 2) % whole.width < edge || i % 4 === 3 ? value : 0));
    expect(difference(pixelsOf(root), { ...whole, data: wanted })).toBe(0);
  }
});

test('a span follows a change of its props, its text and its presence', async () => {
  const font = await cssSquares();
  const root = sharedRoot({ width: 12, height: 1 });
  const show = (inner) => {
    root.render(
      <Text anchor={0} font={font} fontSize={4} lineHeight={1}>
        a{inner}
      </Text>,
    );
    return lettersOf(pixelsOf(root));
  };
  expect(show(<Text color="red">b</Text>)).toBe('wwwwrrrr....');
  expect(show(<Text color="blue">bb</Text>)).toBe('wwwwbbbbbbbb');
  expect(show(<Text visible={false}>bb</Text>)).toBe('wwww........');
  expect(show(<Text>b</Text>)).toBe('wwwwwwww....');
  expect(show(null)).toBe('wwww........');
});

test.each([
  ['cut off by maxLines', { width: 60, maxLines: 1 }],
  ['not revealed yet', { reveal: 12 }],
])('a link that is %s is not reached, until it shows', async (_, props) => {
  const [page, root] = [mountPage(), createRef()];
  const show = async (own) => {
    page.render(
      <Canvas ref={root} width={300} height={60}>
        <Text anchor={0} {...own}>
          <Text onClick={() => {}}>Go</Text> down to the <Text onClick={() => {}}>mine</Text>
        </Text>
      </Canvas>,
    );
    await root.current.ready();
    const takesFocus = (link) => (link.focus(), document.activeElement === link);
    return [...page.element.querySelectorAll('[role=link]')].filter(takesFocus).map((link) => link.textContent);
  };
  expect([await show(props), await show({}), await show(props)]).toEqual([['Go'], ['Go', 'mine'], ['Go']]);
});

test('a span with a handler is a link in a sentence that can be read', async () => {
  const font = await cssSquares();
  const onClick = vi.fn();
  mountPage().render(
    <Canvas width={100} height={50}>
      <Text anchor={0} font={font} fontSize={10} lineHeight={1}>
        aa <Text onClick={onClick}>bb</Text> a
      </Text>
    </Canvas>,
  );
  const link = await screen.findByRole('link', { name: 'bb' });
  expect(screen.getByRole('paragraph').textContent).toContain('aa bb a');
  expect(link.getBoundingClientRect()).toMatchObject({ width: 20, height: 10 });
  link.click();
  expect(onClick).toHaveBeenCalledOnce();
});
