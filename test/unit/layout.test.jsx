import { Circle, Group, measureText, Rect, Sprite, Text } from 'multiplane';
import { Flex, Scroll } from 'multiplane/layout';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createYogaNode } from '../../src/layout/yoga.js';
import { quietErrors } from '../support/boundary.jsx';
import { headless } from '../support/headless.js';
import { stagedRoot } from '../support/stage.js';
import { workOf } from '../support/work.js';

// With no canvas, a letter is 0.55 of its size wide: at 20 it is 11 by 24.

beforeEach(() => headless(<Flex />).ready());

const boundsOf = (scene, name = 'it') =>
  Object.values(scene.getByName(name).getBounds()).map((value) => +value.toFixed(2));
const many = (length, make) => Array.from({ length }, (_, i) => make(i));

function yogaCalls(method) {
  const node = createYogaNode();
  const spy = vi.spyOn(Object.getPrototypeOf(node), method);
  node.free();
  spy.mockClear();
  onTestFinished(() => spy.mockRestore());
  return spy;
}

// A box of 100 x 60 holds one of 20 x 10, and then the one that is measured, of 30 x 20.
test.each([
  [{}, {}, [20, 0, 30, 20]],
  [{ flexDirection: 'column' }, {}, [0, 10, 30, 20]],
  [{ flexDirection: 'row-reverse' }, {}, [50, 0, 30, 20]],
  [{ flexWrap: 'wrap', alignContent: 'flex-start' }, { width: 90 }, [0, 10, 90, 20]],
  [{ flexWrap: 'wrap', alignContent: 'flex-end' }, { width: 90 }, [0, 40, 90, 20]],
  [{ justifyContent: 'space-between' }, {}, [70, 0, 30, 20]],
  [{ alignItems: 'center' }, {}, [20, 20, 30, 20]],
  [{}, { height: 'auto' }, [20, 0, 30, 60]],
  [{}, { alignSelf: 'flex-end' }, [20, 40, 30, 20]],
  [{}, { flexGrow: 1 }, [20, 0, 80, 20]],
  [{}, { width: 180 }, [20, 0, 80, 20]],
  [{}, { width: 180, flexShrink: 0 }, [20, 0, 180, 20]],
  [{}, { flexBasis: '40%' }, [20, 0, 40, 20]],
  [{ gap: [3, 7] }, {}, [27, 0, 30, 20]],
  [{ padding: [1, 2, 3, 4] }, {}, [24, 1, 30, 20]],
  [{}, { margin: [5, 0, 0, 'auto'] }, [70, 5, 30, 20]],
  [{}, { width: '25%', height: '50%' }, [20, 0, 25, 30]],
  [{}, { minWidth: 35, minHeight: '50%' }, [20, 0, 35, 30]],
  [{}, { maxWidth: 12, maxHeight: 13 }, [20, 0, 12, 13]],
  [{}, { left: 5, top: 6 }, [20, 0, 30, 20]],
  [{}, { position: 'relative', left: 5, top: 6 }, [25, 6, 30, 20]],
  [{}, { position: 'absolute', right: 5, bottom: '10%' }, [65, 34, 30, 20]],
  [{}, { x: 3, y: 4, scale: 2 }, [23, 4, 60, 40]],
])('%o around %o', (outer, own, wanted) => {
  const tree = (a, b) => (
    <Flex width={100} height={60} {...a}>
      <Rect width={20} height={10} />
      <Flex name="it" width={30} height={20} {...b} />
    </Flex>
  );
  expect(boundsOf(headless(tree(outer, own)))).toEqual(wanted);
  const scene = headless(tree());
  scene.advance(0);
  scene.rerender(tree(outer, own));
  expect(boundsOf(scene)).toEqual(wanted);
});

test('the outermost box takes percentages of the canvas, as that changes', () => {
  const scene = headless(<Flex name="it" x={5} width="50%" height="100%" />);
  expect(boundsOf(scene)).toEqual([5, 0, 50, 100]);
  scene.configure({ width: 300, height: 40 });
  expect(boundsOf(scene)).toEqual([5, 0, 150, 40]);
});

