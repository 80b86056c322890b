// Each way of skipping work must give the picture that a scene mounted afresh gives, and must really be taken.
import fc from 'fast-check';
import { box, Camera, createTexture, Effect, greyscale, Group, Model, sphere, Sprite, Translucent } from 'multiplane';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { stages } from '../../src/react/roots.js';
import {
  difference,
  expectPixel,
  flatTexture,
  freshRoot,
  paintTexture,
  pixelsOf,
  renderPixels,
  sharedRoot,
} from '../support/pixels.js';
import { watchGl } from '../support/spies.js';
import { workOf } from '../support/work.js';

const SIZE = { width: 48, height: 48 };
const range = (count) => [...Array(count).keys()];
const colorOf = (i) => (i * 0x9e3779) & 0xffffff;
const bounds = (list) => list.map((item) => (item.children ? bounds(item.children) : item.bounds));

describe('sprites that come and go', () => {
  const small = flatTexture([255, 200, 40, 160]);
  const large = paintTexture(1100, 1, (x) => [x % 256, 90, 200, 200]);
  const KINDS = [
    { src: small },
    { src: small, opacity: 0.5 },
    { color: '#0f08' },
    { src: large },
    { src: small, blend: 'add' },
    { src: small, alpha: false },
    { src: small, tile: true },
    { src: small, z: 3 },
    { src: small, priority: 'enemy' },
    { src: small, visible: false },
  ];
  const PARENTS = [
    { Parent: Group },
    { Parent: Group, x: 3, opacity: 0.6 },
    { Parent: Group, sort: 'y' },
    { Parent: Group, sort: 'tree' },
    { Parent: Group, visible: false },
    { Parent: Translucent, opacity: 0.5 },
  ];
  const kind = fc.oneof({ weight: 3, arbitrary: fc.nat(1) }, fc.nat(KINDS.length - 1));
  const edit = fc.record({ list: fc.nat(1), at: fc.nat(20), remove: fc.nat(2), add: fc.array(kind, { maxLength: 2 }) });

  test('keep the pixels, the hits, the count and the draw list of a new scene', () => {
    const live = freshRoot(SIZE);
    const { counters } = stages.get(live).builder;
    let spliced = 0;
    let id = 0;
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...PARENTS), { minLength: 2, maxLength: 2 }),
        fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 6, maxLength: 6 }),
        (parents, batches) => {
          const make = (index) => ({ id: id++, ...KINDS[index] });
          const lists = parents.map(() => range(6).map(() => make(0)));
          const scene = () =>
            parents.map(({ Parent, ...props }, i) => (
              <Parent key={i} {...props}>
                {lists[i].map(({ id: key, ...rest }) => (
                  <Sprite
                    key={key}
                    {...{ x: 14 + ((key * 7) % 20), y: 14 + ((key * 11) % 19), rotation: key, width: 24, height: 20 }}
                    {...rest}
                  />
                ))}
              </Parent>
            ));
          const hits = (root) => root.hitTest(24, 24).map(({ rotation }) => rotation);
          live.render(null);
          live.render(scene());
          for (const [turn, batch] of batches.entries()) {
            live.advance(0);
            const { splices, sorts } = counters;
            for (const { list: i, at, remove, add } of batch) {
              lists[i].splice(at % (lists[i].length + 1), remove, ...add.map(make));
              live.render(scene());
            }
            const pixels = pixelsOf(live);
            if (counters.splices > splices && counters.sorts === sorts) spliced++;
            const fresh = sharedRoot(SIZE);
            fresh.render(scene());
            expect(difference(pixels, pixelsOf(fresh))).toBe(0);
            expect(live.stats().items).toBe(fresh.stats().items);
            // These two complete the order, so most turns must go without them.
            const probe = (root) => [turn === 2 && hits(root), turn === 5 && bounds(root.drawList())];
            expect(probe(live)).toEqual(probe(fresh));
          }
        },
      ),
      { seed: 6, numRuns: 120, endOnFailure: true },
    );
    expect(spliced).toBeGreaterThan(60);
  });
});

