// Culling may change what a frame costs, and nothing else. Each scene that has been edited is held to a fresh mount of it
// in which every node counts as being in view.
import fc from 'fast-check';
import { Camera, Group, Layer, Path, Sprite, View } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { renderScene } from 'multiplane/testing';
import { createRef } from 'react';
import { beforeAll, expect, test } from 'vitest';
import { quietErrors } from '../support/boundary.jsx';
import { stagedRoot } from '../support/stage.js';
import { aBoard, aCamera, aGlide, anEdit, aWorld, createWorld, PRIORITIES, SIZE } from '../support/worlds.jsx';

const RUNS = Number(process.env.RUNS ?? 25);
const POINTS = [
  [3, 3],
  [20, 30],
  [32, 24],
  [45, 12],
  [60, 44],
  [-40, 100],
];
const aSurface = fc.record({
  priorities: fc.constantFrom(PRIORITIES, ['floor', 'actors', 'hud']),
  pixelArt: fc.constantFrom(false, false, true),
  antialias: fc.boolean(),
});

beforeAll(async () => {
  const root = renderScene(<Flex />);
  await root.ready();
  root.unmount();
});

function withNoCulling(element, options) {
  const root = stagedRoot(null, options);
  root.stage.scene.culls = false;
  root.render(element);
  return root;
}

/**
 * Where two pictures first differ, if they do. A capture may round differently: what else is drawn decides where it is
 * packed, and whether a wall may hide it.
 */
function differenceOf(a, b, world) {
  const tolerance = world?.hasCaptures ? 2 : 0;
  const at = a.data.findIndex((value, i) => Math.abs(value - b.data[i]) > tolerance) >> 2;
  const pixelOf = ({ data }) => data.slice(at * 4, at * 4 + 4);
  return at < 0 ? undefined : `(${at % a.width}, ${Math.floor(at / a.width)}): ${pixelOf(a)} and ${pixelOf(b)}`;
}

const hitsOf = (root, points) => points.map(([x, y]) => root.hitTest(x, y).map(({ name }) => name));

/** The names of the items that the canvas draws, in order. */
function orderOf({ stage }) {
  const within = (items) => items.flatMap((item) => (item.items ? within(item.items) : item.node.name));
  return [...new Set(within(stage.builder.canvas.sorted().priorities.flat()))];
}

/** Runs `check` with the edited root and a way to mount afresh, at the start and after each few edits. */
function forEditedWorlds(seed, sceneOf, check, { worlds = aWorld, cameras = aCamera, changes = anEdit } = {}) {
  quietErrors('warn');
  const steps = fc.array(fc.array(changes, { minLength: 1, maxLength: 3 }), { minLength: 3, maxLength: 6 });
  fc.assert(
    fc.property(worlds, cameras, aSurface, steps, (nodes, camera, surface, edits) => {
      const options = { ...SIZE, ...surface, background: '#123' };
      const world = createWorld(nodes, camera);
      const ref = createRef();
      const live = stagedRoot(sceneOf(world, ref), options);
      const mounted = [live];
      const fresh = (element) => mounted[mounted.push(withNoCulling(element, options)) - 1];
      try {
        for (const step of [[], ...edits]) {
          for (const edit of step.flatMap((each) => Array(each.glide ? 4 : 1).fill(each))) {
            world.edit(edit);
            live.render(sceneOf(world, ref));
            for (let i = 0; i < (edit.rest ? 40 : Number(!edit.remove)); i++) live.advance(0);
          }
          check(live, fresh, world, ref);
        }
      } finally {
        for (const root of mounted) root.unmount();
      }
    }),
    { seed, numRuns: RUNS, endOnFailure: true },
  );
}

const seen = (world) => <Camera {...world.camera}>{world.elements()}</Camera>;

