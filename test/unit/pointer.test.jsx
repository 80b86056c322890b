import {
  box,
  Camera,
  Circle,
  createTexture,
  Group,
  Layer,
  Line,
  Model,
  Particles,
  Polygon,
  Rect,
  sphere,
  Sprite,
  Swarm,
  Text,
  Translucent,
} from 'multiplane';
import { useState } from 'react';
import { describe, expect, test, vi } from 'vitest';
import { headless, namesOf } from '../support/headless.js';

const HANDLERS =
  'Click DoubleClick PointerDown PointerUp PointerMove PointerOver PointerOut PointerEnter PointerLeave PointerCancel LostPointerCapture Wheel';

/** `on(name)` gives props that write each event to the log, which `take()` empties. */
function logger(handlers = HANDLERS) {
  const log = [];
  const note = ({ type, currentTarget }) => log.push(`${currentTarget.name}:${type.replace('pointer', '')}`);
  const on = (name) => ({ name, ...Object.fromEntries(handlers.split(' ').map((each) => [`on${each}`, note])) });
  return { on, take: () => log.splice(0).join(' ') };
}

const hits = (element, x, y) => namesOf(headless(element).hitTest(x, y));

describe('hitTest', () => {
  test('goes by draw order, and not by tree order', () => {
    const scene = (
      <>
        <Sprite name="bullet" priority="bullet" />
        <Sprite name="glow" blend="add" />
        <Sprite name="plain" />
        <Sprite name="hidden" visible={false} />
        <Group pointerEvents="none">
          <Sprite name="deaf" />
          <Sprite name="listening" pointerEvents="auto" />
        </Group>
      </>
    );
    expect(hits(scene, 5, 5)).toBe('bullet glow listening plain');
  });

  const columns = { x: Float32Array.of(-30, 10), y: Float32Array.of(0, 0) };
  test.each([
    ['a turned sprite', <Sprite rotation={Math.PI / 4} />, [21, 0], [14, 14]],
    ['a tilted sprite', <Sprite rotationY={Math.PI / 3} />, [7, 0], [9, 0]],
    ['a circle', <Circle radius={20} />, [19, 0], [15, 15]],
    ['a rounded rectangle', <Rect width={40} height={40} cornerRadius={15} />, [19, 0], [19, 19]],
    ['a concave polygon', <Polygon points={[-20, -20, 0, 10, 20, -20, 0, 30]} />, [0, 15], [0, 0]],
    ['a line', <Line points={[-20, -20, 20, 20]} strokeWidth={4} />, [10, 11], [10, 15]],
    ['a text', <Text fontSize={10}>ab</Text>, [0, 0], [0, 12]],
    ['a sphere', <Model geometry={sphere(20)} />, [17, 0], [17, 17]],
    ['a swarm', <Swarm columns={columns} width={10} />, [12, 0], [-10, 0]],
    ['particles', <Particles burst={1} speed={0} size={10} />, [4, 0], [7, 0]],
    ['a round hitArea', <Sprite hitArea={{ x: 20, radius: 5 }} />, [22, 0], [0, 0]],
    ['the hitArea of a group', <Group hitArea={{ width: 10, height: 10 }} />, [5, 5], [-5, 5]],
  ])('follows the shape of %s', (_, element, inside, outside) => {
    const scene = headless(
      <Group x={50} y={50}>
        {element}
      </Group>,
    );
    expect([inside, outside].map(([x, y]) => scene.hitTest(50 + x, 50 + y).length)).toEqual([1, 0]);
  });

  test('passes through clear texels with hitArea="alpha"', () => {
    const src = createTexture({ width: 2, height: 1, data: [9, 9, 9, 255, 9, 9, 9, 0] }, { filter: 'nearest' });
    const half = (props) => <Sprite name="half" src={src} anchor={0} width={20} {...props} />;
    expect([
      hits(half(), 15, 5),
      hits(half({ hitArea: 'alpha' }), 15, 5),
      hits(half({ hitArea: 'alpha' }), 5, 5),
    ]).toEqual(['half', '', 'half']);
  });

  test('leaves out what is behind a wall', () => {
    const scene = (
      <>
        <Sprite name="wall" alpha={false} z={50} width={10} />
        <Model name="crate" opacity={0.9} geometry={box(40, 40, 40)} />
        <Sprite name="label" z={-100} />
      </>
    );
    expect([hits(scene, 2, 2), hits(scene, 10, 10)]).toEqual(['label wall', 'crate label']);
  });
});