describe('sprites that look alike and follow each other', () => {
  const row = (y, props) => range(3).map((i) => <Sprite key={i} x={4 + i * 2} y={y} width={8} {...props} />);

  test('are each counted and hit in order', () => {
    const root = freshRoot();
    root.render(<Group z={2}>{row(4)}</Group>);
    root.advance(0);
    expect([root.stats().items, root.hitTest(6, 4).map(({ x }) => x)]).toEqual([3, [8, 6, 4]]);
  });

  test('are not drawn when their parent is past the limit of z', () => {
    const { at } = renderPixels([
      <Group key="in">{row(4)}</Group>,
      <Group key="out" z={1e9}>
        {row(12)}
      </Group>,
    ]);
    expectPixel(at(6, 4), [255, 255, 255]);
    expectPixel(at(6, 12), [0, 0, 0]);
  });
});

test('a few sprites that keep moving among many upload little, and keep their place in the order', () => {
  const sprites = range(20_000).map((i) => ({ x: (i * 7) % 48, y: (i * 13) % 47, color: colorOf(i), opacity: 0.1 }));
  const movers = range(20).map((i) => i * 1000);
  for (const i of movers) Object.assign(sprites[i], { width: 12, opacity: 1 });
  const nodes = [];
  const scene = (keep) => sprites.map((props, i) => <Sprite key={i} width={1} ref={keep?.(i)} {...props} />);
  const root = freshRoot(SIZE);
  root.render(scene((i) => (node) => void (nodes[i] = node)));
  root.advance(0);
  for (const i of movers) nodes[i].x = sprites[i].x += 1;
  // A block of 16 poses for each.
  expect(workOf(root, stages.get(root))).toMatchObject({ bytesUploaded: 20 * 16 * 16, quadsWritten: 0, sorts: 0 });
  expect(difference(pixelsOf(root), renderPixels(scene(), SIZE))).toBe(0);
});

describe('parents that move', () => {
  const PARENTS = [
    { Parent: Group },
    { Parent: Group, rotation: 0.5, scale: 0.8, z: 2 },
    { Parent: Group, sort: 'y' },
    { Parent: Group, rotationX: 0.6 },
    { Parent: Translucent, opacity: 0.5 },
    { Parent: Camera, zoom: 1.2 },
    { Parent: Camera, perspective: 100, rotationX: 0.4 },
  ];
  const DEPTH = 3;
  const step = fc.integer({ min: -8, max: 8 });
  const change = fc.oneof(
    { weight: 4, arbitrary: fc.record({ x: step, y: step }) },
    fc.record({ rotation: step }),
    fc.record({ y: step, z: step }),
    fc.record({ x: step, opacity: fc.constantFrom(0.3, 1) }),
  );

  function Nest({ levels, nodes = [], depth = 0 }) {
    if (depth === DEPTH) return <Sprite x={3} y={2} width={14} color="white" />;
    const { Parent, ...props } = levels[depth];
    return (
      <Parent ref={(node) => void (nodes[depth] = node)} {...props}>
        <Nest levels={levels} nodes={nodes} depth={depth + 1} />
        <Sprite width={20} height={12} color={colorOf(depth + 1)} />
      </Parent>
    );
  }
  const nest = (levels, nodes) => (
    <Group x={16} y={16}>
      <Nest levels={levels} nodes={nodes} />
    </Group>
  );

  test('keep the pixels and the bounds of a new scene', () => {
    const live = freshRoot(SIZE);
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...PARENTS), { minLength: DEPTH, maxLength: DEPTH }),
        fc.array(fc.array(fc.tuple(fc.nat(DEPTH - 1), change), { maxLength: 2 }), { minLength: 4, maxLength: 4 }),
        (parents, frames) => {
          const levels = parents.map((props) => ({ ...props }));
          const nodes = [];
          live.render(null);
          live.render(nest(parents, nodes));
          live.advance(0);
          for (const changes of frames) {
            for (const [depth, props] of changes) for (const each of [nodes, levels]) Object.assign(each[depth], props);
            const fresh = sharedRoot(SIZE);
            fresh.render(null);
            fresh.render(nest(levels));
            expect(difference(pixelsOf(live), pixelsOf(fresh))).toBe(0);
            expect(bounds(live.drawList())).toEqual(bounds(fresh.drawList()));
          }
        },
      ),
      { seed: 7, numRuns: 100, endOnFailure: true },
    );
  });

  test.each([
    ['a group', PARENTS[0]],
    ['a camera', { Parent: Camera, zoom: 1.2, perspective: 100 }],
  ])('cost one transform each under %s, and no quad', (_, top) => {
    const root = freshRoot(SIZE);
    const nodes = [];
    root.render(nest([top, PARENTS[1], PARENTS[4]], nodes));
    root.advance(0);
    Object.assign(nodes[0], { x: 2, y: 3, rotation: 1 });
    expect(workOf(root, stages.get(root))).toMatchObject({ transformsComputed: DEPTH, quadsWritten: 0 });
  });
});