test('any element is an item as large as its local bounds, as those change', () => {
  const scene = headless(
    <Flex>
      <Circle name="disc" radius={5} />
      <Group>
        <Sprite width={4} />
        <Sprite name="far" width={4} x={10} />
      </Group>
      <Sprite name="hidden" visible={false} />
      <Rect name="it" width={2} />
    </Flex>,
  );
  const left = () => (
    scene.advance(0),
    scene.drawList()[0].children?.at(-1).bounds.x ?? scene.drawList().at(-1).bounds.x
  );
  expect(left()).toBe(24);
  scene.getByName('disc').radius = 6;
  expect(left()).toBe(26);
  scene.getByName('far').x = 20;
  expect(left()).toBe(36);
  scene.getByName('hidden').visible = true;
  expect(left()).toBe(68);
  scene.getByName('disc').x = 50;
  expect(left()).toBe(68);
});

test('items come, go and change places', () => {
  const tree = (keys) => (
    <Flex>
      {keys.map((key) => (
        <Rect key={key} name={String(key)} width={key} />
      ))}
    </Flex>
  );
  const scene = headless(null);
  for (const keys of [[2, 4, 8], [8, 2, 4], [8, 16, 4], [4], [], [2, 16]]) {
    scene.rerender(tree(keys));
    expect(keys.map((key) => boundsOf(scene, String(key))[0])).toEqual(
      keys.map((_, i) => keys.slice(0, i).reduce((a, b) => a + b, 0)),
    );
  }
});

test('a text wraps to its room, and pushes what follows', () => {
  const scene = headless(
    <Flex name="box" flexDirection="column" width={80}>
      <Text name="text" fontSize={20}>
        one two three
      </Text>
      <Rect name="it" width={10} />
    </Flex>,
  );
  expect([scene.getByName('text').lines, boundsOf(scene)[1]]).toEqual([['one two', 'three'], 48]);
  scene.getByName('box').width = 200;
  expect([scene.getByName('text').lines, boundsOf(scene)[1]]).toEqual([['one two three'], 24]);
});

test('in a row, no word is broken to make room for a neighbour', () => {
  const row = (label) => (
    <Flex width={200}>
      <Text fontSize={20}>{'long words '.repeat(20)}</Text>
      <Text name="bare" fontSize={20} text="On" />
      <Flex name="it" padding={8}>
        <Text name="label" fontSize={20} text={label} />
      </Flex>
    </Flex>
  );
  const scene = headless(row('Off'));
  const seen = () => [
    scene.getByName('bare').lines,
    scene.getByName('label').lines,
    scene.getByName('it').width,
    boundsOf(scene)[0],
  ];
  expect(seen()).toEqual([['On'], ['Off'], 3 * 11 + 16, 151]);
  scene.rerender(row('Muted'));
  expect(seen()).toEqual([['On'], ['Muted'], 5 * 11 + 16, 129]);
});

test('a text with maxLines is cut off at its room', () => {
  const scene = headless(
    <Flex name="box" width={70}>
      <Rect width={10} />
      <Text name="it" fontSize={20} maxLines={1}>
        one two three
      </Text>
    </Flex>,
  );
  expect(scene.getByName('it').lines).toEqual(['one…']);
  scene.getByName('box').width = 100;
  expect(scene.getByName('it').lines).toEqual(['one two…']);
});

test('a box that is not painted is still hit, and is a unit', () => {
  const onClick = vi.fn();
  const scene = headless(
    <Flex width={50} height={50} onClick={onClick}>
      <Rect width={10} fill="red" blend="add" />
      <Rect x={-10} width={10} fill="blue" />
    </Flex>,
  );
  scene.click(40, 40);
  scene.click(60, 40);
  expect(onClick).toHaveBeenCalledOnce();
  expect(scene.pixel(5, 5)).toEqual([0, 0, 255, 255]);
});

test('of 1,000 boxes, a label that changes lays out only what it touches, and a still frame nothing', () => {
  const root = stagedRoot(
    <Flex flexDirection="column">
      {many(40, (row) => (
        <Flex key={row} width={2000}>
          {many(25, (i) => (
            <Flex key={i} fill="navy">
              <Text name={`${row} ${i}`} fontSize={20} text="ab" />
            </Flex>
          ))}
        </Flex>
      ))}
    </Flex>,
  );
  root.advance(0);
  const [layouts, results] = [yogaCalls('calculateLayout'), yogaCalls('getComputedLeft')];
  expect(workOf(root, root.stage)).toMatchObject({ transformsComputed: 0, quadsWritten: 0 });
  Object.assign(root.getByName('7 3'), { color: 'red', rotation: 1 });
  root.advance(0);
  expect(layouts).not.toHaveBeenCalled();
  root.getByName('7 22').text = 'abc';
  const work = workOf(root, root.stage);
  expect(boundsOf(root, '7 23')[0]).toBe(23 * 22 + 11);
  // The outermost with its 40 rows, one row with its 25 boxes, and one box with its label.
  expect([layouts.mock.calls.length, results.mock.calls.length]).toEqual([3, 40 + 25 + 1]);
  expect(work.quadsWritten).toBeLessThanOrEqual(6);
});