describe('events', () => {
  test('bubble, with the point on the canvas and in each node, through a camera and a translucent', () => {
    const seen = [];
    const note = ({ x, y, localX, localY, target, currentTarget }) =>
      seen.push([currentTarget.name, target.name, x, y, localX, localY]);
    const scene = headless(
      <Camera x={0} y={0} zoom={2}>
        <Translucent name="ship" opacity={0.5} x={10} onClick={note}>
          <Sprite name="hull" y={4} onClick={note} />
        </Translucent>
      </Camera>,
    );
    scene.click(80, 60);
    // The world point is ((80 - 50) / 2, (60 - 50) / 2) = (15, 5).
    expect(seen).toEqual([
      ['hull', 'hull', 80, 60, 5, 1],
      ['ship', 'hull', 80, 60, 5, 5],
    ]);
  });

  test('skip items with no handler, stop when told, and miss where there is nothing', () => {
    const [outer, onPointerMissed, inner] = [vi.fn(), vi.fn(), vi.fn((event) => event.stopPropagation())];
    const scene = headless(
      <>
        <Group onClick={outer}>
          <Sprite onClick={inner} />
        </Group>
        <Sprite width={400} priority="topmost" />
      </>,
      { onPointerMissed },
    );
    scene.click(5, 5);
    scene.click(60, 70);
    expect([inner.mock.calls.length, outer.mock.calls.length]).toEqual([1, 0]);
    expect(onPointerMissed.mock.calls).toMatchObject([[{ x: 60, y: 70 }]]);
  });

  test('come in the order of the DOM', () => {
    const { on, take } = logger();
    const scene = headless(
      <Group {...on('g')}>
        <Sprite {...on('a')} />
        <Sprite {...on('b')} x={50} />
      </Group>,
    );
    scene.pointerDown(5, 5);
    expect(take()).toBe('a:over g:over g:enter a:enter a:down g:down');
    scene.pointerUp(50, 5);
    expect(take()).toBe('a:out g:out a:leave b:over g:over b:enter b:up g:up g:click');
    scene.doubleClick(50, 5);
    expect(take()).toMatch(/b:click g:click .* b:click g:click b:dblclick g:dblclick$/);
    scene.wheel(50, 5, { deltaY: 3 });
    scene.pointerCancel(50, 5);
    expect(take()).toBe('b:wheel g:wheel b:cancel g:cancel b:out g:out b:leave g:leave');
  });

  test('follow a thing that moves under a still pointer', () => {
    const { on, take } = logger('PointerEnter PointerLeave');
    const scene = headless(<Sprite {...on('a')} />);
    scene.pointerMove(50, 5);
    const steps = [50, 55, 90].map((x) => {
      scene.getByName('a').x = x;
      scene.advance(0.1);
      return take();
    });
    expect(steps).toEqual(['a:enter', '', 'a:leave']);
  });

  test('go to the captor of each pointer, so that two fingers drag two things', () => {
    function Draggable({ name, x }) {
      const [at, setAt] = useState({ x, y: 20 });
      const move = ({ x, y, currentTarget, pointerId }) =>
        currentTarget.hasPointerCapture(pointerId) && setAt({ x, y });
      return (
        <Sprite
          name={name}
          {...at}
          width={10}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={move}
        />
      );
    }
    const scene = headless([<Draggable key={1} name="a" x={20} />, <Draggable key={2} name="b" x={60} />]);
    const [one, two] = [5, 6].map((pointerId) => ({ pointerId, pointerType: 'touch' }));
    scene.pointerDown(20, 20, one);
    scene.pointerDown(60, 20, two);
    scene.pointerMove(60, 20, one);
    scene.pointerMove(10, 90, two);
    scene.pointerUp(10, 90, two);
    scene.pointerMove(11, 91, two);
    expect(scene.getAllByName(/a|b/).map(({ x, y }) => [x, y])).toEqual([
      [60, 20],
      [10, 90],
    ]);
  });

  test('look only at nodes that listen, however many others there are', () => {
    const onClick = vi.fn();
    const scene = headless(
      <>
        <Sprite onClick={onClick} />
        <Layer priority="bullet">
          {Array.from({ length: 1000 }, (_, i) => (
            <Sprite key={i} name="crowd" />
          ))}
        </Layer>
      </>,
    );
    const tested = vi.spyOn(Object.getPrototypeOf(scene.getAllByName('crowd')[0]), 'covers');
    scene.click(5, 5);
    expect(new Set(tested.mock.contexts).size).toBe(1);
    expect(onClick).toHaveBeenCalledOnce();
    tested.mockRestore();
  });

  test('survive a handler that throws', () => {
    const outer = vi.fn();
    const fail = () => {
      throw new Error('Bang');
    };
    const scene = headless(
      <Group onClick={outer}>
        <Sprite onClick={fail} />
      </Group>,
    );
    expect(() => scene.click(5, 5)).toThrow('Bang');
    expect(outer).toHaveBeenCalledOnce();
  });
});

test('a captured press that moves is a drag, and no click', () => {
  const onClick = vi.fn();
  const capture = ({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId);
  const scene = headless(<Sprite x={50} y={50} onPointerDown={capture} onClick={onClick} />);
  scene.drag([50, 50], [56, 50]);
  expect(onClick).not.toHaveBeenCalled();
  scene.drag([50, 50], [54, 50]);
  expect(onClick).toHaveBeenCalledOnce();
});
