// Renders each of `LISTS` in turn, and prints all that React does to their members.
import { Fragment, useLayoutEffect, useState } from 'react';
import { Sprite } from '../../src/index.ts';
import { openHeadlessRoot } from '../../src/testing/root.ts';
import { readOptions } from '../../src/testing/scene.ts';

const root = openHeadlessRoot('The scene', readOptions('', {}).library, {}, {});
let instances = 0;

function Member({ label }) {
  const [instance] = useState(() => instances++);
  useLayoutEffect(() => () => console.log('left', instance), [instance]);
  return <Sprite name={`${label}:${instance}`} />;
}

const OtherMember = (props) => <Member {...props} />;

const KINDS = {
  keyed: (key) => <Member key={key} label={key} />,
  other: (key) => <OtherMember key={key} label={key} />,
  unkeyed: (key) => <Member label={key} />,
  fragment: (key) => <Fragment key={key}>{KINDS.unkeyed(key)}</Fragment>,
  nested: (key) => [KINDS.keyed(key)],
  hole: () => null,
};

for (const list of globalThis.LISTS) {
  root.render(list.map(([key, kind]) => KINDS[kind](key)));
  console.log(...root.drawList().map(({ name }) => name));
}
