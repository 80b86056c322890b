// Prints the names in the draw list after each step.
import {
  Activity,
  Component,
  createContext,
  Fragment,
  startTransition,
  Suspense,
  use,
  useState,
  ViewTransition,
} from 'react';
import { Sprite } from '../../src/index.ts';
import { openHeadlessRoot } from '../../src/testing/root.ts';
import { readOptions } from '../../src/testing/scene.ts';
import { idle } from './idle.js';

const root = openHeadlessRoot('The scene', readOptions('', {}).library, {}, {});
const print = () =>
  console.log(
    root
      .drawList()
      .map(({ name }) => name)
      .join(' '),
  );
const show = (element) => (root.render(element), print());
/** React holds back what follows a fallback for 300 ms. */
const pause = () => idle().then(() => new Promise((resolve) => setTimeout(resolve, 400)));

for (const names of ['cab', 'bc'])
  show(
    <Fragment ref={() => {}}>
      {names.split('').map((name) => (
        <Sprite key={name} name={name} />
      ))}
    </Fragment>,
  );

const name = Promise.resolve('loaded');
const Late = () => <Sprite name={use(name)} />;
show(
  <Suspense fallback={<Sprite name="waiting" />}>
    <Late />
  </Suspense>,
);
await pause();
print();

let setPage;
function Pages() {
  const [page, set] = useState('first');
  setPage = set;
  return (
    <ViewTransition key={page}>
      <Sprite name={page} />
    </ViewTransition>
  );
}
show(<Pages />);
startTransition(() => setPage('second'));
await pause();
print();

for (const mode of ['visible', 'hidden', 'visible'])
  show(
    <Activity mode={mode}>
      <Sprite name="awake" />
    </Activity>,
  );

class Catcher extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  render = () => (this.state.error ? <Sprite name="caught" /> : <Sprite blend="wrong" />);
}
show(<Catcher />);

const Name = createContext();
const Named = () => <Sprite name={use(Name)} />;
show(
  <Name value="from context">
    <Named />
  </Name>,
);
