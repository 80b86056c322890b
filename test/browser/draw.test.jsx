import { box, Camera, Effect, greyscale, Mask, Model, Rect, Sprite, Translucent } from 'multiplane';
import { Draw } from 'multiplane/regl';
import { expect, test, vi } from 'vitest';
import { onMesa } from '../support/browser.js';
import { contextOf } from '../support/context.js';
import { Everything } from '../support/everything.jsx';
import { difference, expectPixel, freshRoot, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';
import { square } from '../support/square.js';

const red = square([1, 0, 0, 1], 8);

test.each([
  ['bare', (child) => child],
  [
    'under a camera',
    (child) => (
      <Camera x={9} zoom={1.5}>
        {child}
      </Camera>
    ),
  ],
  [
    'in a translucent',
    (child) => (
      <Translucent opacity={0.5}>
        {child}
        <Sprite width={12} color="lime" />
      </Translucent>
    ),
  ],
  ['in an effect', (child) => <Effect colorMatrix={greyscale()}>{child}</Effect>],
  ['in an upright mask', (child) => <Mask shape={<Rect width={16} />}>{child}</Mask>],
])('a square of its own is where a sprite would be: %s', (name, wrap) => {
  for (const options of [{}, { pixelRatio: 2, antialias: !(onMesa && name.includes('mask')) }]) {
    for (const bounds of [undefined, { x: -4, y: -4, width: 8, height: 8 }]) {
      const place = { x: 7, y: 6, opacity: 0.8 };
      const ours = renderPixels(wrap(<Draw {...red} {...place} bounds={bounds} />), options);
      expect(
        difference(ours, renderPixels(wrap(<Sprite color="red" width={8} {...place} />), options)),
      ).toBeLessThanOrEqual(1);
    }
  }
});

test('it has a place in the order, a blend, and depth', () => {
  const root = sharedRoot({ background: 'blue' });
  root.render(
    <>
      <Sprite priority="player" width={12} color="lime" />
      <Draw name="own" priority="enemy" x={8} y={8} blend="add" depthTest {...red} />
      <Model priority="enemy" geometry={box(4)} x={12} y={8} z={9} color="black" />
    </>,
  );
  const { at } = pixelsOf(root);
  expectPixel(at(5, 5), [0, 255, 0]);
  expectPixel(at(8, 8), [255, 0, 255]);
  expect(at(11, 8)[0]).toBeLessThan(20);
  expect(root.drawList()[1]).toMatchObject({ kind: 'draw', name: 'own', priority: 'enemy', pass: 'add' });
});

function vandalise({ gl }) {
  for (const flag of [gl.RASTERIZER_DISCARD, gl.STENCIL_TEST, gl.SCISSOR_TEST, gl.CULL_FACE, gl.SAMPLE_COVERAGE])
    gl.enable(flag);
  gl.stencilFunc(gl.NEVER, 0, 0);
  gl.colorMask(false, false, false, false);
  gl.blendEquation(gl.MIN);
  gl.viewport(1, 1, 2, 2);
  gl.depthRange(1, 1);
  gl.enableVertexAttribArray(0);
  gl.bindVertexArray(gl.createVertexArray());
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, gl.createBuffer());
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 3);
  for (let unit = 0; unit < 16; unit++) {
    gl.bindSampler(unit, gl.createSampler());
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, null);
  }
  throw new Error('Vandal');
}

test('whatever state it leaves or error it throws, the rest is right, and the error is reported once', () => {
  const size = { width: 64, height: 64 };
  const root = freshRoot(size);
  const scene = (color) => (
    <>
      <Sprite />
      <Draw draw={vandalise} />
      <Everything color={color} />
    </>
  );
  root.render(scene('red'));
  expect(() => root.advance(0)).toThrow('Vandal');
  root.render(scene('lime'));
  expect(
    difference(
      pixelsOf(root),
      renderPixels(
        <>
          <Sprite />
          <Everything color="lime" />
        </>,
        size,
      ),
    ),
  ).toBe(0);
});

test('it is set up once for each context, and what it made is freed when it leaves', async () => {
  const canvas = document.createElement('canvas');
  const root = freshRoot({}, canvas);
  const { lose, restore } = contextOf(canvas);
  const setup = vi.fn(red.setup);
  for (const x of [4, 8]) {
    root.render(<Draw x={x} y={8} setup={(regl) => setup(regl)} draw={red.draw} />);
    root.advance(0);
  }
  expect(setup).toHaveBeenCalledTimes(1);
  await lose();
  await restore();
  expectPixel(pixelsOf(root).at(11, 8), [255, 0, 0]);
  const [, [{ stats }]] = setup.mock.calls;
  expect(stats.bufferCount).toBe(1);
  root.render(<Sprite color="lime" />);
  root.advance(0);
  expect(stats.bufferCount).toBe(0);
  expectPixel(pixelsOf(root).at(8, 8), [0, 255, 0]);
});

test.each([false, true])('it can read its target, with antialias=%s', (antialias) => {
  let read;
  const draw = ({ regl }) => (read = [...regl.read({ x: 5, y: 5, width: 1, height: 1 })]);
  const pixels = renderPixels(
    <>
      <Sprite color="lime" />
      <Draw draw={draw} />
      <Draw x={12} y={12} {...red} />
    </>,
    { antialias },
  );
  expect([read, pixels.at(12, 12)]).toEqual([
    [0, 255, 0, 255],
    [255, 0, 0, 255],
  ]);
});

test('the pointer hits it only within its bounds', () => {
  const root = sharedRoot();
  root.render(
    [undefined, { x: 0, y: 0, width: 4, height: 4 }].map((bounds, i) => <Draw key={i} {...red} bounds={bounds} />),
  );
  expect([root.hitTest(2, 2).length, root.hitTest(9, 9).length]).toEqual([1, 0]);
});

test('it can draw through a framebuffer of its own, and a broken shader says why', () => {
  const root = sharedRoot();
  const read = [];
  const draw = ({ regl }, framebuffer) => {
    regl.clear({ framebuffer, color: [0, 1, 0, 1] });
    read.push(...regl.read({ framebuffer }));
    regl.clear({ color: [0, 0, 1, 1] });
  };
  root.render(
    <Translucent opacity={0.4} isolate>
      <Draw setup={(regl) => regl.framebuffer(1)} draw={draw} />
    </Translucent>,
  );
  expectPixel(pixelsOf(root).at(8, 8), [0, 0, 102]);
  expect(read.slice(0, 4)).toEqual([0, 255, 0, 255]);
  vi.spyOn(console, 'log').mockImplementation(() => {});
  vi.spyOn(console, 'error').mockImplementation(() => {});
  root.render(<Draw {...square(['oops'])} />);
  expect(() => root.advance(0)).toThrow('Error compiling fragment shader');
});
