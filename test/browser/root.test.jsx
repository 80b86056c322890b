import { createRoot, defaultPriorities, Sprite, Translucent, useFrame } from 'multiplane';
import { createRef } from 'react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { difference, flatTexture, frames, freshRoot, pixelsOf, sharedRoot } from '../support/pixels.js';

const Full = (props) => <Sprite x={8} y={8} width={16} height={16} {...props} />;

function readCanvas(canvas) {
  const context = new OffscreenCanvas(16, 16).getContext('2d');
  context.drawImage(canvas, 0, 0);
  return [...context.getImageData(8, 8, 1, 1).data];
}

test.each([true, false])('advance has drawn to the canvas when it returns, with antialias=%s', (antialias) => {
  const canvas = document.createElement('canvas');
  const root = freshRoot({ antialias }, canvas);
  root.render(<Full color="red" />);
  root.advance(0);
  expect(readCanvas(canvas)).toEqual([255, 0, 0, 255]);
});

test('it draws on a context that someone else made, multisampled and opaque', () => {
  const canvas = document.createElement('canvas');
  canvas.getContext('webgl2', { antialias: true, alpha: false });
  const root = freshRoot({ antialias: true }, canvas);
  root.render(
    <Translucent opacity={0.2}>
      <Full color="red" blend="add" />
    </Translucent>,
  );
  expect(pixelsOf(root).at(8, 8)).toEqual([51, 0, 0, 255]);
});

test("with no size given it takes the canvas's, and gives it back", () => {
  const canvas = Object.assign(document.createElement('canvas'), { width: 30, height: 20 });
  const root = createRoot(canvas, { pixelRatio: 2 });
  expect([canvas.width, canvas.height, canvas.style.width]).toEqual([60, 40, '30px']);
  root.unmount();
  expect([canvas.width, canvas.height, canvas.style.width]).toEqual([30, 20, '']);
  expect(() => root.render(null)).toThrow('render() was called on a root that is unmounted');
});

test('the automatic loop draws after a ref write, and is idle otherwise', async () => {
  const draws = vi.spyOn(WebGL2RenderingContext.prototype, 'drawElements');
  onTestFinished(() => draws.mockRestore());
  const ref = createRef();
  freshRoot({ frameloop: 'auto' }).render(<Full ref={ref} />);
  await frames(4);
  expect(draws).toHaveBeenCalledTimes(1);
  ref.current.x += 1;
  ref.current.y += 1;
  await frames(4);
  expect(draws).toHaveBeenCalledTimes(2);
});

test('the automatic loop caps delta at 0.1', async () => {
  const deltas = [];
  const Slow = () => useFrame((delta) => deltas.push(delta));
  freshRoot({ frameloop: 'auto' }).render(<Slow />);
  await frames(2);
  for (const end = performance.now() + 300; performance.now() < end;);
  await frames(3);
  expect(Math.max(...deltas)).toBe(0.1);
});

test('sprites in random order over 10 priorities, 3 blends and 8 textures take at most 30 draws', () => {
  const textures = Array.from({ length: 8 }, (_, i) => flatTexture([i * 30, 0, 0, 255]));
  const root = sharedRoot();
  const props = (i) => ({
    priority: defaultPriorities[(i * 7) % 10],
    blend: ['normal', 'subtract', 'multiply'][i % 3],
  });
  root.render(Array.from({ length: 2000 }, (_, i) => <Sprite key={i} src={textures[(i * 5) % 8]} {...props(i)} />));
  expect(root.stats()).toMatchObject({ items: 2000, drawCalls: 30, captures: 0, textures: 8 });
});

test('a lost context comes back with the same pixels', async () => {
  const canvas = document.createElement('canvas');
  const [onContextLost, onContextRestored] = [vi.fn(), vi.fn()];
  const root = freshRoot({ onContextLost, onContextRestored }, canvas);
  root.render(
    <Translucent opacity={0.5}>
      <Full src={flatTexture([9, 99, 199, 255])} />
      <Full blend="add" x={0} />
    </Translucent>,
  );
  const before = pixelsOf(root);
  const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  loser.loseContext();
  root.advance(0);
  await vi.waitFor(() => expect(onContextLost).toHaveBeenCalledOnce());
  loser.restoreContext();
  await vi.waitFor(() => expect(onContextRestored).toHaveBeenCalledOnce());
  expect(difference(pixelsOf(root), before)).toBe(0);
});

test('a canvas keeps drawing while another mounts and unmounts 40 times in one task', () => {
  const root = freshRoot();
  root.render(<Full color="red" />);
  for (let i = 0; i < 40; i++) createRoot(document.createElement('canvas')).unmount();
  expect(pixelsOf(root).at(8, 8)).toEqual([255, 0, 0, 255]);
});

test.each([null, 0, 50])('a new root works on a canvas whose last one left %s ms ago', async (delay) => {
  const canvas = document.createElement('canvas');
  const old = freshRoot({}, canvas);
  expect(() => createRoot(canvas)).toThrow('This canvas already has a root');
  old.advance(0);
  old.unmount();
  if (delay !== null) await new Promise((resolve) => setTimeout(resolve, delay));
  expect(canvas.getContext('webgl2').isContextLost()).toBe(delay !== null);
  const root = freshRoot({}, canvas);
  root.render(<Full color="blue" />);
  if (delay !== null) await root.ready();
  expect(pixelsOf(root).at(8, 8)).toEqual([0, 0, 255, 255]);
});