test.each([{}, { pixelRatio: 1.5, antialias: true }])(
  'translucents that move and fade keep the pixels of a new scene, with no sort, with %j',
  (more) => {
    const options = { ...SIZE, ...more };
    const scene = (t) => (
      <Group opacity={0.9 - t / 20}>
        {range(5).map((i) => (
          <Translucent key={i} x={i * 9 + t * 1.3} y={40 - i * 7 - t} rotation={i * t * 0.1} opacity={0.6}>
            <Sprite width={i === 2 ? 400 : 9} height={6} color={colorOf(i + 1)} />
            {i !== 3 && <Sprite x={t} rotation={t} width={4} height={14} color={colorOf(i + 9)} />}
          </Translucent>
        ))}
      </Group>
    );
    const root = freshRoot(options);
    root.render(scene(0));
    root.advance(0);
    const { counters } = stages.get(root).builder;
    const { sorts } = counters;
    for (let t = 1; t < 8; t++) {
      root.render(scene(t));
      expect(difference(pixelsOf(root), renderPixels(scene(t), options))).toBe(0);
    }
    expect(counters.sorts).toBe(sorts);
  },
);

describe('a world much larger than the canvas', () => {
  const WORLD = 5000;
  function openWorld(Around = Group, around = {}) {
    const tiles = range(WORLD).map((i) => ({
      x: (i % 71) * 8,
      y: Math.floor(i / 71) * 8,
      rotation: i,
      width: i % 500 === 0 ? 90 : 7,
      height: 5,
      anchor: i % 3 ? 0.5 : -1,
      color: colorOf(i),
    }));
    const view = { x: 280, y: 280, zoom: 1, rotation: 0 };
    const camera = createRef();
    const nodes = [];
    const root = freshRoot(SIZE);
    root.render(
      <Around {...around}>
        <Camera ref={camera} {...view}>
          {tiles.map((props, i) => (
            <Sprite key={i} ref={(node) => void (nodes[i] = node)} {...props} />
          ))}
        </Camera>
      </Around>,
    );
    const draws = watchGl('drawElements');
    return {
      look: (changes) => Object.assign(camera.current, Object.assign(view, changes)),
      change: (i, changes) => Object.assign(nodes[i], Object.assign(tiles[i], changes)),
      /** Runs frames, checks the last, and gives the most quads that one of its draws had. */
      settle(frames) {
        for (let i = 1; i < frames; i++) root.advance(0);
        draws.mockClear();
        const pixels = pixelsOf(root);
        const quads = Math.max(...draws.mock.calls.map(([, count]) => count / 6));
        const seen = tiles.filter((_, i) => {
          const { x, y, width, height } = nodes[i].getBounds();
          return x < 50 && y < 50 && x + width > -2 && y + height > -2;
        });
        const wanted = (
          <Around {...around}>
            <Camera {...view}>
              {seen.map((props, i) => (
                <Sprite key={i} {...props} />
              ))}
            </Camera>
          </Around>
        );
        expect(difference(pixels, renderPixels(wanted, SIZE))).toBe(0);
        return quads;
      },
    };
  }

  test('sends few of its sprites to the GPU, and shows all that a camera comes to see', () => {
    const world = openWorld();
    expect(world.settle(4)).toBeLessThan(WORLD / 10);
    const steps = [
      ...range(12).map((i) => ({ x: 280 + i * 5, y: 280 - i * 3 })),
      { rotation: 0.8 },
      { zoom: 0.5 },
      { x: 20, y: 500 },
      { zoom: 3 },
      { zoom: 1, rotation: -2 },
    ];
    for (const step of steps) {
      world.look(step);
      world.settle(1);
      expect(world.settle(12)).toBeLessThan(WORLD / 4);
    }
  });

  test('is thinned again within 34 frames, however long all of it has been in view', () => {
    const world = openWorld();
    world.look({ zoom: 0.08 });
    expect(world.settle(130)).toBe(WORLD);
    world.look({ zoom: 1 });
    expect(world.settle(34)).toBeLessThan(WORLD / 10);
  });

  test.each([
    { x: 280, y: 280 },
    { width: 2000, height: 2000 },
    { anchor: 0.5, scale: 200 },
  ])('shows a far sprite that gets %j', (changes) => {
    const world = openWorld();
    expect(world.settle(4)).toBeLessThan(WORLD / 10);
    world.change(WORLD - 1, changes);
    expect(world.settle(1)).toBeLessThan(WORLD / 10);
  });

  test('is whole inside an effect, which may spread it, and is one quad there while it is still', () => {
    const world = openWorld(Effect, { colorMatrix: greyscale() });
    expect(world.settle(4)).toBe(1);
    world.look({ x: 282 });
    expect(world.settle(1)).toBe(WORLD);
  });
});

