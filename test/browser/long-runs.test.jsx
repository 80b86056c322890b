import { Circle, Path, Rect, Sprite, Text, Translucent } from 'multiplane';
import { startTransition, Suspense, use, useState } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Everything } from '../support/everything.jsx';
import { flatTexture, frames, freshRoot, paintTexture } from '../support/pixels.js';
import { linked } from '../support/shading.js';

/** For the full run: `VITE_FRAMES=100000 npm test -- long-runs`. */
const FRAMES = Number(import.meta.env.VITE_FRAMES ?? 6000);

async function heapAtRest() {
  // React's development build leaves entries for the browser's profiler.
  performance.clearMeasures();
  for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(resolve, 20)).then(() => gc());
  return performance.memory.usedJSHeapSize;
}

test.runIf(globalThis.gc)(
  'the heap and gpuBytes level off while things come and go',
  { timeout: 60_000 + FRAMES * 10 },
  async () => {
    const root = freshRoot();
    const thing = (id) => (
      <Translucent key={id} opacity={0.5} x={id % 16} onClick={() => {}}>
        <Sprite src={paintTexture(1 + (id % 23), 1 + (id % 7), () => [id % 256, 0, 0, 255])} />
        {id % 2 ? <Text fontSize={8 + (id % 5)}>{id % 1000}</Text> : <Circle radius={4} blend="add" />}
      </Translucent>
    );
    // Its programs are linked in its first seconds.
    root.advance(0);
    await linked(root);
    const things = [];
    const marks = [];
    for (let frame = 1; frame <= FRAMES; frame++) {
      things.splice(0, things.push(thing(frame)) - 4);
      root.render([...things]);
      root.advance(1 / 60);
      if (frame % 200 === 0) await frames(1);
      if (frame % (FRAMES / 4) === 0) marks.push({ heap: await heapAtRest(), gpu: root.stats().gpuBytes });
    }
    const [, middle, , end] = marks;
    // Keeping as little as one node for each frame would be several times this.
    expect(end.heap - middle.heap).toBeLessThan(500_000);
    expect(end.gpu).toBeLessThanOrEqual(middle.gpu * 1.25);
  },
);

test.runIf(globalThis.gc)('sprites that kept moving among still ones are let go once they are removed', async () => {
  const root = freshRoot();
  const movers = [];
  function keep(node) {
    if (node) movers.push(new WeakRef(node));
  }
  const src = flatTexture([1, 2, 3, 255]);
  root.render(Array.from({ length: 10_000 }, (_, i) => <Sprite key={i} ref={i % 500 ? null : keep} src={src} />));
  for (let frame = 0; frame < 6; frame++) {
    for (const mover of movers) mover.deref().x = frame;
    root.advance(1 / 60);
  }
  // React keeps the tree before the last.
  for (let i = 0; i < 3; i++) {
    root.render(<Sprite src={src} x={i} />);
    root.advance(1 / 60);
  }
  await heapAtRest();
  expect(movers.map((mover) => mover.deref()?.element)).toEqual(Array(20).fill(undefined));
});

test('a still scene asks for no frames, whatever is in it', async () => {
  const root = freshRoot({ frameloop: 'auto' });
  root.render(<Everything />);
  root.advance(60);
  await frames(3);
  const asked = vi.spyOn(globalThis, 'requestAnimationFrame');
  onTestFinished(() => asked.mockRestore());
  await new Promise((resolve) => setTimeout(resolve, 500));
  expect(asked).not.toHaveBeenCalled();
});

test('with no animation frames, as in a hidden tab, nothing is drawn and nothing piles up', async () => {
  const asked = vi.spyOn(globalThis, 'requestAnimationFrame').mockReturnValue(1);
  const drawn = vi.spyOn(WebGL2RenderingContext.prototype, 'drawElements');
  onTestFinished(() => vi.restoreAllMocks());
  const root = freshRoot({ frameloop: 'auto' });
  for (let i = 0; i < 50; i++) root.render(<Everything key={i} />);
  await new Promise((resolve) => setTimeout(resolve, 300));
  expect([asked.mock.calls.length, drawn.mock.calls.length]).toEqual([1, 0]);
});

test('a render that React abandons holds nothing', async () => {
  const never = new Promise(() => {});
  const Stuck = () => use(never);
  const src = flatTexture([1, 2, 3, 255]);
  let setPage;
  function App() {
    const [page, set] = useState(0);
    setPage = set;
    return (
      <Suspense>
        {page === 1 ? (
          <>
            <Everything src={src} />
            <Stuck />
          </>
        ) : (
          <Sprite name={`page ${page}`} />
        )}
      </Suspense>
    );
  }
  const root = freshRoot();
  root.render(<App />);
  const before = root.stats();
  startTransition(() => setPage(1));
  await frames(5);
  setPage(2);
  await frames(2);
  expect([root.drawList()[0].name, root.stats(), src.bitmap.listeners.size]).toEqual(['page 2', before, 0]);
});

test.runIf(globalThis.gc).each([
  ['Rect', Rect, { width: 8, fill: 'red' }],
  ['Text', Text, { fontSize: 12, text: 'Note' }],
  ['Path', Path, { d: 'M0 0C9 0 9 9 20 9', stroke: 'red' }],
])('a %s that has never been in view takes under 500 bytes beyond what React holds', async (_, Element, props) => {
  const count = 50_000;
  const Nothing = () => null;
  async function bytesOf(Type) {
    const root = freshRoot();
    const before = await heapAtRest();
    root.render(Array.from({ length: count }, (__, i) => <Type key={i} x={1000 + i} y={0.5} {...props} />));
    root.advance(0);
    return ((await heapAtRest()) - before) / count;
  }
  const [react, all] = [await bytesOf(Nothing), await bytesOf(Element)];
  expect(all - react).toBeGreaterThan(100);
  expect(all - react).toBeLessThan(500);
});
