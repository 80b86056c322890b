// Each part of the lighting is a part of a shader, so they are tried all at once.
import { box, Camera, createShader, Light, Mesh, Model, Rect, Sprite, Swarm } from 'multiplane';
import { expect, test } from 'vitest';
import { cpuPixels } from '../support/filters.jsx';
import { range } from '../support/light.js';
import { difference, freshRoot, paintTexture, pixelsOf, renderPixels } from '../support/pixels.js';

const SIZE = { width: 64, height: 64 };
const bumps = paintTexture(8, 8, (x, y) => [96 + x * 8, 96 + y * 8, 240, 255]);
/** Each is too long to share a page. */
const pages = range(12).map((i) => paintTexture(1100, 1, () => [255, 255 - i * 10, 255, 255]));
const passOn = createShader('vec4 shade(vec2 at) { return picture(at); }');
const flat = { lit: true, depthTest: true };

const scene = (shader) => (
  <Camera rotationX={0.3} perspective={200} fog={{ color: 'teal', near: -20, far: 90 }}>
    <Light kind="ambient" intensity={0.1} />
    <Light shadows direction={[2, 1, -3]} intensity={0.4} />
    <Light shadows kind="spot" x={10} y={50} z={50} direction={[1, -1, -2]} radius={4} intensity={0.4} />
    <Light shadows kind="point" x={55} y={8} range={70} radius={2} intensity={0.4} />
    <Sprite {...flat} x={32} y={32} width={90} normalMap={bumps} shader={shader} />
    {pages.map((src, i) => (
      <Sprite
        key={i}
        {...flat}
        src={src}
        normalMap={pages[11 - i]}
        x={4 + i * 5}
        y={58}
        width={4}
        height={4}
        cornerRadius={1}
      />
    ))}
    <Sprite {...flat} src={pages[0]} blend="overlay" x={8} y={8} width={9} height={9} normalMap={bumps} />
    <Rect {...flat} castShadow x={44} y={20} width={6} height={6} stroke="red" />
    <Mesh {...flat} positions={[40, 40, 60, 40, 40, 52]} uvs={[0, 0, 1, 0, 0, 1]} normalMap={bumps} shader={shader} />
    <Swarm {...flat} columns={{ x: Float32Array.of(8), y: Float32Array.of(30) }} src={bumps} shader={shader} />
    <Model castShadow geometry={box(8)} x={28} y={32} z={14} />
    <Model castShadow geometry={box(6)} x={20} y={42} z={14} opacity={0.5} />
  </Camera>
);

/** The share of the channels of two pictures that are more than a little apart. */
const shareApart = (a, b) => a.data.filter((value, i) => Math.abs(value - b.data[i]) > 3).length / a.data.length;

test('the two back ends agree but for edges', () => {
  expect(shareApart(renderPixels(scene(), SIZE), cpuPixels(scene(), SIZE))).toBeLessThan(0.01);
});

test("a user's shader that passes its picture on changes nothing", () => {
  expect(shareApart(renderPixels(scene(), SIZE), renderPixels(scene(passOn()), SIZE))).toBeLessThan(0.002);
});

test('an export is the same as the canvas', () => {
  const root = freshRoot(SIZE);
  root.render(scene());
  expect(
    difference(root.readPixels({ bounds: { x: 0, y: 0, ...SIZE }, pixelRatio: 1 }), pixelsOf(root)),
  ).toBeLessThanOrEqual(1);
});