test('the picture, the order and the hits of the canvas', () => {
  let [drawn, mounted] = [0, 0];
  forEditedWorlds(1, seen, (live, fresh, world) => {
    const expected = fresh(seen(world));
    expect(differenceOf(live.readPixels(), expected.readPixels(), world)).toBeUndefined();
    expect(hitsOf(live, POINTS)).toEqual(hitsOf(expected, POINTS));
    const [order, all] = [orderOf(live), orderOf(expected)];
    expect(order).toEqual(all.filter((name) => order.includes(name)));
    expect(live.drawList()).toEqual(expected.drawList());
    [drawn, mounted] = [drawn + order.length, mounted + all.length];
  });
  expect(drawn).toBeLessThan((mounted * 2) / 3);
}, 600_000);

test('the picture and the order of a board, through smooth pans and zooms', () => {
  let carried = 0;
  const cameras = fc.record({ x: fc.constant(0), y: fc.constant(0), zoom: fc.constantFrom(0.5, 1, 1.1) });
  const check = (live, fresh, world) => {
    const expected = fresh(seen(world));
    expect(differenceOf(live.readPixels(), expected.readPixels(), world)).toBeUndefined();
    const [order, all] = [orderOf(live), orderOf(expected)];
    expect(order).toEqual(all.filter((name) => order.includes(name)));
    carried = Math.max(carried, live.stage.builder.counters.transformsCarried);
  };
  forEditedWorlds(4, seen, check, { worlds: aBoard, cameras, changes: fc.oneof(aGlide, aGlide, aGlide, anEdit) });
  expect(carried).toBeGreaterThan(200);
}, 600_000);

test.each([
  ['fades', { opacity: 0.5 }],
  ['passes a sprite that it is sorted against', { y: 40 }],
  ['turns', { rotation: 0.3 }],
  ['goes behind a sprite', { scaleZ: -1 }],
])('what a group carries follows when that %s', (_, change) => {
  const sceneWith = (props) => (
    <Layer priority={change.scaleZ ? 'floor' : 'actors'}>
      <Sprite x={32} y={30} z={0} width={100} color="red" />
      <Group {...props}>
        {Array.from({ length: 70 }, (__, i) => (
          <Path key={i} x={(i % 10) * 6} y={Math.floor(i / 10) * 2} z={5} d="M0 0h5v5z" fill="lime" />
        ))}
      </Group>
    </Layer>
  );
  const options = { ...SIZE, priorities: PRIORITIES };
  const live = stagedRoot(null, options);
  for (const props of [{ x: 4 }, { x: 3 }, { x: 2 }, { x: 1 }, change]) {
    live.render(sceneWith(props));
    live.advance(0);
  }
  const expected = withNoCulling(sceneWith(change), options);
  expect(live.stage.builder.counters.transformsCarried).toBeGreaterThan(0);
  expect(differenceOf(live.readPixels(), expected.readPixels())).toBeUndefined();
});

test('those of a View, which are those of a canvas of its size', () => {
  const scene = (world, ref) => (
    <>
      <Group ref={ref} visible={false} x={9} scale={2} opacity={0.5}>
        {world.elements()}
      </Group>
      <View of={ref} camera={world.camera} {...SIZE} anchor={0} background="#123" />
    </>
  );
  forEditedWorlds(2, scene, (live, fresh, world) => {
    const expected = fresh(seen(world));
    const inside = POINTS.slice(0, -1);
    expect(differenceOf(live.readPixels(), expected.readPixels(), world)).toBeUndefined();
    expect(hitsOf(live, inside).map((names) => names.slice(0, -1))).toEqual(hitsOf(expected, inside));
  });
}, 600_000);

test('an export of another rectangle, which leaves the canvas as it was', () => {
  const bounds = { x: -50, y: 20, width: 80, height: 60 };
  forEditedWorlds(3, seen, (live, fresh, world) => {
    const before = live.readPixels();
    expect(differenceOf(live.readPixels({ bounds }), fresh(seen(world)).readPixels({ bounds }), world)).toBeUndefined();
    expect(differenceOf(live.readPixels(), before)).toBeUndefined();
  });
}, 600_000);