test("Yoga's nodes are freed with ours", () => {
  const frees = yogaCalls('free');
  const scene = headless(
    <Flex>
      <Flex>
        <Text>a</Text>
      </Flex>
      <Rect />
    </Flex>,
  );
  scene.advance(0);
  scene.rerender(<Flex />);
  // Each box has one, and one for each of its items.
  expect(frees).toHaveBeenCalledTimes(2);
  scene.unmount();
  expect(frees).toHaveBeenCalledTimes(5);
});

describe('a scroll', () => {
  const list = (props, onClick, length = 20) => (
    <Scroll name="list" flexDirection="column" width={50} height={50} {...props}>
      {many(length, (i) => (
        <Flex key={i} name={`row ${i}`} height={10} onClick={() => onClick(i)} />
      ))}
    </Scroll>
  );

  test('stays within its contents, and says when it moves', () => {
    const onScroll = vi.fn();
    const scene = headless(list({ scrollY: 30, padding: 5, onScroll }));
    const node = scene.getByName('list');
    expect([boundsOf(scene, 'row 3')[1], node.scrollHeight, boundsOf(scene, 'list')]).toEqual([5, 210, [0, 0, 50, 50]]);
    node.scrollY = Infinity;
    expect(onScroll).toHaveBeenLastCalledWith({ scrollX: 0, scrollY: 160 });
    scene.rerender(list({ scrollY: 30, padding: 5, onScroll }, null, 6));
    scene.advance(0);
    expect(node.scrollY).toBe(20);
    node.scrollTo(scene.getByName('row 0'));
    expect(node.scrollY).toBe(5);
  });

  test('goes sideways, also by a wheel that only turns up and down', () => {
    const scene = headless(
      <Scroll name="list" width={50} scrollX={7}>
        <Rect name="it" width={200} height={20} />
      </Scroll>,
    );
    scene.wheel(5, 5, { deltaY: 20 });
    expect(boundsOf(scene)[0]).toBe(-27);
  });

  test('is dragged without a click, and clicked without a drag', () => {
    const onClick = vi.fn();
    const scene = headless(list({ onClick }, onClick));
    scene.drag([20, 45], [20, 5]);
    expect([scene.getByName('list').scrollY, onClick.mock.calls]).toEqual([40, []]);
    scene.drag([20, 15], [20, 17]);
    expect(onClick.mock.calls[0]).toEqual([5]);
  });

  test('coasts after a fling, by its speed times 0.325 s', () => {
    const scene = headless(list({}, null, 100));
    scene.pointerDown(20, 45);
    for (const y of [35, 25, 15]) {
      scene.advance(0.02);
      scene.pointerMove(20, y);
    }
    scene.pointerUp(20, 15);
    scene.advance(3, { step: 0.02 });
    expect(Math.abs(scene.getByName('list').scrollY - (30 + 500 * 0.325))).toBeLessThan(4);
  });

  test('passes the wheel to one around it once it has reached its end', () => {
    const scene = headless(
      <Scroll name="outer" flexDirection="column" height={60}>
        {list()}
        <Rect height={200} />
      </Scroll>,
    );
    const turn = () => (
      scene.wheel(5, 5, { deltaY: 100 }),
      ['list', 'outer'].map((name) => scene.getByName(name).scrollY)
    );
    expect([turn(), turn(), turn()]).toEqual([
      [100, 0],
      [150, 0],
      [150, 100],
    ]);
  });

  test('keeps to the end of a log that runs in reverse', () => {
    const log = (length) => list({ flexDirection: 'column-reverse' }, null, length);
    const scene = headless(log(3));
    scene.rerender(log(9));
    expect(boundsOf(scene, 'row 0')[1]).toBe(40);
    scene.wheel(5, 5, { deltaY: -500 });
    expect(boundsOf(scene, 'row 8')[1]).toBe(0);
  });
});

