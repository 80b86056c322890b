import { Group, Mesh, Rope, Sprite, Translucent, createTexture } from 'multiplane';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { drawing, lettersOf } from '../support/files.js';
import {
  difference,
  expectPixel,
  flatTexture,
  freshRoot,
  pixelsOf,
  renderPixels,
  sharedRoot,
} from '../support/pixels.js';
import { watchGl } from '../support/spies.js';

const sheet = createTexture(drawing('rgww bwww'), { filter: 'nearest' });
const src = sheet.crop(0, 0, 2, 2);
const quad = (width, height = width) => ({
  positions: Float32Array.of(0, 0, width, 0, 0, height, width, height),
  uvs: [0, 0, 1, 0, 0, 1, 1, 1],
  indices: [0, 1, 2, 2, 1, 3],
});

test('uvs span a frame, and both faces are drawn', () => {
  const scene = [1, -1].map((scaleX) => <Mesh key={scaleX} src={src} {...quad(4, 2)} x={4} scaleX={scaleX} />);
  expect(lettersOf(renderPixels(scene, { width: 8, height: 2 }))).toBe('ggrrrrgg wwbbbbww');
});

test('a picture that wraps repeats', () => {
  const tile = createTexture(drawing('rg'), { filter: 'nearest', wrap: 'repeat' });
  const mesh = <Mesh src={tile} {...quad(6, 1)} uvs={[0, 0, 3, 0, 0, 1, 3, 1]} />;
  expect(lettersOf(renderPixels(mesh, { width: 6, height: 1 }))).toBe('rgrgrg');
});

test('the colours of vertices are mixed, and multiply the picture and the tint', () => {
  const [left, right] = [
    [1, 0, 0, 1],
    [0, 1, 0, 0.5],
  ];
  const colors = [...left, ...right, ...left, ...right];
  // Pixel 3 is 7/32 of the way, so the vertices give (25/32, 7/64, 0) at an alpha of 57/64.
  for (const given of [colors, Uint8Array.from(colors, (value) => Math.round(value * 255))]) {
    const mesh = <Mesh {...quad(16)} colors={given} color="#80ffff" />;
    expectPixel(renderPixels(mesh, { background: 'blue' }).at(3, 8), [100, 28, 28]);
  }
});

test.each(['normal', 'add', 'multiply', 'screen', 'overlay'])('it blends as a sprite does: %s', (blend) => {
  const picture = createTexture({ data: [120, 40, 10, 160], width: 1, height: 1 }, { premultiplied: true });
  for (const more of [{}, { flash: 0.3 }, { alpha: false }]) {
    const paint = { src: picture, blend, color: '#ffc080', opacity: 0.8, ...more };
    const [mesh, sprite] = [<Mesh {...quad(16)} {...paint} />, <Sprite width={32} {...paint} />];
    expect(difference(...[mesh, sprite].map((it) => renderPixels(it, { background: '#406080' })))).toBeLessThanOrEqual(
      1,
    );
  }
});

test('triangles are drawn in index order, and fade as one picture in a translucent', () => {
  const positions = [0, 0, 32, 0, 0, 32, 0, 0, 32, 0, 0, 32];
  const colors = [
    [1, 0, 0, 1],
    [0, 1, 0, 1],
  ].flatMap((color) => [color, color, color].flat());
  const mesh = (indices) => <Mesh {...{ positions, colors, indices }} />;
  expectPixel(renderPixels(mesh()).at(4, 4), [0, 255, 0]);
  expectPixel(
    renderPixels(<Translucent opacity={0.5}>{mesh([3, 4, 5, 0, 1, 2])}</Translucent>).at(4, 4),
    [128, 0, 0],
    2,
  );
});

test('50 characters of 30 meshes take one draw, and bending them allocates nothing', () => {
  const root = freshRoot({ width: 100, height: 60 });
  const [shape, nodes] = [quad(2), []];
  const slots = Array.from({ length: 30 }, (_, i) => (
    <Mesh
      key={i}
      ref={(node) => void nodes.push(node)}
      src={src}
      {...shape}
      y={i * 2}
      blend={i % 7 === 6 ? 'add' : 'normal'}
    />
  ));
  root.render(
    Array.from({ length: 50 }, (_, i) => (
      <Group key={i} x={i * 2} sort="tree">
        {slots}
      </Group>
    )),
  );
  expect([pixelsOf(root).at(99, 59), root.stats().drawCalls]).toEqual([[255, 255, 255, 255], 1]);
  const spies = ['createBuffer', 'createTexture', 'bufferData', 'texImage2D'].map(watchGl);
  shape.positions[2] = shape.positions[6] = 1;
  for (const node of nodes) node.update();
  expectPixel(pixelsOf(root).at(99, 59), [0, 0, 0]);
  expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
  const uploads = watchGl('bufferSubData');
  root.advance(0);
  expect(uploads).not.toHaveBeenCalled();
});

