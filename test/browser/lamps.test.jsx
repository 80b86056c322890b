// Spot lights, and how many lights a view may have.
import fc from 'fast-check';
import { Camera, Effect, Light, Model, plane, Sprite } from 'multiplane';
import { describe, expect, test, vi } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { bothPixels } from '../support/filters.jsx';
import { grey, pooled, range, shown } from '../support/light.js';
import { difference, expectPixel, freshRoot, pixelsOf, renderPixels } from '../support/pixels.js';

const SIZE = { width: 64, height: 64 };
const dark = <Light kind="ambient" intensity={0} />;
const floor = <Sprite lit x={32} y={32} width={64} />;

describe('a spot light', () => {
  const beam = (props) =>
    bothPixels(
      <>
        {dark}
        {floor}
        <Light kind="spot" x={0.5} y={32.5} direction={[1, 0, 0]} {...props} />
      </>,
      SIZE,
    );

  test('has a whole cone of its angle', () => {
    const { at } = beam({ angle: Math.PI / 2, softness: 0 });
    expect([at(20, 13)[0], at(20, 11)[0], at(20, 51)[0], at(20, 53)[0]]).toEqual([255, 0, 255, 0]);
  });

  test('fades over the share of it that is soft, smoothly in the cosine', () => {
    const { at } = beam({ angle: Math.PI / 2, softness: 0.5 });
    const share =
      (Math.cos(Math.atan2(20, 30)) - Math.cos(Math.PI / 4)) / (Math.cos(Math.PI / 8) - Math.cos(Math.PI / 4));
    expect(at(30, 44)[0]).toBe(255);
    expectPixel(at(30, 52), grey(share * share * (3 - 2 * share)));
  });

  test.each([0.3, 2, 4])('of %d radians turns with its node, and weakens as a point light does', (angle) => {
    const { at } = beam({ x: 32.5, y: 10.5, rotation: Math.PI / 2, range: 50, angle });
    for (const y of [12, 30, 55]) expectPixel(at(32, y), grey(pooled(y - 10, 50)));
    expect(at(32, 4)[0]).toBe(0);
  });

  test('makes a disc on a model that it faces', () => {
    const spot = <Light kind="spot" x={32} y={32} z={20} angle={Math.PI / 2} softness={0} />;
    const { at } = bothPixels(
      <>
        {dark}
        {spot}
        <Model geometry={plane(64)} x={32} y={32} />
      </>,
      SIZE,
    );
    expectPixel(at(50, 32), grey(20 / Math.hypot(20, 18.5, 0.5)));
    expect(at(53, 32)[0]).toBe(0);
  });
});

describe('many lights', () => {
  const aLamp = fc.record({
    x: fc.integer({ min: -30, max: 94 }),
    y: fc.integer({ min: -30, max: 94 }),
    range: fc.integer({ min: 3, max: 150 }),
  });

  test('each add what they would alone, under any camera', () => {
    const aCamera = fc.record({
      zoom: fc.constantFrom(0.5, 1, 3),
      rotation: fc.constantFrom(0, 1),
      rotationX: fc.constantFrom(0, 0.8),
      perspective: fc.constantFrom(undefined, 120),
    });
    fc.assert(
      fc.property(fc.array(aLamp, { minLength: 1, maxLength: 80, size: 'max' }), aCamera, (lamps, camera) => {
        let node;
        const { at } = bothPixels(
          <Camera {...camera}>
            {dark}
            <Sprite lit x={0} y={0} width={400} ref={(given) => void (node = given ?? node)} />
            {lamps.map((lamp, i) => (
              <Light key={i} kind="point" intensity={0.1} {...lamp} />
            ))}
          </Camera>,
          SIZE,
        );
        for (const i of range(256)) {
          const [x, y] = [(i % 16) * 4, (i >> 4) * 4];
          const point = node.toLocal(x + 0.5, y + 0.5);
          const light = lamps.reduce(
            (sum, lamp) => sum + 0.1 * pooled(Math.hypot(lamp.x - point.x, lamp.y - point.y), lamp.range),
            0,
          );
          if (Math.max(Math.abs(point.x), Math.abs(point.y)) > 190) continue;
          expect(Math.abs(at(x, y)[0] - shown(light))).toBeLessThan(2);
        }
      }),
      { seed: 5, numRuns: 12 },
    );
  });

  const grid = (count, left = 0) =>
    range(count).map((i) => (
      <Light
        key={left + i}
        kind="point"
        x={left + (i % 32) * 2 + 0.5}
        y={((i >> 5) % 32) * 2 + 0.5}
        range={1}
        intensity={0.5}
      />
    ));

  test('1,024 count, beside any number that are out of view, and one more is a warning', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { at } = bothPixels(
      <>
        {dark}
        {floor}
        {grid(2000, 5000)}
        {grid(1024)}
      </>,
      SIZE,
    );
    expect(range(1024).filter((i) => at((i % 32) * 2, (i >> 5) * 2)[0] !== 188)).toEqual([]);
    expect(warn).not.toHaveBeenCalled();
    const root = freshRoot(SIZE);
    root.render(
      <>
        {dark}
        {floor}
        {grid(1025)}
      </>,
    );
    expect(pixelsOf(root).at(0, 0)[0]).toBe(188);
    expect(warn.mock.calls[0][0]).toContain('first 1024');
    warn.mockRestore();
  });

  test('a pixel is given only those that are near it, and still ones are not uploaded again', () => {
    const root = freshRoot(SIZE);
    const scene = (x) => (
      <>
        {dark}
        {floor}
        {grid(1024)}
        <Sprite x={x} width={2} />
      </>
    );
    root.render(scene(0));
    root.advance(0);
    const { builder } = stages.get(root);
    const [{ tiles }] = builder.extensions.steps.find(({ worlds }) => worlds).worlds.values();
    const lengths = range(tiles.columns * tiles.rows).map((tile) => tiles.starts[tile + 1] - tiles.starts[tile]);
    // A tile of 8 x 8 has 16 lamps in it, and some at its edges.
    expect([tiles.everywhere, Math.max(...lengths)]).toEqual([0, 25]);
    const { bytesUploaded } = builder.counters;
    root.render(scene(5));
    root.advance(0);
    expect(builder.counters.bytesUploaded - bytesUploaded).toBeLessThan(1000);
  });

  test('a still effect follows a lamp outside it', () => {
    const scene = (x) => (
      <>
        {dark}
        <Effect blur={1}>{floor}</Effect>
        <Light kind="point" x={x} y={32} range={30} />
      </>
    );
    const root = freshRoot(SIZE);
    for (const x of [10, 10, 10, 40]) {
      root.render(scene(x));
      root.advance(0);
    }
    expect(difference(pixelsOf(root), renderPixels(scene(40), SIZE))).toBe(0);
  });
});
