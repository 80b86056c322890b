// A render texture that accumulates paints each change once, and loses none.
import { Line, Rect, RenderTexture, Sprite, Text, useRenderTexture } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { Activity, createRef } from 'react';
import { describe, expect, onTestFinished, test } from 'vitest';
import { contextOf } from '../support/context.js';
import { headless } from '../support/headless.js';
import { startLayout } from '../support/layout.jsx';
import { expectPixel, flatTexture, freshRoot, pixelsOf, sharedRoot } from '../support/pixels.js';
import { squareFont } from '../support/square-font.js';

function Paper({ children, ...props }) {
  const texture = useRenderTexture(8, 4, { resolution: 1, filter: 'nearest' });
  return (
    <>
      <RenderTexture texture={texture} background="black" accumulate {...props}>
        {children}
      </RenderTexture>
      <Sprite src={texture} anchor={0} />
    </>
  );
}

/** A column at a quarter of white, which is 64. Painted twice it is 112, and thrice 147. */
const stroke = (x) => <Line points={[x + 0.5, -1, x + 0.5, 5]} stroke="white" opacity={0.25} />;
const BRUSH = flatTexture([255, 255, 255, 64]);
const paper = (x, props) => <Paper {...props}>{x !== null && stroke(x)}</Paper>;

/** How many times each column of the first five has been painted. */
function coats({ data, width }) {
  return [0, 1, 2, 3, 4]
    .map((x) => Math.round(Math.log(1 - data[(width + x) * 4] / 255) / Math.log(0.75)) + 0)
    .join('');
}

function headlessRoot() {
  const scene = headless(null, { width: 16, height: 16 });
  return { ...scene, render: scene.rerender };
}

describe.each([
  ['on the GPU', sharedRoot],
  ['headless', headlessRoot],
])('%s', (_, open) => {
  test.each([
    ['a resize', (root) => root.configure({ width: 20 })],
    ['an export', (root) => root.readPixels({ pixelRatio: 2 })],
  ])('a stroke in the frame of %s is painted once, before it or after', (_, disturb) => {
    const root = open();
    root.render(paper(0));
    root.advance(0);
    disturb(root);
    root.render(paper(1));
    root.advance(0);
    root.render(paper(2));
    root.configure({ width: 24 });
    disturb(root);
    root.advance(0);
    disturb(root);
    expect(coats(root.readPixels())).toBe('11100');
  });

  test('each of several commits in one frame is painted, from the first on', () => {
    const root = open();
    for (const x of [0, 1, 2, 1]) root.render(paper(x));
    expect(coats(root.readPixels())).toBe('12100');
    for (const x of [3, 3, null, 4]) root.render(paper(x));
    expect(coats(root.readPixels())).toBe('12111');
  });

  test('a stroke that is replaced just after clear() leaves no mark', () => {
    const [root, ref] = [open(), createRef()];
    root.render(paper(0, { ref }));
    root.advance(0);
    root.render(paper(1, { ref }));
    ref.current.clear();
    for (const x of [2, 3]) root.render(paper(x, { ref }));
    expect(coats(root.readPixels())).toBe('00110');
  });

  test.each([
    ['Activity around it', (shown, x) => <Activity mode={shown ? 'visible' : 'hidden'}>{paper(x)}</Activity>],
    [
      'Activity in it',
      (shown, x) => (
        <Paper>
          <Activity mode={shown ? 'visible' : 'hidden'}>{stroke(x)}</Activity>
        </Paper>
      ),
    ],
    [
      'Activity around a picture in it',
      (shown, x) => (
        <Paper>
          {stroke(5)}
          <Activity mode={shown ? 'visible' : 'hidden'}>
            <Sprite src={BRUSH} x={x} anchor={0} width={1} height={4} />
          </Activity>
        </Paper>
      ),
    ],
    ['visible', (shown, x) => paper(x, { visible: shown })],
  ])('hiding and showing by %s paints nothing, but for what changed meanwhile', async (_, scene) => {
    const root = open();
    for (const shown of [true, false, true, false, true, false, true]) {
      root.render(scene(shown, 0));
      root.advance(0);
    }
    expect(coats(root.readPixels())).toBe('10000');
    root.render(scene(false, 1));
    // React renders what is hidden at its leisure.
    await new Promise((resolve) => setTimeout(resolve, 20));
    root.advance(0);
    root.render(scene(true, 1));
    expect(coats(root.readPixels())).toBe('11000');
  });

  test('its ref reads its pixels, with straight alpha, and that paints nothing', () => {
    const [root, ref] = [open(), createRef()];
    root.render(
      <Paper ref={ref} background="transparent">
        <Rect x={2} width={2} height={1} anchor={0} fill="#ff800066" />
      </Paper>,
    );
    for (const image of [ref.current.readPixels(), ref.current.readPixels()]) {
      expect([image.width, image.height]).toEqual([8, 4]);
      expectPixel([...image.data.subarray(8, 12)], [255, 128, 0, 102], 2);
      expect(image.data.filter((alpha, i) => i % 4 === 3 && alpha > 0)).toHaveLength(2);
    }
    expectPixel(pixelsOf(root).at(2, 0), [102, 51, 0]);
  });
});

test('a box that closes up as React hides an item paints nothing', async () => {
  await startLayout();
  const root = sharedRoot();
  const after = (mode) => {
    root.render(
      <Paper>
        <Flex>
          <Activity mode={mode}>
            <Rect width={2} opacity={0} />
          </Activity>
          <Rect width={1} height={4} opacity={0.25} />
        </Flex>
      </Paper>,
    );
    return coats(pixelsOf(root));
  };
  expect(['visible', 'hidden', 'visible'].map(after)).toEqual(['00100', '00100', '00100']);
});

test('a font that arrives for others paints nothing', async () => {
  const root = sharedRoot();
  root.render(
    <Paper>
      {stroke(0)}
      <Text x={14}>a</Text>
    </Paper>,
  );
  root.advance(0);
  const face = await new FontFace('Other', squareFont('a')).load();
  document.fonts.add(face);
  onTestFinished(() => document.fonts.delete(face));
  expect(coats(root.readPixels())).toBe('10000');
});

test.each([false, true])(
  'it comes back after a lost context, but for the last second at most, with antialias=%s',
  async (antialias) => {
    const [canvas, ref] = [document.createElement('canvas'), createRef()];
    const root = freshRoot({ antialias }, canvas);
    const { lose, restore } = contextOf(canvas);
    const paint = (x) => (root.render(paper(x, { ref })), root.advance(0));
    for (const x of [1, 0, 1]) paint(x);
    // Reading waits for the GPU, which may still be linking.
    expect(coats(root.readPixels())).toBe('12000');
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await lose();
    expect(coats(ref.current.readPixels())).toBe('12000');
    await restore();
    expect(coats(root.readPixels())).toBe('12000');

    // The stroke that is still in the scene is not lost, however new it is.
    paint(2);
    await lose();
    await restore();
    expect(coats(root.readPixels())).toBe('12100');

    ref.current.clear();
    paint(3);
    await lose();
    await restore();
    expect(coats(root.readPixels())).toBe('00010');
  },
);
