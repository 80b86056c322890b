// Renders a long list of leaves through each of `STEPS`, in many kinds of parent, and prints what the scene then holds.
import {
  Activity,
  Component,
  createContext,
  memo,
  startTransition,
  Suspense,
  use,
  useLayoutEffect,
  useState,
} from 'react';
import { Circle, Group, Sprite } from '../../src/index.ts';
import { stages } from '../../src/react/roots.ts';
import { openHeadlessRoot } from '../../src/testing/root.ts';
import { readOptions } from '../../src/testing/scene.ts';
import { idle, stopTime } from './idle.js';

stopTime();

const root = openHeadlessRoot('The scene', readOptions('', {}).library, {}, {});
const ids = new Map();
const idOf = (thing) => ids.get(thing) ?? ids.set(thing, ids.size).get(thing);

function describe(node) {
  const children = [];
  for (let child = node.first; child; child = child.next) children.push(describe(child));
  return `${node.element}#${idOf(node)}@${node.x}${node.suspended ? ' hidden' : ''}[${children.join()}]`;
}
const print = () => console.log(describe(stages.get(root).scene.root));

const lastingRef = (node) => console.log('lasting ref', node && idOf(node));
const unchanged = <Sprite key="unchanged" x={-1} />;
const KINDS = {
  plain: (key, x) => <Sprite key={key} x={x} />,
  rekeyed: (key, x) => <Sprite key={`other ${key}`} x={x} />,
  unkeyed: (_, x) => <Sprite x={x} />,
  circle: (key, x) => <Circle key={key} x={x} />,
  parent: (key, x) => (
    <Sprite key={key} x={x}>
      <Sprite x={x} />
    </Sprite>
  ),
  component: (key, x) => (
    <Passing key={key}>
      <Sprite x={x} />
    </Passing>
  ),
  empty: (key, x) => <Empty key={key} x={x} />,
  lastingRef: (key, x) => <Sprite key={key} x={x} ref={lastingRef} />,
  inlineRef: (key, x) => <Sprite key={key} x={x} ref={(node) => console.log('inline ref', node && idOf(node))} />,
  unchanged: () => unchanged,
  hole: () => null,
  wrong: (key) => <Sprite key={key} x="far" />,
};

const Passing = ({ children }) => children;
const Empty = ({ x }) => useLayoutEffect(() => console.log('empty', x));
const Context = createContext();

class Catcher extends Component {
  state = {};
  static getDerivedStateFromError = () => ({ failed: true });
  static getDerivedStateFromProps = ({ children }, state) =>
    children === state.children ? null : { children, failed: false };
  render = () => (this.state.failed ? <Circle /> : this.props.children);
}

/** It empties the array once React has read it, before the commit. */
function Spoiler({ list }) {
  list.length = 0;
}

const never = new Promise(() => {});
let wake;
/** Its own updates make React copy the fibers on the way to it, and those beside them. */
function Sibling({ waits }) {
  wake = useState(0)[1];
  if (waits) use(never);
}

const Remembered = memo(Passing);
const PARENTS = [
  (list) => <Group>{list}</Group>,
  (list) => (
    <Group>
      <Circle />
      {list}
    </Group>
  ),
  (list) => <Passing>{list}</Passing>,
  (list) => (
    <Passing>
      <>{list}</>
    </Passing>
  ),
  (list) => <Remembered>{list}</Remembered>,
  (list) => <Catcher>{list}</Catcher>,
  (list) => <Context value={list}>{list}</Context>,
  (list) => <Suspense>{list}</Suspense>,
  (list, x) => <Activity mode={x % 5 === 0 ? 'hidden' : 'visible'}>{list}</Activity>,
  (list) => (
    <>
      {list}
      <Spoiler list={list} />
    </>
  ),
];

let setContent;
function App() {
  const [content, set] = useState(null);
  setContent = set;
  return content;
}

root.render(<App />);
for (const [p, parent] of PARENTS.entries()) {
  for (const [x, { length, at, kind, rest, manner }] of globalThis.STEPS.entries()) {
    const list = Array.from({ length }, (_, i) => KINDS[i === at ? kind : rest](i, x * 100 + i));
    const content = (
      <Catcher key={p}>
        <Suspense>
          {parent(list, x)}
          <Sibling waits={manner.includes('waits')} />
        </Suspense>
      </Catcher>
    );
    if (manner.includes('transition')) startTransition(() => setContent(content));
    else setContent(content);
    await idle();
    print();
    wake(x);
    await idle();
    print();
  }
}

// The last line is how many fibers one leaf has had in four renders.
const fibers = new Set();
class Owner extends Component {
  componentDidUpdate() {
    fibers.add(this._reactInternals.child).add(this._reactInternals.alternate.child);
  }
  render = () => Array.from({ length: 20 }, (_, i) => KINDS.plain(i, this.props.x));
}
for (let x = 0; x < 5; x++) root.render(<Owner x={x} />);
console.log(fibers.size);
