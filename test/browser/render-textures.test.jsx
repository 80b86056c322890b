import {
  Circle,
  createShader,
  createTexture,
  Fade,
  Model,
  plane,
  Rect,
  RenderTexture,
  Sprite,
  Swarm,
  Translucent,
  useRenderTexture,
  useSize,
} from 'multiplane';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { drawing, lettersOf } from '../support/files.js';
import { difference, expectPixel, freshRoot, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';

/** Draws its children into a texture of 4 x 4, and shows that. */
function Shown({ show = (src) => <Sprite src={src} anchor={0} />, options, ...props }) {
  const texture = useRenderTexture(4, 4, options);
  return (
    <>
      {show(texture)}
      <RenderTexture texture={texture} {...props} />
    </>
  );
}

const SIZE = { width: 4, height: 4 };
const dot = (x, y, color, more) => <Sprite {...{ x, y, color }} width={1} anchor={0} {...more} />;
const corner = <Sprite src={createTexture(drawing('rg b.'))} anchor={0} />;
const tapped = createShader('vec4 shade(vec2 at) { return texture(map, uvOf(at)); }', {
  map: createTexture(drawing('w')),
});

test.each([
  ['a sprite', undefined],
  ['a fill', (fill) => <Rect fill={fill} width={4} anchor={0} />],
  ['a shader', (map) => <Sprite shader={tapped({ map })} width={4} anchor={0} />],
  ['a model', (texture) => <Model geometry={plane(4, 4)} texture={texture} x={2} y={2} lit={false} />],
])('its children are in the texture and not on the canvas, for %s, also one that comes later', (_, show) => {
  const root = sharedRoot(SIZE);
  root.render(<Shown show={() => null}>{corner}</Shown>);
  expect(lettersOf(pixelsOf(root))).toBe('.... .... .... ....');
  root.render(<Shown show={show}>{corner}</Shown>);
  expect(lettersOf(pixelsOf(root))).toBe('rg.. b... .... ....');
});

test('it is their canvas: its size, its background, and the same priorities and fades', () => {
  const Last = () => dot(useSize().width - 1, 0, 'lime', { priority: 'topmost' });
  const { at } = renderPixels(
    <Shown background="blue">
      <Last />
      <Fade color="black" opacity={0.5} />
      <Translucent opacity={0.5}>
        {dot(0, 0, 'white')}
        {dot(0, 0, 'red')}
      </Translucent>
    </Shown>,
  );
  expectPixel(at(0, 0), [64, 0, 64], 2);
  expectPixel(at(3, 0), [0, 255, 0]);
  expectPixel(at(3, 3), [0, 0, 128]);
  expectPixel(at(4, 0), [0, 0, 0]);
});

test('a glow on a clear background shows, and it is as sharp as the canvas', () => {
  expectPixel(renderPixels(<Shown>{dot(0, 0, '#804000', { blend: 'add' })}</Shown>).at(0, 0), [128, 64, 0]);
  const disc = <Circle x={2} y={2} radius={1.6} />;
  const pictures = [<Shown>{disc}</Shown>, disc].map((scene) => renderPixels(scene, { ...SIZE, pixelRatio: 3 }));
  expect(difference(...pictures)).toBeLessThanOrEqual(1);
});

test('it is drawn again only when its contents change', () => {
  const root = freshRoot(SIZE);
  const [inside, outside] = [createRef(), createRef()];
  const pixels = drawing('r');
  const src = createTexture(pixels);
  root.render(
    <>
      <Shown>
        <Sprite ref={inside} src={src} anchor={0} />
      </Shown>
      {dot(3, 3, 'white', { ref: outside })}
    </>,
  );
  const drawsAfter = (change) => (change(), root.advance(0), root.stats().drawCalls);
  expect([() => {}, () => (outside.current.x = 2), () => (inside.current.x = 1), () => {}].map(drawsAfter)).toEqual([
    3, 1, 3, 0,
  ]);
  pixels.data.set([0, 255, 0, 255]);
  expect(drawsAfter(() => src.update())).toBe(3);
  for (let frame = 0; frame < 300; frame++) root.advance(0);
  expect(lettersOf(pixelsOf(root))).toBe('.g.. .... .... ..w.');
});

test("it follows a swarm's columns", () => {
  const root = sharedRoot(SIZE);
  const columns = { x: Float32Array.of(0), y: Float32Array.of(0) };
  root.render(
    <Shown>
      <Swarm columns={columns} width={1} anchor={0} />
    </Shown>,
  );
  root.advance(0);
  columns.x[0] = 2;
  expect(lettersOf(pixelsOf(root))).toBe('..w. .... .... ....');
});

test('a texture is drawn before another that shows it, wherever that is in the tree', () => {
  const root = sharedRoot(SIZE);
  const nested = (x) => (
    <Shown>
      <Shown>{dot(x, 0, 'red')}</Shown>
    </Shown>
  );
  for (const [x, row] of [
    [0, 'r...'],
    [2, '..r.'],
  ]) {
    root.render(nested(x));
    expect(lettersOf(pixelsOf(root)).slice(0, 4)).toBe(row);
  }
});

test.each([false, true])(
  'with accumulate it keeps what was drawn, once for each change, with antialias=%s',
  (antialias) => {
    const root = sharedRoot({ ...SIZE, antialias, background: 'blue' });
    const ref = createRef();
    const paint = (x) => {
      root.render(
        <Shown ref={ref} accumulate background="#00ff0080">
          {dot(x, 0, 'red', { opacity: 0.5 })}
        </Shown>,
      );
      root.advance(0);
    };
    for (const x of [0, 1, 0]) paint(x);
    root.readPixels({ pixelRatio: 2 });
    const { at } = pixelsOf(root);
    expectPixel(at(0, 0), [191, 32, 32], 2);
    expectPixel(at(1, 0), [128, 64, 64], 2);
    expectPixel(at(2, 0), [0, 128, 127], 2);
    ref.current.clear();
    expectPixel(pixelsOf(root).at(0, 0), [128, 64, 64], 2);
    expectPixel(pixelsOf(root).at(1, 0), [0, 128, 127], 2);
  },
);

test('a texture that would show itself is an error, and the root lives on', () => {
  function Mirror() {
    const texture = useRenderTexture(4, 4);
    return (
      <RenderTexture name="mirror" texture={texture}>
        <Sprite src={texture} />
      </RenderTexture>
    );
  }
  quietErrors();
  const root = freshRoot(SIZE);
  root.render(
    <>
      <Mirror />
      {dot(0, 0, 'red')}
    </>,
  );
  expect(() => root.advance(0)).toThrow('<RenderTexture name="mirror"> shows its own texture');
  expectPixel(pixelsOf(root).at(0, 0), [255, 0, 0]);
  expect(() => root.render(<RenderTexture texture={createTexture(drawing('w'))} />)).toThrow(
    'Expected a texture from useRenderTexture().',
  );
});