describe('a frame whose commands are as before', () => {
  const RED = [255, 0, 0];
  function openSquare(props) {
    const ref = createRef();
    const root = freshRoot();
    root.render(<Sprite ref={ref} x={4} y={4} width={8} color="red" {...props} />);
    root.advance(0);
    return { root, node: ref.current };
  }

  test('shows what has moved', () => {
    const { root, node } = openSquare();
    node.x = 12;
    root.advance(0);
    const { at } = pixelsOf(root);
    expect([at(4, 4), at(12, 4), root.stats().drawCalls]).toEqual([[0, 0, 0, 255], [...RED, 255], 1]);
  });

  test('follows a picture that changes while its sprite moves', () => {
    const data = new Uint8Array([255, 255, 255, 255]);
    const src = createTexture({ width: 1, height: 1, data });
    const { root, node } = openSquare({ src });
    for (const x of [5, 8, 12]) {
      node.x = x;
      if (x === 8) {
        data[3] = 128;
        src.update();
      }
      root.advance(0);
    }
    const { at } = pixelsOf(root);
    expectPixel(at(6, 4), [0, 0, 0]);
    expectPixel(at(14, 4), [128, 0, 0]);
  });

  test('follows the background, the size and a read', () => {
    const { root } = openSquare({ opacity: 0.5 });
    root.configure({ background: 'blue' });
    expectPixel(pixelsOf(root).at(12, 12), [0, 0, 255]);
    expectPixel(pixelsOf(root).at(4, 4), [128, 0, 128]);
    root.advance(0);
    root.configure({ pixelRatio: 2 });
    expectPixel(pixelsOf(root).at(15, 15), [128, 0, 128]);
  });

  test('still frees a target that is no longer needed', () => {
    const root = freshRoot();
    root.render(
      <Translucent opacity={0.5}>
        <Sprite x={4} y={4} width={8} />
        <Sprite x={6} y={6} width={8} />
      </Translucent>,
    );
    const { gpuBytes } = root.stats();
    root.render(<Sprite />);
    for (let i = 0; i < 200; i++) root.advance(0);
    expect(gpuBytes - root.stats().gpuBytes).toBe(128 * 128 * 4);
  });

  test('follows an atlas page that grows, and one that shrinks', () => {
    const { root, node } = openSquare({ src: flatTexture([255, 255, 255, 255]) });
    const tall = paintTexture(4, 200, () => [255, 255, 255, 255]);
    const { src } = node;
    const { gpuBytes } = root.stats();
    node.src = tall;
    expectPixel(pixelsOf(root).at(4, 4), RED);
    const grown = root.stats().gpuBytes;
    node.src = src;
    for (let i = 0; i < 1000 && root.stats().gpuBytes === grown; i++) root.advance(0);
    expect([grown > gpuBytes, root.stats().gpuBytes < grown]).toEqual([true, true]);
    expectPixel(pixelsOf(root).at(4, 4), RED);
  });
});

