import * as multiplane from 'multiplane';
import { expect, test } from 'vitest';
import { createNode } from '../../src/elements/element.js';
import { SceneNode } from '../../src/scene/node.js';
import { headless } from '../support/headless.js';

const REQUIRED = {
  Swarm: { columns: { x: new Float32Array(1), y: new Float32Array(1) } },
  AnimatedSprite: { frames: [] },
};
const elements = Object.values(multiplane).filter((value) => typeof value === 'string');

test.each(elements)('no prop of <%s> has the name of something that its node keeps for itself', (element) => {
  const { scene } = headless(<multiplane.Group name="any" />).getByName('any');
  const node = createNode(element, { priority: 'enemy', ...REQUIRED[element] }, scene);
  const taken = [...Object.keys(node), ...Object.getOwnPropertyNames(SceneNode.prototype)];
  expect([...node.setters.keys()].filter((prop) => taken.includes(prop))).toEqual([]);
});
