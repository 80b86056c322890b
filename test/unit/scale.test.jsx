// What a frame costs follows what is in view. Each case is run among 1,000 and among 100,000 nodes, with the same in view.
import {
  Camera,
  Circle,
  Group,
  Light,
  Mask,
  Path,
  Rect,
  RenderTexture,
  Sprite,
  Text,
  Translucent,
  useRenderTexture,
  View,
} from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { createRef, useImperativeHandle, useState } from 'react';
import { describe, expect, test } from 'vitest';
import { stagedRoot } from '../support/stage.js';

const SIZE = { width: 320, height: 200 };
const range = (count) => [...Array(count).keys()];

/** A square of cells around the origin. A smaller one is the middle of a larger one. */
function cellsOf(count) {
  const side = Math.round(Math.sqrt(count) / 2) * 2;
  return range(side * side).map((i) => ({
    x: ((i % side) - side / 2) * 100,
    y: (Math.floor(i / side) - side / 2) * 70,
  }));
}

/** Five nodes. */
const Note = (props) => (
  <Group onClick={() => {}} {...props}>
    <Rect width={80} height={50} cornerRadius={6} shadow={{ y: 2, blur: 3 }} />
    <Text text="Note" fontSize={12} />
    <Circle x={30} radius={4} />
    <Path d="M-30 20C-10 0 10 30 30 10" stroke="red" />
  </Group>
);

function More({ ref }) {
  const [more, setMore] = useState(null);
  useImperativeHandle(ref, () => setMore);
  return more;
}

/** What a builder's counters go up by in each call of `step`, in all. */
function costOf(root, steps, step) {
  const { counters } = root.stage.builder;
  const before = { ...counters };
  for (let i = 0; i < steps; i++) {
    step(i);
    root.advance(1 / 60);
  }
  return Object.fromEntries(Object.entries(before).map(([name, count]) => [name, counters[name] - count]));
}

/** Where records lie in their tables decides how many blocks an upload takes, so bytes may differ a little. */
function expectSameCost([{ bytesUploaded: few, ...small }, { bytesUploaded: many, ...large }]) {
  expect(large).toEqual(small);
  expect(many).toBeLessThanOrEqual(few * 1.5);
}

const WRAPPERS = {
  bare: (world) => world,
  'in a translucent': (world) => <Translucent opacity={0.7}>{world}</Translucent>,
  'in a mask': (world) => <Mask shape={<Circle x={160} y={100} radius={150} />}>{world}</Mask>,
};

describe.each(Object.keys(WRAPPERS))('a board %s', (wrapper) => {
  test('costs the same at any size for a pan, a zoom, a drag, a mount and a hover', () => {
    const costs = [1000, 100_000].map((nodes) => {
      const [camera, held, more] = [createRef(), createRef(), createRef()];
      const world = (
        <Camera ref={camera} x={0} y={0}>
          {cellsOf(nodes / 5).map((cell, i) => (
            <Note key={i} ref={cell.x === 0 && cell.y === 0 ? held : undefined} {...cell} />
          ))}
          <More ref={more} />
        </Camera>
      );
      const root = stagedRoot(WRAPPERS[wrapper](world), SIZE);
      root.advance(0);
      const cost = {
        pan: costOf(root, 30, (i) => Object.assign(camera.current, { x: i * 8, y: i * -3 })),
        zoom: costOf(root, 20, (i) => Object.assign(camera.current, { x: 0, y: 0, zoom: 3 - i * 0.11 })),
        drag: costOf(root, 10, (i) => (held.current.x = 9 + i * 9)),
        mount: costOf(root, 3, (i) => more.current(range(i + 1).map((key) => <Note key={key} x={key * 30} />))),
        hover: costOf(root, 10, (i) => root.pointerMove(20 + i * 29, 100)),
        hitTest: costOf(root, 3, (i) => root.hitTest(i * 150, 100)),
        still: costOf(root, 1, () => (root.pointerCancel(0, 0), Object.assign(camera.current, { x: 0, y: 0 }))),
      };
      root.unmount();
      return cost;
    });
    for (const action in costs[0]) expectSameCost(costs.map((cost) => cost[action]));
    expect(costs[1].pan.nodesVisited).toBeGreaterThan(0);
    expect(costs[1].drag).toMatchObject({ transformsComputed: 10 * 3, quadsWritten: 0, sorts: 0 });
    expect(costs[1].still).toMatchObject({ transformsComputed: 0, nodesVisited: 0, quadsWritten: 0 });
  }, 60_000);
});

