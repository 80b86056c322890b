import { Circle, Group, loadTexture, Path, Rect, Sprite } from 'multiplane';
import { Flex } from 'multiplane/layout';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { expectPixel, freshRoot, pixelsOf, sharedRoot } from '../support/pixels.js';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><rect x="5" width="11" height="16" fill="#fff"/></svg>';
const load = () => loadTexture(`data:image/svg+xml,${encodeURIComponent(SVG)}`);

test.each([
  ['a sprite', (svg) => <Sprite src={svg} anchor={0} />],
  ["a rectangle's fill", (svg) => <Rect width={16} anchor={0} fill={svg} />],
  ["a circle's fill", (svg) => <Circle radius={30} fill={svg} />],
  ["a path's fill", (svg) => <Path d="M0 0H30V20H0z" fill={svg} />],
  ['a stroke', (svg) => <Path d="M0 0H30" stroke={svg} strokeWidth={8} />],
  ["a box's fill", (svg) => <Flex width={16} height={16} fill={svg} />],
  ["a box's picture", (svg) => <Flex width={16} height={16} fill="black" src={svg} />],
])('an SVG stays sharp as it is scaled up, as %s', async (_, element) => {
  const [root, group] = [sharedRoot({ width: 100, height: 16 }), createRef()];
  root.render(<Group ref={group}>{element(await load())}</Group>);
  await root.ready();
  for (const scale of [1, 4, 12]) {
    group.current.scale = scale;
    const { at } = pixelsOf(root);
    // Its edge is 5 units in.
    expect(at(5 * scale, 2)[0] - at(5 * scale - 1, 2)[0]).toBeGreaterThan(245);
  }
});

test('a long, thin SVG that is asked about before the first frame is painted within the limit of the GPU', async () => {
  const strip =
    '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="4000"><path d="M0 0h1v4000h-1z" fill="red"/></svg>';
  const src = await loadTexture(`data:image/svg+xml,${encodeURIComponent(strip)}`);
  const root = freshRoot({ background: 'blue' });
  root.render(<Sprite src={src} anchor={0} width={16} height={16} />);
  root.hitTest(8, 8);
  expectPixel(pixelsOf(root).at(8, 8), [255, 0, 0]);
});
