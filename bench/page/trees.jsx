// The React side of the cases that go through JSX. `draw(key, texture, x, y, rotation)` gives a contender's element.
import { memo } from 'react';
import { crowd, POSES, range } from './world.js';

export function propsTree(options, draw) {
  const { count, pose, texture } = crowd(options);
  const indices = range(count);
  return (frame) => {
    const { x, y, rotation } = pose(frame);
    return indices.map((i) => draw(i, texture[i], x[i], y[i], rotation[i]));
  };
}

/** In each frame, every tenth sprite gives way to a new one. */
export function churnTree(options, draw) {
  const { count, pose, texture } = crowd(options);
  const indices = range(count);
  const Item = memo(function Item({ i, generation }) {
    const { x, y, rotation } = pose(generation % POSES);
    return draw(undefined, texture[i], x[i], y[i], rotation[i]);
  });
  return (frame) =>
    indices.map((i) => {
      const generation = Math.floor((frame + (i % 10)) / 10);
      return <Item key={generation * count + i} i={i} generation={generation} />;
    });
}

/** Makes the three scenes of a contender. `open` gives `{ draw, show }`, and `show(element)` commits and draws. */
export function reactScenes(open) {
  const scene = (tree) => async (canvas, options) => {
    const { draw, show } = await open(canvas, options);
    const treeAt = tree(options, draw);
    return (frame) => show(treeAt(frame));
  };
  return { props: scene(propsTree), mount: scene(propsTree), churn: scene(churnTree) };
}