test.each([
  ['camera', Camera, (i) => ({ x: i / 4, y: 0, zoom: 1.03 + i / 1000 })],
  ['group', Group, (i) => ({ x: 160 - i / 4, y: 100, scale: 1.03 + i / 1000 })],
])('a small pan and zoom by a %s computes none of the notes in view, and asks none for quads', (_, Parent, propsAt) => {
  const parent = createRef();
  const root = stagedRoot(
    <Parent ref={parent} {...propsAt(0)}>
      {cellsOf(200).map((cell, i) => (
        <Note key={i} {...cell} />
      ))}
    </Parent>,
    SIZE,
  );
  const step = (i) => Object.assign(parent.current, propsAt(i));
  costOf(root, 4, step);
  expect(costOf(root, 4, (i) => step(4 + i))).toMatchObject({ transformsComputed: 4, quadsWritten: 0, sorts: 0 });
});

test('a walker among things that are sorted by y costs the same at any size', () => {
  const costs = [1000, 100_000].map((count) => {
    const [camera, walker] = [createRef(), createRef()];
    const root = stagedRoot(
      <Camera ref={camera} x={0} y={0}>
        <Group sort="y">
          {cellsOf(count).map((cell, i) => (
            <Sprite key={i} {...cell} />
          ))}
          <Sprite ref={walker} name="walker" />
        </Group>
      </Camera>,
      SIZE,
    );
    root.advance(0);
    return costOf(root, 40, (i) =>
      [walker, camera].forEach(({ current }) => Object.assign(current, { x: 7 + i * 7, y: 5 + i * 5 })),
    );
  });
  expectSameCost(costs);
  expect(costs[1].sorts).toBe(40);
}, 60_000);

test('so does a masked world that is sorted by y and has depth, while nothing must be sorted against the mask', () => {
  const priorities = ['floor', { name: 'actors', sort: 'y' }, 'hud'];
  const costs = [1000, 20_000].map((count) => {
    const [camera, more] = [createRef(), createRef()];
    const root = stagedRoot(
      <>
        <Mask shape={<Circle x={160} y={100} radius={150} />}>
          <Camera ref={camera} x={0} y={0}>
            {cellsOf(count).map((cell, i) => (
              <Sprite key={i} {...cell} z={cell.x % 200 ? 0 : 5} priority={cell.y % 140 ? 'floor' : 'actors'} />
            ))}
          </Camera>
        </Mask>
        <Sprite priority="hud" />
        <More ref={more} />
      </>,
      { ...SIZE, priorities },
    );
    for (const rival of [<Sprite priority="actors" />, null]) {
      more.current(rival);
      root.advance(0);
    }
    return costOf(root, 20, (i) => ((camera.current.x = i * 9), root.hitTest(160, 100)));
  });
  expectSameCost(costs);
}, 60_000);

test('so does a pan over a level with lamps, and one in a View', () => {
  const costs = [1000, 20_000].map((count) => {
    const [camera, view, world] = [createRef(), createRef(), createRef()];
    const root = stagedRoot(
      <>
        <Camera ref={camera} x={0} y={0}>
          <Group ref={world}>
            {cellsOf(count).map((cell, i) => (
              <Sprite key={i} lit {...cell}>
                <Light kind="point" range={40} z={10} />
              </Sprite>
            ))}
          </Group>
        </Camera>
        <View ref={view} of={world} camera={{ x: 0, y: 0 }} width={100} height={100} />
      </>,
      SIZE,
    );
    root.advance(0);
    return costOf(root, 20, (i) => {
      camera.current.x = i * 9;
      view.current.camera = { x: 0, y: i * -9 };
    });
  });
  expectSameCost(costs);
}, 60_000);

