import { loadFont, Text } from 'multiplane';
import { renderScene } from 'multiplane/testing';
import { createRef } from 'react';
import { beforeAll, describe, expect, test } from 'vitest';
import { drawing, lettersOf, png, serve } from '../support/files.js';
import { pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';
import { squareFont } from '../support/square-font.js';

beforeAll(async () => {
  const face = await new FontFace('Squares', squareFont('a ')).load();
  document.fonts.add(face);
  return () => document.fonts.delete(face);
});

/** How many pixels have each level of red, but for black. */
function levelsOf({ data }) {
  const counts = {};
  for (let i = 0; i < data.length; i += 4) if (data[i] > 0) counts[data[i]] = (counts[data[i]] ?? 0) + 1;
  return counts;
}

/** A font whose A is the whole page, with one texel after it. */
async function fontOf(page, { packed = 0, ...options } = {}) {
  const { width, height } = page;
  const chars = [{ id: 65, x: 0, y: 0, width, height, xadvance: width + 1, chnl: 4 }];
  serve({
    'a.fnt': { info: { size: height }, common: { lineHeight: height, packed }, pages: ['a.png'], chars },
    'a.png': await png(page),
  });
  return loadFont('a.fnt', options);
}

describe('a pixel font from CSS', () => {
  // A canvas 41 wide has a ratio across that is not quite its ratio down.
  test.each([
    [1, 40],
    [1.25, 40],
    [1.25, 41],
    [1.5, 41],
    [2, 40],
    [3, 40],
  ])('has sharp centred lines at ratio %d, %d wide', (pixelRatio, width) => {
    const pixels = renderPixels(
      <Text
        font="Squares"
        fontSize={16}
        lineHeight={1}
        letterSpacing={pixelRatio === 1 ? 1 : 0.25}
        align="center"
        x={20.3}
        y={20}
      >
        {'a\naa'}
      </Text>,
      { width, height: 40, pixelRatio },
    );
    // Each line starts on a device pixel, so the first pixel that it touches is full.
    for (const y of [12, 28]) {
      const row = Array.from({ length: pixels.width }, (_, x) => pixels.at(x, Math.round(y * pixelRatio))[0]);
      expect(row.find((red) => red > 0)).toBe(255);
    }
  });

  test('keeps leading spaces only while the word after them fits', () => {
    const ref = createRef();
    const linesAt = (maxWidth) => {
      sharedRoot().render(<Text ref={ref} font="Squares" fontSize={10} maxWidth={maxWidth} text="    aaa a" />);
      return ref.current.lines;
    };
    expect([linesAt(70), linesAt(60), linesAt(30)]).toEqual([['    aaa', 'a'], ['aaa a'], ['aaa', 'a']]);
  });
});

describe('a bitmap font', () => {
  test.each([
    [1, 0],
    [2, 0],
    [3, 0],
    [2, 1],
  ])('is sharp at an odd width and on centred lines, at ratio %d, packed %d', async (pixelRatio, packed) => {
    const font = await fontOf(drawing('w.w. .w.w w.w.'), { packed });
    const root = sharedRoot({ width: 20, height: 12, pixelRatio });
    for (const [text, glyphs] of [
      ['A', 1],
      ['A\nAA\nAAA', 6],
    ]) {
      root.render(<Text font={font} align="center" x={10} y={6} text={text} />);
      // A glyph has 6 white texels.
      expect(levelsOf(pixelsOf(root))).toEqual({ 255: glyphs * 6 * pixelRatio ** 2 });
    }
  });

  test.each([1.25, 1.5])('has glyphs of one size with sharp edges, wherever it is, at ratio %d', async (pixelRatio) => {
    const font = await fontOf(drawing('ww ww'));
    for (const x of [10, 10.2, 10.5, 10.7]) {
      const pixels = renderPixels(<Text font={font} align="center" x={x} y={6} text={'AA\nAAA'} />, {
        width: 21,
        height: 12,
        pixelRatio,
        antialias: true,
      });
      // 2 texels are 2.5 or 3 device pixels, and are drawn on whole ones.
      const side = (length) => Math.round((2 * Math.round(length * pixelRatio)) / length);
      expect(levelsOf(pixels)).toEqual({ 255: 5 * side(21) * side(12) });
    }
  });

  test('is as sharp in a headless scene', async () => {
    const font = await fontOf(drawing('w. .w'));
    // The text is 3 wide, so its left edge moves from 0.5 to 1.
    const scene = renderScene(<Text font={font} x={2} y={1} text="A" />, { width: 4, height: 2 });
    expect([0, 1, 2, 3].map((x) => scene.pixel(x, 0)[0])).toEqual([0, 255, 0, 0]);
    scene.unmount();
  });

  test('is smoothed when its filter is linear', async () => {
    const font = await fontOf(drawing('w.'), { filter: 'linear' });
    const { at } = renderPixels(<Text font={font} anchor={0} text="A" />, { pixelRatio: 2 });
    // The second pixel is a quarter of the way from the white texel to the clear one.
    expect(at(1, 0)[0]).toBe(Math.round(255 * 0.75));
  });

  test('that is white on black, with no alpha, has no boxes', async () => {
    const page = drawing('w. .w');
    for (let i = 3; i < page.data.length; i += 4) page.data[i] = 255;
    const text = <Text font={await fontOf(page)} anchor={0} color="red" text="A" />;
    expect(lettersOf(renderPixels(text, { width: 2, height: 2, background: 'blue' }))).toBe('rb br');
  });
});
