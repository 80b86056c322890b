import { Camera, Group, loadFont, Sprite, Text, Translucent } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { inWebKit, onMesa } from '../support/browser.js';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { difference, expectPixel, freshRoot, pixelsOf, renderPixels, sharedRoot, span } from '../support/pixels.js';
import { squareFont } from '../support/square-font.js';

const WIDE = { width: 120, height: 60 };

/** Registers a face for one test. Every character that it has is a full square, one em wide. */
function addFace(face) {
  document.fonts.add(face);
  onTestFinished(() => document.fonts.delete(face));
  return face;
}
const squares = (family, characters) => new FontFace(family, squareFont(characters)).load();

function linesOf(text, props) {
  const ref = createRef();
  sharedRoot().render(
    <Text ref={ref} {...props}>
      {text}
    </Text>,
  );
  return ref.current.lines;
}

describe('a CSS font', () => {
  test('is drawn in its colour, over its stroke, from its children', async () => {
    addFace(await squares('Square 2P', 'a1'));
    const Count = () => 1;
    const text = (
      <Text
        font="Square 2P"
        fontSize={4}
        lineHeight={1}
        letterSpacing={2}
        anchor={0}
        x={1}
        y={1}
        color="red"
        stroke="blue"
      >
        a<Count />
      </Text>
    );
    expect(
      lettersOf(renderPixels(text, { width: 13, height: 6 }))
        .split(' ')
        .slice(1, 5),
    ).toEqual(Array(4).fill('brrrrbbrrrrb.'));
  });

  test('wraps Japanese between characters, and starts no line with a closing mark', async () => {
    const text = '吾輩は猫。名前は「まだ」無い';
    addFace(await squares('Squares', text));
    expect(linesOf(text, { font: 'Squares', fontSize: 10, maxWidth: 40 })).toEqual([
      '吾輩は',
      '猫。名前',
      'は「ま',
      'だ」無い',
    ]);
  });

  test('wraps at spaces and newlines, Thai between words, and a long word between whole characters', async () => {
    addFace(await squares('Squares', 'ab ภาษไทยงม'));
    const style = { font: 'Squares', fontSize: 10, maxWidth: 50 };
    expect(linesOf('aa bb ab\r\n\nababababab', style)).toEqual(['aa bb', 'ab', '', 'ababa', 'babab']);
    expect(linesOf('ภาษาไทย', style)).toEqual(['ภาษา', 'ไทย']);
    expect(linesOf('👩‍🚀👩‍🚀', { maxWidth: 1 })).toEqual(['👩‍🚀', '👩‍🚀']);
  });

  test('wraps right-to-left text in reading order, against the right edge', async () => {
    addFace(await squares('Squares', 'אב'));
    const props = { font: 'Squares, monospace', fontSize: 10, lineHeight: 1, maxWidth: 42, anchor: 0 };
    expect(linesOf('אבאב אב\u2003', props)).toEqual(['אבאב', 'אב']);
    expect(span(renderPixels(<Text {...props}>אבאב אב</Text>, WIDE), 15)).toEqual([20, 40]);
    expect(
      span(
        renderPixels(
          <Text {...props} align="center">
            אבאב אב
          </Text>,
          WIDE,
        ),
        15,
      ),
    ).toEqual([10, 30]);
    // A neutral space at the end of a right-to-left line is on its left.
    const [start, end] = span(
      renderPixels(
        <Text {...props} maxWidth={undefined}>
          {'אב\u00a0'}
        </Text>,
        WIDE,
      ),
      5,
    );
    expect([start > 0, end - start]).toEqual([true, 20]);
  });

  // WebKit measures with the hinting of each size, so 8 pixels thrice are not 24.
  test.skipIf(inWebKit)(
    'is painted again, sharp and with the same layout, when the zoom or the pixel ratio changes',
    () => {
      const text = (fontSize) => (
        <Text fontSize={fontSize} maxWidth={fontSize * 4}>
          Sharp text
        </Text>
      );
      const zoomed = (zoom, fontSize) => (
        <Camera x={0} y={0} zoom={zoom}>
          {text(fontSize)}
        </Camera>
      );
      const wanted = renderPixels(zoomed(1, 24), WIDE);
      const root = sharedRoot(WIDE);
      root.render(zoomed(1, 8));
      const [{ bounds }] = root.drawList();
      root.render(zoomed(3, 8));
      expect(difference(pixelsOf(root), wanted)).toBeLessThanOrEqual(40);
      root.render(zoomed(1, 8));
      root.configure({ width: 40, height: 20, pixelRatio: 3 });
      expect(difference(pixelsOf(root), wanted)).toBeLessThanOrEqual(40);
      expect(root.drawList()[0].bounds.width).toBeCloseTo(bounds.width, 9);
    },
  );

  test.each([
    ['is added when it has loaded', async (family) => addFace(await squares(family, 'i'))],
    [
      'loads after it is added',
      (family) => addFace(new FontFace(family, `url(${URL.createObjectURL(new Blob([squareFont('i')]))})`)),
    ],
  ])('is measured and drawn again when a web font %s, with no prop change', async (name, arrive) => {
    const canvas = document.createElement('canvas');
    const root = freshRoot({ ...WIDE, frameloop: 'auto' }, canvas);
    const ref = createRef();
    root.render(
      <Text ref={ref} font={name} fontSize={20} anchor={0}>
        iiii
      </Text>,
    );
    expect(root.drawList()[0].bounds.width).toBeLessThan(50);
    await arrive(name);
    await vi.waitFor(() => expect(ref.current.getBounds().width).toBeCloseTo(80));
    expect(span(pixelsOf(root), 12)).toEqual([0, 80]);
  });

  test('makes no texture for a score that changes every frame', () => {
    const root = freshRoot(WIDE);
    const counts = new Set();
    for (let score = 1000; score < 1100; score++) {
      root.render(<Text>Score {score}</Text>);
      counts.add(JSON.stringify(root.stats()));
    }
    expect([...counts].map((stats) => JSON.parse(stats).textures)).toEqual([1]);
  });

  test('draws a line that is wider than the largest texture', async () => {
    addFace(await squares('Squares', 'a'));
    const pixels = renderPixels(
      <Text font="Squares" fontSize={40} anchor={[1, 0.5]} x={100} y={30}>
        {'a'.repeat(1000)}
      </Text>,
      WIDE,
    );
    expectPixel(pixels.at(80, 30), [255, 255, 255], 70);
    expectPixel(pixels.at(110, 30), [0, 0, 0]);
  });

  test.each([false, true])(
    'and a tilted quad look the same in a Translucent at 0.999, at pixel ratio 2, antialias %s',
    (antialias) => {
      const [bare, faded] = [Group, Translucent].map((Parent) =>
        renderPixels(
          <Parent opacity={Parent === Group ? 1 : 0.999} x={40.3} y={30.6}>
            <Text fontSize={9} stroke="navy">
              Small print
            </Text>
            <Sprite x={45} width={20} rotation={0.3} rotationY={0.5} color="orange" />
          </Parent>,
          { ...WIDE, pixelRatio: 2, antialias, background: 'teal' },
        ),
      );
      expect(difference(bare, faded)).toBeLessThanOrEqual(3);
    },
  );
});