test('a pan over a text with thousands of links costs no more for those out of view', () => {
  const costs = [1000, 5000].map((count) => {
    const camera = createRef();
    const root = stagedRoot(
      <Camera ref={camera} x={100} y={100}>
        <Text anchor={0} width={200}>
          {range(count).map((i) => (
            <Text key={i} onClick={() => {}} text="link " />
          ))}
        </Text>
      </Camera>,
      SIZE,
    );
    root.advance(0);
    const { nodesVisited, transformsComputed } = costOf(root, 10, (i) => (camera.current.y = 100 + i * 9));
    return { nodesVisited, transformsComputed };
  });
  expect(costs[1]).toEqual(costs[0]);
}, 60_000);

test('a scroll visits only the rows in view', async () => {
  const costs = [];
  for (const count of [1000, 20_000]) {
    const scroll = createRef();
    const root = stagedRoot(
      <Scroll ref={scroll} width={200} height={100} flexDirection="column">
        {range(count).map((i) => (
          <Flex key={i} height={20} fill="navy">
            <Text text="Row" />
          </Flex>
        ))}
      </Scroll>,
      SIZE,
    );
    await root.ready();
    costs.push(costOf(root, 20, (i) => (scroll.current.scrollY = i * 37)));
  }
  expectSameCost(costs);
}, 60_000);

test('what moves far from the view is not made, and shows as soon as it comes into it', () => {
  const note = createRef();
  const root = stagedRoot(<Note ref={note} x={5000} y={100} />, SIZE);
  root.advance(0);
  expect(costOf(root, 10, (i) => (note.current.x = 5000 - i * 100))).toMatchObject({
    quadsWritten: 0,
    transformsComputed: 0,
  });
  note.current.x = 160;
  expect(root.pixel(160, 80)).toEqual([255, 255, 255, 255]);
});

test('stats and the draw list still cover what is off the canvas', () => {
  const scene = (count) => range(count).map((i) => <Note key={i} x={i * 500} />);
  const root = stagedRoot(scene(100), SIZE);
  expect([root.stats().items, root.drawList().length]).toEqual([400, 400]);
  root.render(scene(60));
  expect([root.stats().items, root.drawList().at(-4).bounds.x]).toEqual([240, 59 * 500 - 40]);
  expect(root.hitTest(59 * 500 + 35, 20)).toHaveLength(1);
});

test('many small render textures take memory in step with their pixels, and nothing in a frame that changes none', () => {
  function Icon({ x }) {
    const texture = useRenderTexture(16, 16);
    return (
      <>
        <RenderTexture texture={texture}>
          <Sprite width={8} />
        </RenderTexture>
        <Sprite src={texture} x={x} />
      </>
    );
  }
  const root = stagedRoot(
    range(1500).map((i) => <Icon key={i} x={i % 320} />),
    { ...SIZE, antialias: false },
  );
  // A page and a target of 1 kB each, and the least tables.
  expect(root.stats().gpuBytes).toBeLessThan(1500 * 4096);
  expect(costOf(root, 2, () => {})).toMatchObject({ nodesVisited: 0, sorts: 0, bytesUploaded: 0 });
}, 60_000);

test('a large view that leaves the canvas and comes back keeps one picture', () => {
  const [world, camera] = [createRef(), createRef()];
  const root = stagedRoot(
    <>
      <Group ref={world} visible={false}>
        <Circle radius={9} />
      </Group>
      <Camera ref={camera} y={0}>
        <View of={world} width={1500} height={40} />
      </Camera>
    </>,
    { width: 64, height: 48 },
  );
  costOf(root, 21, (frame) => (camera.current.x = frame % 2 ? 790 : 0));
  expect(root.stats().textures).toBe(1);
});

test('an app of sprites alone, which has no index of children, still realises only what is near the view', () => {
  const { stage, render, advance } = stagedRoot(null);
  stage.builder.tree.ChildIndex = undefined;
  render(Array.from({ length: 6000 }, (_, i) => <Sprite key={i} x={i < 600 ? 50 : 9000} y={50} />));
  advance(0);
  expect(stage.builder.counters.quadsWritten).toBe(600);
});
