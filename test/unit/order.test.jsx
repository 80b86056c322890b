import { Camera, Fade, Group, Layer, Sprite, Translucent } from 'multiplane';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { stagedRoot } from '../support/stage.js';
import { workOf } from '../support/work.js';

test('items go by priority, then pass, then depth, then tree order', () => {
  const root = stagedRoot(
    <>
      <Sprite name="bullet" priority="bullet" alpha={false} />
      <Layer priority="enemy">
        <Sprite name="multiply" blend="multiply" />
        <Sprite name="add" blend="add" z={-9} />
        <Sprite name="near" z={1} />
        <Sprite name="first" />
        <Sprite name="second" z={0.001} />
        <Sprite name="solid" alpha={false} z={9} />
      </Layer>
    </>,
  );
  expect(root.names()).toBe('solid first second near add multiply bullet');
});

test('keyed siblings are drawn in JSX order, in each of the six orders', () => {
  const root = stagedRoot(null);
  for (const order of ['a b c', 'c b a', 'b a c', 'a c b', 'c a b', 'b c a']) {
    root.render(order.split(' ').map((name) => <Sprite key={name} name={name} />));
    expect(root.names()).toBe(order);
  }
});

test.each([1, 1e13])('a long list sorts stably by y, with keys %d apart', (gap) => {
  const ys = Array.from({ length: 300 }, (_, i) => ((i * 37) % 50) - 20);
  const root = stagedRoot(
    ys.map((y, i) => <Sprite key={i} name={`${i}`} y={y * gap} />),
    { priorities: [{ name: 'floor', sort: 'y' }] },
  );
  expect(root.names()).toBe([...ys.keys()].toSorted((a, b) => ys[a] - ys[b]).join(' '));
});

test('a long list in a translucent sorts by pass, and then by y', () => {
  const items = Array.from({ length: 300 }, (_, i) => ({ i, adds: i % 3 === 0, y: ((i * 37) % 50) * 99.5 - 2000 }));
  const root = stagedRoot(
    <Translucent opacity={0.5}>
      {items.map(({ i, adds, y }) => (
        <Sprite key={i} name={`${i}`} y={y} blend={adds ? 'add' : 'normal'} />
      ))}
    </Translucent>,
    { priorities: [{ name: 'floor', sort: 'y' }] },
  );
  const wanted = items.toSorted((a, b) => a.adds - b.adds || a.y - b.y);
  expect(root.drawList()[0].children.map(({ name }) => Number(name))).toEqual(wanted.map(({ i }) => i));
});

test('a unit keeps its parts together, and moving it through its ref reorders it', () => {
  const ref = createRef();
  const figure = (name, props) => (
    <Group name={name} sort="tree" {...props}>
      <Sprite blend="add" />
      <Sprite alpha={false} />
    </Group>
  );
  const root = stagedRoot(
    <Layer priority="enemy" sort="y">
      {figure('a', { y: 5, ref })}
      {figure('b', { y: 9 })}
    </Layer>,
  );
  const inside = () =>
    root.drawList()[0].children.map(({ name, children }) => [name, ...children.map(({ pass }) => pass)].join());
  expect(inside()).toEqual(['a,add,solid', 'b,add,solid']);
  ref.current.y = 10;
  expect(inside()).toEqual(['b,add,solid', 'a,add,solid']);
});

test('the draw list gives kinds, opacities and unclipped bounds, and leaves out what is hidden', () => {
  const root = stagedRoot(
    <Group opacity={0.5}>
      <Camera x={0} y={0} zoom={2}>
        <Translucent name="ghost" opacity={0.5}>
          <Sprite width={10} x={-40} anchor={[0, 1]} color="#ffffff80" />
        </Translucent>
        <Fade />
      </Camera>
      <Translucent>
        <Sprite opacity={0} />
      </Translucent>
      <Sprite visible={false} />
    </Group>,
  );
  const bounds = { x: -30, y: 30, width: 20, height: 20 };
  const place = { priority: 'background', pass: 'alpha' };
  expect(root.drawList()).toEqual([
    {
      kind: 'translucent',
      name: 'ghost',
      ...place,
      opacity: 0.25,
      bounds,
      children: [{ kind: 'sprite', ...place, opacity: 128 / 255, bounds }],
    },
    { kind: 'fade', priority: 'topmost', pass: 'alpha', opacity: 0.5, bounds: { x: 0, y: 0, width: 100, height: 100 } },
  ]);
});

test('a value change neither reorders nor touches the children', () => {
  const [parent, child] = [createRef(), createRef()];
  const root = stagedRoot(
    <Group ref={parent} opacity={0.5}>
      <Sprite ref={child} />
    </Group>,
  );
  root.advance(0);
  Object.assign(parent.current, { x: 5, rotation: 1, opacity: 0.7 });
  expect(workOf(root, root.stage)).toMatchObject({
    transformsComputed: 1,
    quadsWritten: 0,
    quadsRepainted: 0,
    sorts: 0,
  });
  Object.assign(child.current, { y: 5, scale: 2, color: 'red' });
  expect(workOf(root, root.stage)).toMatchObject({ transformsComputed: 0, sorts: 0 });
  expect(workOf(root, root.stage).bytesUploaded).toBe(0);
});

test.each([1, 0.5])("by 'y', a translucent at opacity %s stands where the lowest of its contents does", (opacity) => {
  const root = stagedRoot(
    <>
      <Translucent name="hero" opacity={opacity}>
        <Sprite y={60} />
        <Sprite y={30} />
      </Translucent>
      <Sprite name="tree" y={50} />
      <Sprite name="fence" y={61} />
    </>,
    { priorities: [{ name: 'floor', sort: 'y' }] },
  );
  expect(root.names()).toBe('tree hero fence');
});

test('a unit keeps nothing of its last order', () => {
  const a = createRef();
  const unit = (names) => (
    <Group sort="y">
      {names.map((name, y) => (
        <Sprite key={name} ref={name === 'a' ? a : null} name={name} y={y} />
      ))}
    </Group>
  );
  const root = stagedRoot(unit(['a', 'b', 'c']));
  const names = () => root.drawList()[0].children.map(({ name }) => name);
  expect(names()).toEqual(['a', 'b', 'c']);
  a.current.y = 9;
  expect(names()).toEqual(['b', 'c', 'a']);
  root.render(unit(['c']));
  expect(names()).toEqual(['c']);
  root.render(null);
  expect(root.drawList()).toEqual([]);
});