describe('a bitmap font', () => {
  const chars = [
    { id: 65, x: 0, y: 0, width: 2, height: 2, xoffset: 0, yoffset: 0, xadvance: 3, page: 0 },
    { id: 34, x: 0, y: 0, width: 1, height: 1, xoffset: 1, yoffset: 1, xadvance: 2, page: 1 },
  ];
  const pairs = (record, quote) =>
    Object.entries(record)
      .map(([key, value]) => `${key}=${quote}${value}${quote}`)
      .join(' ');
  const TEXT = `info face="My Font" size=-2 charset= unicode=1\ncommon lineHeight=2 pages=9\npage id=0 file="one a.png"\npage id=1 file=two b.png\nchars count=1\n${chars.map((char) => `char ${pairs(char, '')}\n`).join('')}kerning first=65 second=34 amount=-1`;
  const XML = `<?xml version="1.0"?><font><!-- <char id="65" /> --><info face='My Font' size="2"/><common lineHeight="2"/><pages><page id="0" file="one a.png"/><page id="1" file="two b.png"/></pages><chars count="7">${chars.map((char) => `<char letter="${String.fromCharCode(char.id)}" ${pairs(char, '"')}/>`).join('')}</chars><kernings><kerning first="65" second="34" amount="-1"/></kernings></font>`;
  const JSON_FORM = {
    info: { face: 'My Font', size: '2' },
    common: { lineHeight: 2 },
    pages: ['one a.png', 'two b.png'],
    chars,
    kernings: [{ first: 65, second: 34, amount: -1 }],
  };

  async function fontOf(file, first = drawing('ww w.')) {
    serve({ 'f/font.fnt': file, 'f/one a.png': await png(first), 'f/two b.png': await png(drawing('r')) });
    return loadFont('f/font.fnt?v=1');
  }

  test.each([
    ['text', TEXT],
    ['text with a byte-order mark and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['XML', XML],
    ['JSON', JSON_FORM],
  ])('in %s has kerning and pages, in one draw', async (_, file) => {
    const font = await fontOf(file);
    const root = sharedRoot({ width: 6, height: 4 });
    root.render(
      <Text font={font} anchor={0} align="right" maxWidth={6}>
        {'A" "'}
      </Text>,
    );
    expect(lettersOf(pixelsOf(root))).toBe('ww.... w..r.. ...... ...r..');
    expect([font.name, root.stats().drawCalls]).toEqual(['My Font', 1]);
  });

  test.skipIf(onMesa).each(['sdf', 'msdf'])(
    'that is an %s has a sharp edge at any size, and an outline',
    async (fieldType) => {
      // The distance falls by a fifth of the range with each texel, so the edge is 2 texels in.
      const texel = (value) => (fieldType === 'sdf' ? [value, value, value, 255] : [255, value, 0, 255]);
      const page = { data: Uint8ClampedArray.from([204, 153, 102, 51].flatMap(texel)), width: 4, height: 1 };
      const glyph = { ...chars[0], width: 4, height: 1 };
      const font = await fontOf(
        { ...JSON_FORM, chars: [glyph], kernings: [], distanceField: { fieldType, distanceRange: 5 } },
        page,
      );
      const row = (props) =>
        lettersOf(
          renderPixels(
            <Text font={font} fontSize={8} anchor={0} {...props}>
              A
            </Text>,
            { width: 14, height: 1 },
          ),
        );
      expect(row()).toBe('wwwwwwww......');
      expect(row({ stroke: 'red', strokeWidth: 4, color: 'blue' })).toMatch(/^b{8}rr\.{4}$/);
    },
  );

  test.each([
    [TEXT.replace('width=2', 'width=3'), 'char 65 ("A") is 3 x 2 at (0, 0), outside its 2 x 2 image "one a.png"'],
    [TEXT.replace('one a', 'gone'), 'its page "gone.png" cannot be read: the server answered 404'],
    [TEXT.replace('page=1', 'page=5'), 'char 34 ("\\"") is on page 5, which is missing'],
    [TEXT.slice(0, 90), 'it has no "char"'],
    ['BMF\x02', "it is version 2 of BMFont's binary form"],
  ])('that is bad names the file and the cause, %#', async (file, cause) => {
    await expect(fontOf(file)).rejects.toThrow(`Could not load "f/font.fnt?v=1": ${cause}`);
  });
});