test.each([
  [<Flex justifyContent="middle" />, /<Flex>.*justifyContent.*"middle".*space-between/s],
  [<Flex width="50px" />, /<Flex>.*width.*percentage/s],
  [<Flex padding={[1, -2]} />, /<Flex>.*padding.*0 or more/s],
  [<Scroll scrollY="top" />, /<Scroll>.*scrollY.*number/s],
  [<Scroll onWheel="up" />, /<Scroll>.*onWheel.*function/s],
  [<Text maxLines={0} />, /<Text>.*maxLines.*1 or more/s],
  [<Text reveal="all" />, /<Text>.*reveal.*number/s],
])('a bad value names the prop and what is allowed: %#', (element, message) => {
  quietErrors();
  expect(() => headless(element)).toThrow(message);
});

test('so does one for measureText', () => {
  expect(() => measureText('a', { fontSize: 'big' })).toThrow(/measureText.*fontSize.*number/s);
});

describe('as things change', () => {
  const rows = (length) => many(length, (i) => <Flex key={i} height={100} />);

  test('a span follows the strings around it, though they add up to the same', () => {
    const text = (i) => (
      <Text fontSize={20} anchor={0}>
        {'o'.repeat(i)}
        <Text name="it">o</Text>
        {'o'.repeat(4 - i)}
      </Text>
    );
    const scene = headless(text(1));
    expect(boundsOf(scene)[0]).toBe(11);
    scene.rerender(text(3));
    expect(boundsOf(scene)[0]).toBe(33);
  });

  test('a scroll draws what sticks out of a row, and a row that moves into view', () => {
    const scene = headless(
      <Scroll flexDirection="column" width={100} height={100} scrollY={200}>
        <Flex height={20}>
          <Rect width={50} height={300} fill="red" />
        </Flex>
        {rows(6)}
        <Flex name="last" height={20} fill="blue" />
      </Scroll>,
    );
    expect([scene.pixel(5, 5), scene.pixel(75, 5)]).toEqual([
      [255, 0, 0, 255],
      [0, 0, 0, 255],
    ]);
    scene.getByName('last').y = -420;
    expect(scene.pixel(75, 5)).toEqual([0, 0, 255, 255]);
  });

  test('what onScroll changes is laid out, also when layout made it scroll', () => {
    const tree = (length) => (
      <Flex>
        <Text name="label" fontSize={20} text="300" />
        <Scroll
          name="it"
          width={10}
          height={100}
          flexDirection="column"
          onScroll={({ scrollY }) => (scene.getByName('label').text = scrollY)}
        >
          {rows(length)}
        </Scroll>
      </Flex>
    );
    const scene = headless(tree(4));
    scene.wheel(35, 5, { deltaY: 300 });
    scene.rerender(tree(1));
    expect(boundsOf(scene)[0]).toBe(11);
  });

  test('an onScroll that throws is reported, and the frame is drawn all the same', () => {
    const onScroll = () => {
      throw new Error('No bar');
    };
    const scene = headless(null);
    expect(() => {
      scene.rerender(
        <Scroll height={50} scrollY={10} onScroll={onScroll}>
          <Rect height={99} fill="red" />
        </Scroll>,
      );
      scene.advance(0);
    }).toThrow('No bar');
    expect(scene.pixel(5, 5)).toEqual([255, 0, 0, 255]);
  });

  test('scrollY counts against the height that comes with it', () => {
    const tree = (scrollY, height) => (
      <Scroll name="it" flexDirection="column" scrollY={scrollY} height={height}>
        {rows(5)}
      </Scroll>
    );
    const scene = headless(tree(0, 400));
    scene.advance(0);
    scene.rerender(tree(300, 100));
    scene.advance(0);
    expect(scene.getByName('it').scrollY).toBe(300);
  });

  test('each move inside an item counts, with no frame between', () => {
    const scene = headless(
      <Flex name="box">
        <Group>
          <Rect width={50} />
          <Rect name="it" width={50} />
        </Group>
      </Flex>,
    );
    expect([10, 100].map((x) => ((scene.getByName('it').x = x), scene.getByName('box').width))).toEqual([60, 150]);
  });
});
