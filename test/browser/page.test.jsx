import { Canvas, Sprite } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { inWebKit } from '../support/browser.js';
import { mountPage } from '../support/page.js';
import { frames, paintTexture, pixelsOf } from '../support/pixels.js';

const COLUMN = 'display:flex;flex-direction:column;width:200px;height:100px';
const footer = <footer style={{ height: 20, flex: 'none' }} />;

function sizeIn({ element }) {
  const { width, height } = element.querySelector('canvas').getBoundingClientRect();
  return [width, height];
}

function setRatio(ratio) {
  vi.stubGlobal('devicePixelRatio', ratio);
  onTestFinished(() => vi.unstubAllGlobals());
}

describe('a canvas with no size of its own', () => {
  const main = (props, style = { flex: 1 }) => (
    <main style={style}>
      <Canvas {...props} />
    </main>
  );
  const nested = <div style={{ flex: 1, display: 'flex' }}>{main()}</div>;
  const aside = <aside style={{ width: 40, height: 20, flex: 'none' }} />;

  // Where the page gives it no height, it has 3/4 of its width.
  test.each([
    ['a flex item', COLUMN, main(), footer, [200, 80]],
    ['a flex item, with fit', COLUMN, main({ width: 50, height: 50, fit: 'contain' }), footer, [80, 80]],
    ['nested flex items', COLUMN, nested, footer, [200, 80]],
    ['one of two flex items', `${COLUMN};height:200px`, main(), <div style={{ flex: 1 }} />, [200, 100]],
    ['a grid track', 'display:grid;grid-template-rows:1fr auto;width:200px;height:100px', main(), footer, [200, 80]],
    ['a narrow row', 'display:flex;width:100px;height:300px', main(), aside, [60, 300]],
    ['a block with no height', 'width:200px', main(), footer, [200, 150]],
    ['a flex item, with a transition', COLUMN, main({ style: { transition: 'all 9s' } }), footer, [200, 80]],
    ['a block, with a transition', 'width:200px', main({ style: { transition: 'all 9s' } }), footer, [200, 150]],
    ['a row with no height', 'display:flex;width:240px', main(), aside, [200, 150]],
    ['a flex item that does not grow', `${COLUMN};height:400px`, main({}, {}), footer, [200, 150]],
  ])('in %s', async (_, style, first, second, size) => {
    const page = mountPage(style);
    page.render(
      <>
        {first}
        {second}
      </>,
    );
    expect(sizeIn(page)).toEqual(size);
    await frames(3);
    expect(sizeIn(page)).toEqual(size);
  });

  test('follows a column that gains, changes and loses its height', async () => {
    const page = mountPage(`${COLUMN};height:auto`);
    page.render(
      <>
        {main()}
        {footer}
      </>,
    );
    // prettier-ignore
    for (const [height, wanted] of [['100px', 80], ['300px', 280], ['60px', 40], ['auto', 150], ['90px', 70]]) {
      page.element.style.height = height;
      await frames(3);
      expect(sizeIn(page)).toEqual([200, wanted]);
    }
  });
});

describe('the drawing buffer has a pixel for each device pixel', () => {
  // At 1.25, an offset of 1 gives round(402 * 1.25) - round(1.25) = 502, and one of 2 gives round(403.75) - round(2.5) = 501.
  test('at a fractional ratio', () => {
    setRatio(1.25);
    const widths = [1, 2].map((left) => {
      const page = mountPage(`position:fixed;top:0;left:${left}px`);
      page.render(<Canvas width={401} height={8} />);
      return page.element.querySelector('canvas').width;
    });
    expect(widths).toEqual([502, 501]);
  });

  // WebKit does not tell an element's size in device pixels.
  test.skipIf(inWebKit)('under CSS zoom, and after a move', async () => {
    const page = mountPage('position:fixed;top:0;left:1px;zoom:1.25');
    page.render(<Canvas width={401} height={8} />);
    const canvas = page.element.querySelector('canvas');
    await frames(2);
    expect(canvas.width).toBe(502);
    page.element.style.left = '2px';
    await frames(2);
    expect(canvas.width).toBe(501);
  });
});

// The parent is 70 x 50 CSS pixels: 87.5 x 62.5 device pixels at 1.25, or 4.375 x 6.25 for a logical pixel.
test.each([
  ['contain', 1.25, [4, 4]],
  ['cover', 1.25, [7, 7]],
  ['fill', 1.25, [4, 6]],
  ['contain', 1.1, [3, 3]],
  ['contain', 1.5, [5, 5]],
])('pixelArt with fit %s at ratio %d makes a logical pixel %j device pixels', async (fit, ratio, [across, down]) => {
  setRatio(ratio);
  const ref = createRef();
  const stripes = paintTexture(20, 10, (x) => [(x % 2) * 255, 0, 0, 255]);
  mountPage('position:fixed;left:1px;top:1px;width:70px;height:50px').render(
    <Canvas ref={ref} width={20} height={10} fit={fit} pixelArt>
      <Sprite src={stripes} anchor={0} />
    </Canvas>,
  );
  await frames(2);
  const { at, width, height } = pixelsOf(ref.current);
  expect([width, height]).toEqual([20 * across, 10 * down]);
  const columns = [...Array(width).keys()];
  expect(columns.map((x) => at(x, 0)[0])).toEqual(columns.map((x) => (Math.floor(x / across) % 2) * 255));
});