test('meshes may come, go and change their indices', () => {
  const root = sharedRoot({ width: 3, height: 1 });
  const colors = ['red', 'lime', 'blue'];
  const show = (...present) => {
    root.render(
      present.map((x) => (
        <Mesh
          key={x}
          x={x}
          {...quad(1)}
          color={colors[x]}
          indices={x === 2 && present.length === 1 ? [] : quad(1).indices}
        />
      )),
    );
    return lettersOf(pixelsOf(root));
  };
  expect([show(0, 1, 2), show(1, 2), show(2), show(2, 0)]).toEqual(['rgb', '.gb', '...', 'r.b']);
});

test("update() reads indices that changed in place, and update('vertices') does not look at them", () => {
  const root = sharedRoot({ width: 4, height: 1 });
  const mesh = createRef();
  const positions = Float32Array.of(0, -1, 1, -1, 0, 9, 2, -1, 3, -1, 2, 9);
  const indices = [0, 1, 2];
  root.render(<Mesh ref={mesh} positions={positions} indices={indices} color="red" />);
  expect(lettersOf(pixelsOf(root))).toBe('r...');
  indices.splice(0, 3, 3, 4, 5);
  for (let i = 0; i < positions.length; i += 2) positions[i]++;
  mesh.current.update('vertices');
  expect(lettersOf(pixelsOf(root))).toBe('.r..');
  mesh.current.update();
  expect(lettersOf(pixelsOf(root))).toBe('...r');
  indices.splice(0, 3, 0, 1, 2);
  mesh.current.indices = indices;
  expect(lettersOf(pixelsOf(root))).toBe('.r..');
});

test('a rope that was measured while hidden follows the size of its picture', () => {
  const root = sharedRoot();
  const [rope, canvas] = [createRef(), Object.assign(document.createElement('canvas'), { width: 8, height: 4 })];
  const texture = createTexture(canvas);
  root.render(<Rope ref={rope} src={texture} points={[8, 0, 8, 16]} visible={false} />);
  expect(rope.current.getLocalBounds().width).toBe(4);
  canvas.height = 10;
  texture.update();
  expect(rope.current.getLocalBounds().width).toBe(10);
});

test('the pointer hits its triangles, and its bounds are theirs', () => {
  const root = sharedRoot();
  const ref = createRef();
  root.render(<Mesh ref={ref} x={2} positions={[0, 0, 10, 0, 0, 10]} />);
  expect([root.hitTest(4, 4), root.hitTest(10, 8)]).toEqual([[ref.current], []]);
  expect(ref.current.getBounds()).toEqual({ x: 2, y: 0, width: 10, height: 10 });
});

test('a rope spreads its picture by length, turns corners at full width, and may taper', () => {
  const size = { width: 6, height: 6 };
  expect(lettersOf(renderPixels(<Rope src={src} points={[0, 1, 1, 1, 1, 1, 6, 1]} />, { width: 6, height: 2 }))).toBe(
    'rrrggg bbbwww',
  );
  expect(
    lettersOf(
      renderPixels(
        <Rope
          points={[
            [0, 1],
            [5, 1],
            [5, 6],
          ]}
          width={2}
        />,
        size,
      ),
    ),
  ).toBe('wwwwww wwwwww ....ww ....ww ....ww ....ww');
  const tapering = <Rope src={flatTexture([255, 0, 0, 255])} points={[0, 3, 6, 3]} width={[6, 0]} />;
  expect(lettersOf(renderPixels(tapering, size))).toBe('r..... rrr... rrrrr. rrrrr. rrr... r.....');
});

test.each([
  [<Mesh />, '<Mesh> got positions={undefined}.'],
  [<Mesh src={src} positions={[0, 0, 1, 0, 0, 1]} />, 'Expected 6 numbers: a u and a v for each of its 3 vertices.'],
  [<Mesh {...quad(1)} indices={[0, 1, 4]} />, 'Item 2 is 4, which is not one of its 4 vertices.'],
  [<Mesh {...quad(1)} colors={[1]} />, '<Mesh> got colors={[1]}. Expected 16 numbers'],
  [<Rope points={[0, 0, 1, 1]} width={[1]} />, '<Rope> got width={[1]}. Expected one for each of its 2 points.'],
])('bad input is named: %#', (element, message) => {
  quietErrors();
  expect(() => sharedRoot().render(element)).toThrow(message);
});
