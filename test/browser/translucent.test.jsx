import { Fade, Group, Layer, Sprite, Translucent } from 'multiplane';
import { expect, test } from 'vitest';
import { difference, expectPixel, paintTexture, pixelsOf, renderPixels, sharedRoot } from '../support/pixels.js';

const Full = (props) => <Sprite x={8} y={8} width={16} height={16} {...props} />;
const centre = (element, options) => renderPixels(element, options).at(8, 8);
const faded = (opacity, children, props) => (
  <Translucent opacity={opacity} {...props}>
    {children}
  </Translucent>
);

test('parts do not show through each other', () => {
  const pixels = renderPixels(
    faded(
      0.5,
      <>
        <Full color="red" x={4} />
        <Full color="lime" x={12} />
      </>,
    ),
  );
  expectPixel(pixels.at(1, 8), [128, 0, 0]);
  expectPixel(pixels.at(8, 8), [0, 128, 0]);
  expectPixel(pixels.at(14, 8), [0, 128, 0]);
});

test.each([
  [1, [0, 255, 255]],
  [0.999, [0, 255, 255]],
  [0.5, [128, 255, 255]],
])('a subtracting part at opacity %d', (opacity, wanted) => {
  expectPixel(centre(faded(opacity, <Full blend="subtract" color="red" />), { background: 'white' }), wanted);
});

test.each([
  [1, [100, 50, 25]],
  [0.5, [150, 75, 38]],
])('a multiplying part at opacity %d, alone and not', (opacity, wanted) => {
  const shadow = <Full blend="multiply" color="#808080" />;
  const options = { background: 'rgb(200 100 50)' };
  expectPixel(centre(faded(opacity, shadow), options), wanted);
  expectPixel(
    centre(
      faded(
        opacity,
        <>
          {shadow}
          <Sprite width={2} />
        </>,
      ),
      options,
    ),
    wanted,
  );
});

test('a glow with opaque black corners leaves them alone, and saturates before it fades', () => {
  const glow = paintTexture(3, 3, (x, y) => (x === 1 && y === 1 ? [255, 100, 0, 255] : [0, 0, 0, 255]), {
    filter: 'nearest',
  });
  const pixels = renderPixels(faded(0.5, <Full src={glow} blend="add" />), { background: '#646464' });
  expectPixel(pixels.at(0, 0), [100, 100, 100], 0);
  // With: (255, 200, 100). Adding half the glow would give 228 in red.
  expectPixel(pixels.at(8, 8), [178, 150, 100]);
});

test('fades nest, and the outer one can be removed', () => {
  const root = sharedRoot();
  const inner = faded(
    0.5,
    <>
      <Full />
      <Full />
    </>,
  );
  root.render(faded(0.5, inner));
  expectPixel(pixelsOf(root).at(8, 8), [64, 64, 64]);
  root.render(inner);
  expectPixel(pixelsOf(root).at(8, 8), [128, 128, 128]);
});

test('nothing leaks from one group to the next', () => {
  const bar = (x) => <Sprite x={x} y={8} width={4} height={16} />;
  const pixels = renderPixels(
    <>
      {faded(
        0.5,
        <>
          {bar(2)}
          {bar(2)}
        </>,
      )}
      {faded(0.5, bar(8))}
      {bar(14)}
    </>,
  );
  [128, 128, 255].forEach((value, i) => expectPixel(pixels.at(2 + i * 6, 8), [value, value, value]));
});

test('contents in two priorities are each faded once, with an outsider between', () => {
  const scene = (props) => (
    <>
      {faded(
        0.5,
        <>
          <Full priority="player" color="blue" />
          <Full priority="enemy" color="red" />
        </>,
        props,
      )}
      <Full priority="shot" color="lime" opacity={0.5} />
    </>
  );
  // Red gives (128, 0, 0), green then (64, 128, 0), and blue halves that.
  expectPixel(centre(scene()), [32, 64, 128]);
  // Flattened in the first priority, blue covers red, and green comes last.
  expectPixel(centre(scene({ flatten: true })), [0, 128, 64]);
});

test.each(['normal', 'add'])('a fine sprite and a tilted %s quad keep their edges at pixel ratio 2', (blend) => {
  const fine = paintTexture(16, 16, (x, y) => [255, 255, 255, (x + y) % 2 ? 255 : 0], { resolution: 2 });
  const contents = (
    <>
      <Sprite src={fine} x={10.25} y={9} />
      <Sprite x={22} y={20} width={14} rotation={0.4} rotationY={0.8} color="orange" blend={blend} />
    </>
  );
  const options = { width: 32, height: 32, pixelRatio: 2, antialias: true, background: '#204060' };
  const bare = renderPixels(contents, options);
  expect(new Set(bare.data.filter((_, i) => i % 4 === 0)).size).toBeGreaterThan(4);
  expect(difference(renderPixels(faded(0.999, contents), options), bare)).toBeLessThanOrEqual(2);
});