test.each([12, 600])('translucents %i wide that hang off the canvas keep out of each other', (width) => {
  const faded = (x, anchor, color) => (
    <Translucent x={x} y={8} opacity={0.5}>
      <Sprite width={width} height={8} anchor={[anchor, 0.5]} color="white" />
      <Sprite width={width} height={8} anchor={[anchor, 0.5]} color={color} />
    </Translucent>
  );
  const root = freshRoot(SIZE);
  root.render(
    <>
      {faded(40, 0, 'red')}
      {faded(8, 1, 'blue')}
    </>,
  );
  const { at } = pixelsOf(root);
  for (let x = 0; x < SIZE.width; x++) expectPixel(at(x, 8), [x < 40 ? 0 : 128, 0, x < 8 ? 128 : 0]);
});

test('an effect that gains a blur after it was drawn spreads its contents', () => {
  const scene = (blur) => (
    <Effect blur={blur}>
      <Sprite x={8} y={8} width={4} />
    </Effect>
  );
  const root = freshRoot();
  root.render(scene(0));
  root.advance(0);
  root.render(scene(2));
  const pixels = pixelsOf(root);
  expect(pixels.at(4, 8)[0]).toBeGreaterThan(0);
  expect(difference(pixels, renderPixels(scene(2)))).toBe(0);
});

describe('copies of a model', () => {
  const SHAPES = [box(12), sphere(6)];
  const KINDS = [
    {},
    { rotationX: 0.5, rotationY: 0.3 },
    { scaleX: -1, rotationY: 0.4 },
    { scale: 1.5, z: 7, color: '#f80' },
    { opacity: 0.5, rotationX: 1 },
    { blend: 'add', color: '#0848' },
    { flash: 0.5, lit: false, skewX: 0.2 },
    { size: 20, rotationX: 0.2 },
    { geometry: SHAPES[1] },
    { visible: false },
  ];
  const PARENTS = [
    { Parent: Group },
    { Parent: Group, x: 40, scaleX: -1, opacity: 0.7 },
    { Parent: Group, rotationY: 0.3, rotation: 0.2 },
    { Parent: Camera, x: 20, y: 26, zoom: 1.3, perspective: 200 },
    { Parent: Translucent, opacity: 0.5 },
  ];
  const copy = fc.record({
    kind: fc.oneof(fc.constant(1), fc.nat(KINDS.length - 1)),
    x: fc.integer({ min: -12, max: 60 }),
    y: fc.nat(48),
    rotation: fc.nat(6),
  });

  // A model that has a child has a transform of its own, and no row in the table of rigid meshes.
  const scene = ({ Parent, ...props }, copies, hasChild) => (
    <Parent {...props}>
      {copies.map(({ kind, ...pose }, i) => (
        <Model key={i} geometry={SHAPES[0]} z={i / 8} {...pose} {...KINDS[kind]}>
          {hasChild(i) && <Group />}
        </Model>
      ))}
    </Parent>
  );

  test('that their poses place look like those that have transforms, through any edits', () => {
    const live = freshRoot(SIZE);
    const edit = fc.tuple(fc.nat(7), copy, fc.constantFrom('move', 'replace', 'adopt'));
    fc.assert(
      fc.property(
        fc.constantFrom(...PARENTS),
        fc.array(copy, { minLength: 8, maxLength: 8 }),
        fc.array(edit, { minLength: 4, maxLength: 4 }),
        (parent, first, edits) => {
          const copies = [...first];
          for (const [at, next, how] of edits) {
            copies[at] = how === 'replace' ? next : { ...next, kind: copies[at].kind };
            live.render(scene(parent, copies, (i) => how === 'adopt' && i === at));
            const fresh = renderPixels(
              scene(parent, copies, () => true),
              SIZE,
            );
            expect(difference(pixelsOf(live), fresh)).toBeLessThanOrEqual(1);
          }
        },
      ),
      { seed: 3, numRuns: 60, endOnFailure: true },
    );
  });

  test('move with no transform worked out, and no sort', () => {
    const root = freshRoot(SIZE);
    const at = (x) => range(50).map((i) => ({ kind: 1, x, y: i, rotation: x }));
    root.render(scene(PARENTS[0], at(10), () => false));
    root.advance(0);
    root.render(scene(PARENTS[0], at(30), () => false));
    expect(workOf(root, stages.get(root))).toMatchObject({ transformsComputed: 0, sorts: 0 });
    expect(root.stats().drawCalls).toBe(1);
  });
});
