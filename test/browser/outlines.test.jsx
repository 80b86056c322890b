// The outline of a text, and the alpha of its letters.
import { loadFont, Text } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { png, serve } from '../support/files.js';
import { expectPixel, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';
import { squareFont } from '../support/square-font.js';

const SCENE = { width: 48, height: 32, background: 'lime' };

/** A square of 16 texels, with `margin` more around it, whose texels come from their distance inside it. */
async function loadedSquare(margin, texelAt, more) {
  const side = 16 + 2 * margin;
  const depthOf = (at) => 8 - Math.abs(at + 0.5 - side / 2);
  const texels = Array.from({ length: side * side }, (_, i) =>
    texelAt(Math.min(depthOf(i % side), depthOf(Math.floor(i / side)))),
  );
  const chars = [{ id: 97, x: 0, y: 0, width: side, height: side, xoffset: -margin, yoffset: -margin, xadvance: 16 }];
  serve({
    'square.json': { info: { size: 16 }, common: { lineHeight: 16, base: 12 }, pages: ['square.png'], chars, ...more },
    'square.png': await png({ data: Uint8ClampedArray.from(texels.flat()), width: side, height: side }),
  });
  return loadFont('square.json');
}

async function cssSquare() {
  document.fonts.add(await new FontFace('Square', squareFont('a😀')).load());
  return 'Square';
}

const field = (depth) => [...Array(3).fill((0.5 + depth / 8) * 255), 255];

describe.each([
  ['a CSS font', cssSquare, 'a'],
  ['a CSS font, as an emoji', cssSquare, '😀'],
  ['a bitmap font', () => loadedSquare(0, () => [255, 255, 255, 255]), 'a'],
  ['a distance field', () => loadedSquare(4, field, { distanceField: { fieldType: 'sdf', distanceRange: 8 } }), 'a'],
])('in %s', (_, fontOf, letter) => {
  // The letter is from 8 to 24, and its outline from 5 to 27.
  const text = (font, props, children = letter) => (
    <Text font={font} fontSize={16} lineHeight={1} anchor={0} x={8} y={8} stroke="blue" strokeWidth={6} {...props}>
      {children}
    </Text>
  );

  test.each([
    ['transparent', 'blue', [0, 0, 255], [0, 255, 0]],
    // 0.4 of red over 0.6 of the lime, with none of the outline showing through.
    ['rgb(255 0 0 / 0.4)', 'blue', [0, 0, 255], [102, 153, 0]],
    ['red', 'rgb(0 0 255 / 0.4)', [0, 153, 102], [255, 0, 0]],
  ])('letters of %s and an outline of %s each have their own alpha', async (color, stroke, outline, inside) => {
    const font = await fontOf();
    for (const element of [
      text(font, { color, stroke }),
      text(font, { stroke }, <Text color={color}>{letter}</Text>),
    ]) {
      const { at } = renderPixels(element, SCENE);
      expectPixel(at(3, 16), [0, 255, 0]);
      expectPixel(at(6, 16), outline, 2);
      for (const x of [10, 16]) expectPixel(at(x, 16), inside, 2);
    }
  });

  test('a change of colour makes it hollow, and its shadow too', async () => {
    const [root, ref] = [sharedRoot(SCENE), createRef()];
    root.render(text(await fontOf(), { ref, color: 'red', shadow: { x: 22 } }));
    expect([16, 28, 38].map((x) => pixelsOf(root).at(x, 16).join())).toEqual(['255,0,0,255', '0,0,0,255', '0,0,0,255']);
    ref.current.color = 'transparent';
    expect([16, 28, 38].map((x) => pixelsOf(root).at(x, 16).join())).toEqual([
      '0,255,0,255',
      '0,0,0,255',
      '0,255,0,255',
    ]);
  });
});

test("the outline of a span in another font does not lie over its neighbour's letters", async () => {
  const { at } = renderPixels(
    <Text font={await cssSquare()} fontSize={16} lineHeight={1} anchor={0} color="red" stroke="blue" strokeWidth={6}>
      a<Text fontSize={15}>a</Text>
    </Text>,
    SCENE,
  );
  expectPixel(at(14, 8), [255, 0, 0]);
});
