import * as multiplane from 'multiplane';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { createNode } from '../../src/elements/element.js';
import { SceneNode } from '../../src/scene/node.js';
import { headless } from '../support/headless.js';
import { stagedRoot } from '../support/stage.js';

const REQUIRED = {
  Swarm: { columns: { x: new Float32Array(1), y: new Float32Array(1) } },
  AnimatedSprite: { frames: [] },
  Mesh: { positions: [] },
  Rope: { points: [] },
  TileMap: { src: 'level.tmj' },
};
const elements = Object.values(multiplane).filter((value) => typeof value === 'string');

test.each(elements)('no prop of <%s> has the name of something that its node keeps for itself', (element) => {
  const { scene } = headless(<multiplane.Group name="any" />).getByName('any');
  const node = createNode(element, { priority: 'enemy', ...REQUIRED[element] }, scene);
  const taken = [...Object.keys(node), ...Object.getOwnPropertyNames(SceneNode.prototype)];
  expect([...node.setters.keys()].filter((prop) => taken.includes(prop))).toEqual([]);
});

test('sprites that are mounted with the same picture keep their own props', () => {
  const src = multiplane.createTexture({ width: 1, height: 1, data: [0, 0, 0, 255] });
  const nodes = [];
  const given = [{ opacity: 0.5, x: 1 }, { opacity: 0.5 }, {}, { opacity: 0.5, scale: 2 }, { opacity: 0.5, x: 4 }];
  const scene = () =>
    given.map((props, i) => <multiplane.Sprite key={i} ref={(node) => void (nodes[i] = node)} src={src} {...props} />);
  const read = () => nodes.map(({ x, opacity, scale }) => `${x} ${opacity} ${scale}`);
  const root = headless(scene());
  expect(read()).toEqual(['1 0.5 1', '0 0.5 1', '0 1 1', '0 0.5 2', '4 0.5 1']);
  nodes[0].opacity = 0.25;
  given[1] = {};
  given.push({ opacity: 0.5 });
  root.rerender(scene());
  expect(read()).toEqual(['1 0.25 1', '0 1 1', '0 1 1', '0 0.5 2', '4 0.5 1', '0 0.5 1']);
});

test.each(['x', 'y', 'rotation'])('a sprite whose %s is set again is noticed again', (name) => {
  const ref = createRef();
  const root = stagedRoot(<multiplane.Sprite ref={ref} width={4} height={4} />);
  const { changes } = root.stage.scene;
  for (const value of [1, 2]) {
    root.drawList();
    expect(changes.backlog).toBe(0);
    ref.current[name] = value;
    expect(changes.backlog).toBe(1);
  }
});
