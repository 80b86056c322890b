// Takes a list of components through each of `STEPS`, and prints every render, every effect, and what is then drawn.
import {
  Activity,
  createContext,
  memo,
  startTransition,
  Suspense,
  use,
  useEffect,
  useLayoutEffect,
  useState,
} from 'react';
import { Group, Sprite } from '../../src/index.ts';
import { openHeadlessRoot } from '../../src/testing/root.ts';
import { readOptions } from '../../src/testing/scene.ts';
import { idle, stopTime } from './idle.js';

stopTime();

const root = openHeadlessRoot('The scene', readOptions('', {}).library, {}, {});
const Outer = createContext();
const Near = createContext();
const setters = {};

function useCount(name) {
  const [count, set] = useState(0);
  useLayoutEffect(() => void (setters[name] = set), [name]);
  return count;
}
const bump = (name) => setters[name]?.((count) => count + 1);

function useReports(label) {
  console.log('render', label);
  useLayoutEffect(() => (console.log('layout', label), () => console.log('layout ends', label)), [label]);
  useEffect(() => (console.log('passive', label), () => console.log('passive ends', label)), [label]);
}

const Inner = memo(function Inner({ id, label }) {
  const name = `${label} inner ${useCount(`inner ${id}`)} ${id % 3 === 0 ? use(Outer) : ''}`;
  useReports(name);
  return <Sprite name={name} />;
});

function Member({ id, ...rest }) {
  const count = useCount(`state ${id}`);
  // What it reads depends on its state.
  const read = [() => use(Near), () => use(Outer)][(id + count) % 5]?.();
  const label = `${id} ${Object.entries(rest).join()} ${count} ${read}`;
  console.log('render', label);
  return <Inner id={id} label={label} />;
}

const Remembered = memo(Member);
const KINDS = [Remembered, Remembered, Remembered, Member, Remembered, memo(Member, () => false), Remembered];

function Provider({ context: Context, name, children }) {
  return <Context value={useCount(name)}>{children}</Context>;
}

let loading = null;
function Waiter() {
  useCount('wait');
  if (loading) use(loading.promise);
}

function Hider({ children }) {
  return <Activity mode={useCount('hide') % 4 === 1 ? 'hidden' : 'visible'}>{children}</Activity>;
}

let ids = 0;
let setMembers;
function List() {
  const [members, set] = useState(() => Array.from({ length: 12 }, () => ({ id: ids++, size: 0 })));
  useLayoutEffect(() => void (setMembers = set), []);
  return members.map((props) => {
    const Kind = KINDS[props.id % KINDS.length];
    return <Kind key={props.id} {...props} />;
  });
}

function App() {
  return (
    <Provider context={Outer} name="outer">
      <Hider>
        <Suspense fallback={<Sprite name="waiting" />}>
          <Group>
            <Provider context={Near} name="near">
              <List />
            </Provider>
          </Group>
          <Waiter />
        </Suspense>
      </Hider>
    </Provider>
  );
}

const change = (at, how) => setMembers((members) => members.with(at, how(members[at])));
const ACTS = {
  render: () => setMembers((members) => [...members]),
  props: (at) => change(at, (props) => ({ ...props, size: (props.size ?? 0) + 1 })),
  reshape: (at) => change(at, ({ id, ...rest }) => ('one' in rest ? { id, other: undefined } : { id, one: undefined })),
  replace: (at, id = ids++) => change(at, () => ({ id })),
  swap: (at) => setMembers((members) => members.with(at, members[5]).with(5, members[at])),
  state: (at) => bump(`state ${ids - 1 - at}`),
  inner: (at) => bump(`inner ${ids - 1 - at}`),
  outer: () => bump('outer'),
  near: () => bump('near'),
  hide: () => bump('hide'),
  wait() {
    loading = loading ? null : { promise: new Promise(() => {}) };
    bump('wait');
  },
  reset(at) {
    if (at < 3) root.render(<App key={ids} />);
  },
};

root.render(<App />);
for (const step of globalThis.STEPS) {
  for (const { name, at, transition } of step) {
    if (transition) startTransition(() => ACTS[name](at));
    else ACTS[name](at);
  }
  await idle();
  console.log(...root.drawList().map(({ name }) => name));
}
root.render(null);

// The last line is how many of 20 unchanged components had their props listed, which is how React compares them.
const listed = new Set();
const { keys } = Object;
Object.keys = (object) => (listed.add(object.place), keys(object));
const Still = memo(() => null);
const stills = () => Array.from({ length: 20 }, (_, i) => <Still key={i} place={i} />);
root.render(stills());
const again = stills();
listed.clear();
root.render(again);
listed.delete(undefined);
console.log(String(listed.size));