test.each([
  ['normal', [0.5 * 100 + 128, 50 + 64, 50]],
  ['add', [228, 164, 100]],
  ['subtract', [0, 36, 100]],
  ['multiply', [100, 75, 50]],
  ['screen', [178, 139, 100]],
])('an isolated picture is laid down by blend=%s', (blend, wanted) => {
  // The picture is red with half green added: C = (1, 0.5, 0) and A = 1.
  const contents = (
    <>
      <Full color="red" />
      <Full color="#008000" blend="add" />
    </>
  );
  expectPixel(centre(faded(0.5, contents, { isolate: true, blend }), { background: '#646464' }), wanted);
});

test.each([{}, { isolate: true }])('a wall cuts the contents of %o', (props) => {
  const pixels = renderPixels(
    <>
      <Full x={0} z={5} alpha={false} color="red" />
      {faded(
        0.5,
        <>
          <Full alpha={false} color="blue" />
          <Full color="lime" blend="add" depthTest />
        </>,
        props,
      )}
    </>,
  );
  expectPixel(pixels.at(4, 8), [255, 0, 0]);
  expectPixel(pixels.at(12, 8), [0, 128, 128]);
});

test.each([
  [0.5, undefined, [0, 0, 255]],
  [0.5, true, [128, 0, 0]],
  [1, undefined, [255, 0, 0]],
  [1, false, [0, 0, 255]],
])('at opacity %d with depthWrite=%s, a later item behind it gives %j', (opacity, depthWrite, wanted) => {
  const part = <Full alpha={false} color="red" z={5} />;
  for (const [contents, isolate] of [
    [part],
    [
      <>
        {part}
        {part}
      </>,
    ],
    [
      <>
        {part}
        <Full blend="add" color="black" />
      </>,
      true,
    ],
  ]) {
    const scene = (
      <Group sort="tree">
        {faded(opacity, contents, { depthWrite, isolate })}
        <Full color="blue" depthTest />
      </Group>
    );
    expectPixel(centre(scene), wanted);
  }
});

test('sixty faint layers stay within the tolerance', () => {
  const layers = Array.from({ length: 60 }, (_, i) => <Full key={i} color="#606060" opacity={0.02} />);
  const wanted = 255 * 0.01 + 0.99 * (96 + (255 - 96) * 0.98 ** 60);
  expectPixel(centre(faded(0.99, layers), { background: 'white' }), [wanted, wanted, wanted], 3 + 60 / 2);
  const bare = renderPixels(layers, { background: 'white' });
  expect(difference(renderPixels(faded(0.999, layers), { background: 'white' }), bare)).toBeLessThanOrEqual(1);
});

test('more groups than a sheet holds are drawn in turns, in the same memory', () => {
  const root = sharedRoot({ width: 600, height: 600 });
  const cover = (i) => (
    <Translucent key={i} opacity={0.25} x={300} y={300}>
      {faded(
        0.8,
        <>
          <Sprite width={600} color="red" />
          <Sprite width={600} color={i % 2 ? 'white' : 'black'} />
        </>,
      )}
      <Sprite width={4} />
    </Translucent>
  );
  const bytesFor = (count) => {
    root.render(Array.from({ length: count }, (_, i) => cover(i)));
    return root.stats().gpuBytes;
  };
  // These make the tables long enough, and need next to no room on a sheet.
  root.render(
    Array.from({ length: 24 }, (_, i) => (
      <Group key={i} scale={0.01}>
        {cover(i)}
      </Group>
    )),
  );
  root.stats();
  expect(bytesFor(8)).toBeGreaterThanOrEqual(bytesFor(4));
  expect(bytesFor(4)).toBe(bytesFor(12));
  let wanted = 0;
  for (let i = 0; i < 12; i++) wanted = wanted * 0.8 + 0.2 * (i % 2 ? 255 : 0);
  expectPixel(pixelsOf(root).at(590, 10), [wanted, wanted, wanted], 3);
});

test.each([
  ['normal', 2],
  ['add', 50],
])('500 scattered ghosts with a %s part take at most %d draws', (blend, most) => {
  const root = sharedRoot({ width: 1280, height: 720 });
  root.render(
    Array.from({ length: 500 }, (_, i) => (
      <Translucent key={i} opacity={0.3 + i / 1000} x={(i * 7919) % 1280} y={(i * i * 31) % 720}>
        {[0, 1, 2, 3, 4, 5].map((part) => (
          <Sprite key={part} width={24} x={part * 3} blend={part === 5 ? blend : 'normal'} />
        ))}
      </Translucent>
    )),
  );
  expect(root.stats()).toMatchObject({ items: 3000, captures: 500 });
  expect(root.stats().drawCalls).toBeLessThanOrEqual(most);
});

test('a bare Fade dims the game and not the HUD, whatever the transforms above it', () => {
  const scene = (over) => (
    <>
      <Layer priority="topmost">
        <Full x={0} />
      </Layer>
      <Group x={99} scale={0.1} rotation={1}>
        <Fade opacity={0.75} over={over} />
      </Group>
      <Layer priority="bullet">
        <Full x={16} />
      </Layer>
    </>
  );
  expectPixel(renderPixels(scene()).at(2, 8), [255, 255, 255]);
  expectPixel(renderPixels(scene()).at(15, 15), [64, 64, 64]);
  expectPixel(renderPixels(scene(true)).at(2, 8), [64, 64, 64]);
});
