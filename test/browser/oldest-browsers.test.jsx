import { Canvas, Group, Sprite, Text } from 'multiplane';
import { createRef } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lettersOf } from '../support/files.js';
import { mouse, pointIn } from '../support/mouse.js';
import { mountPage } from '../support/page.js';
import { pixelsOf, pngUrl } from '../support/pixels.js';
import { squareFont } from '../support/square-font.js';

/** What at least one of the oldest browsers in the README lacks. */
const NEWER = [
  [globalThis, ['OffscreenCanvas', 'requestIdleCallback']],
  [Array.prototype, ['toReversed', 'toSorted', 'toSpliced', 'with']],
  [URL, ['canParse']],
  [Element.prototype, ['currentCSSZoom', 'checkVisibility']],
  [CanvasRenderingContext2D.prototype, ['letterSpacing', 'textRendering', 'roundRect', 'reset', 'filter']],
  [ResizeObserverEntry.prototype, ['devicePixelContentBoxSize']],
];

function removeNewer() {
  for (const [owner, names] of NEWER) {
    for (const name of names) {
      const descriptor = Object.getOwnPropertyDescriptor(owner, name);
      delete owner[name];
      onTestFinished(() => void Object.defineProperty(owner, name, descriptor));
    }
  }
}

test('without newer APIs, spaced text and an image are drawn, and a zoomed click arrives', async () => {
  const url = await pngUrl('blue', 2, 4);
  const face = await new FontFace('Squares', squareFont('a')).load();
  document.fonts.add(face);
  onTestFinished(() => document.fonts.delete(face));
  removeNewer();

  const [root, onClick] = [createRef(), vi.fn()];
  const page = mountPage('zoom:4');
  page.render(
    <Canvas ref={root} width={14} height={4} pixelRatio={1}>
      <Group onClick={onClick}>
        <Text font="Squares" fontSize={4} lineHeight={1} letterSpacing={2} anchor={0} text="aa" />
        <Sprite name="image" src={url} anchor={0} x={12} />
      </Group>
    </Canvas>,
  );
  await root.current.ready();
  expect(lettersOf(pixelsOf(root.current)).split(' ')).toEqual(Array(4).fill('wwww..wwww..bb'));
  await mouse.click(pointIn(page.element.querySelector('canvas'), 13 / 14));
  expect(onClick.mock.calls.map(([{ target }]) => target.name)).toEqual(['image']);
});
