// `color`, `flash`, `flashColor` and `lit` on a group.
import {
  box,
  Camera,
  Effect,
  greyscale,
  Group,
  Layer,
  Light,
  Mesh,
  Model,
  Particles,
  Rect,
  Sprite,
  Swarm,
  Text,
  Translucent,
} from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import { bothPixels } from '../support/filters.jsx';
import { difference, expectPixel, freshRoot, pixelsOf, renderPixels, sharedRoot, shownOn } from '../support/pixels.js';
import { workOf } from '../support/work.js';

const range = (count) => [...Array(count).keys()];
const middle = { x: 8, y: 8 };
const OWN = [200, 100, 40];
const color = 0xc86428;
const cube = box(12, 12, 12);
const one = { x: Float32Array.of(8), y: Float32Array.of(8) };

const KINDS = {
  Sprite: (props) => <Sprite {...middle} color={color} {...props} />,
  Rect: (props) => <Rect {...middle} width={12} height={12} cornerRadius={2} fill={color} {...props} />,
  Mesh: (props) => <Mesh positions={[0, 0, 40, 0, 0, 40]} color={color} {...props} />,
  Swarm: (props) => <Swarm columns={one} color={color} {...props} />,
  Model: (props) => <Model geometry={cube} {...middle} color={color} lit={false} {...props} />,
};

describe.each(Object.keys(KINDS))('a %s', (kind) => {
  const item = KINDS[kind];

  test.each([Group, Layer, Translucent])('is multiplied and then flashed by a %s', (Around) => {
    const { at } = bothPixels(
      <Around priority="enemy" color="#80ff80" flash={0.25} flashColor="blue">
        {item()}
      </Around>,
    );
    expectPixel(at(8, 8), [100.4 * 0.75, 75, 20.1 * 0.75 + 63.75]);
  });

  test('takes its own flash first, and then that of each group outward', () => {
    const { at } = bothPixels(
      <Group flash={0.5} flashColor="lime">
        <Group color="#ffff00">
          <Group>{item({ flash: 0.5, flashColor: 'white' })}</Group>
        </Group>
      </Group>,
    );
    expectPixel(at(8, 8), [227.5 / 2, 177.5 / 2 + 127.5, 0], 2);
  });

  test('follows a ref, there and back', () => {
    const ref = createRef();
    const root = sharedRoot();
    root.render(
      <Group ref={ref}>
        <Group>{item()}</Group>
      </Group>,
    );
    for (const [props, wanted] of [
      [{}, OWN],
      [{ flash: 1 }, [255, 255, 255]],
      [{ flash: 0, color: 'red' }, [200, 0, 0]],
      [{ color: 'rgb(255 255 255 / 0.5)' }, [100, 50, 20]],
      [{ color: undefined }, OWN],
    ]) {
      Object.assign(ref.current, props);
      expectPixel(pixelsOf(root).at(8, 8), wanted);
    }
  });

  test('is lit if its nearest group says so, unless it says otherwise', () => {
    const scene = (outer, inner, own) => (
      <>
        <Light kind="ambient" color="red" />
        <Group lit={outer}>
          <Group lit={inner}>{item({ lit: own })}</Group>
        </Group>
      </>
    );
    const root = sharedRoot();
    for (const [lits, isLit] of [
      [[true], true],
      [[true, false], false],
      [[false, true], true],
      [[true, true, false], false],
      [[false], false],
    ]) {
      root.render(scene(...lits));
      expectPixel(pixelsOf(root).at(8, 8), isLit ? [200, 0, 0] : OWN);
    }
  });
});

test('text, particles and what is in an effect take it too', () => {
  const ref = createRef();
  const root = sharedRoot({ width: 48, height: 16 });
  root.render(
    <Group color="lime">
      <Text {...middle} fontSize={60} anchor={0.5}>
        █
      </Text>
      <Particles ref={ref} x={24} y={8} speed={0} size={8} />
      <Effect colorMatrix={greyscale()}>
        <Sprite x={40} y={8} width={8} />
      </Effect>
    </Group>,
  );
  ref.current.emit(1);
  const { at } = pixelsOf(root);
  expectPixel(at(8, 8), [0, 255, 0]);
  expectPixel(at(24, 8), [0, 255, 0]);
  expectPixel(at(40, 8), [182, 182, 182]);
});

test('reaches many still groups under a camera that pans, and leaves no stale pixel', () => {
  const options = { width: 256, height: 128 };
  const scene = (x, all, first) => (
    <Camera x={x} y={64}>
      <Group color={all}>
        {range(100).map((i) => (
          <Group key={i} x={(i % 20) * 12} y={Math.floor(i / 20) * 20 + 9} flash={i === 30 ? first : 0}>
            <Sprite width={8} color="teal" />
            <Rect y={6} width={8} height={3} fill="gold" />
          </Group>
        ))}
      </Group>
    </Camera>
  );
  const canvas = document.createElement('canvas');
  const root = freshRoot(options, canvas);
  for (const step of [[128], [129], [130], [131, 'red'], [132, 'red'], [132, 'red', 0.5], [132, 'lime', 0.5], [133]]) {
    root.render(scene(...step));
    root.advance(0);
    expect(difference(shownOn(canvas), renderPixels(scene(...step), options))).toBe(0);
  }
});

test('costs no sort, and makes no quad again', () => {
  const ref = createRef();
  const root = sharedRoot();
  root.render(
    <Group ref={ref}>
      {range(50).map((i) => (
        <Text key={i}>abc</Text>
      ))}
    </Group>,
  );
  root.advance(0);
  ref.current.flash = 0.5;
  expect(workOf(root, stages.get(root))).toMatchObject({ sorts: 0, quadsWritten: 0 });
});
