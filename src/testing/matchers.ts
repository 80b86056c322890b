import type { SceneNode } from '../elements/common.js';
import { alphaOf, channelOf, isColor, rgbOf, type Color } from '../math/color.js';
import { placesOf, reasonsFor, whyBefore, whyHidden, type Place } from '../picking/explain.js';
import { GroupItem } from '../render/items.js';
import { chainOf } from '../runtime/events.js';
import type { Stage } from '../runtime/stage.js';
import { SceneNode as Node } from '../scene/node.js';
import { isNumbers } from '../scene/prop.js';
import { badValue } from '../validate/rules.js';
import { acted } from './act.js';
import { probePixel, sceneStages } from './scene.js';

/** The types of `matchers`, to add to those of a test runner. */
export interface SceneMatchers<Result = unknown> {
  /** Of a node: all that it draws comes after all that `other` draws. */
  toBeDrawnAbove(other: SceneNode): Result;
  /** Of a scene: its pixel is this colour, within `tolerance` (1) in each channel. */
  toHavePixel(x: number, y: number, color: Color | readonly number[], tolerance?: number): Result;
}

interface Verdict {
  pass: boolean;
  message(): string;
}

/** For `expect.extend(matchers)`, in vitest or Jest. */
export const matchers = {
  toBeDrawnAbove(received: unknown, other: SceneNode): Verdict {
    const [upper, lower] = [received, other].map((node) => {
      if (node instanceof Node) return node as Node;
      throw badValue('toBeDrawnAbove()', 'node', node, 'Expected a node, from getByName() or a ref.');
    }) as [Node, Node];
    const { scene } = upper;
    const stage = scene.host as Stage;
    acted(() => stage.refresh());
    const leaves = placesOf(stage.builder.canvas.sorted()).filter((place) => !(place.at(-1)! instanceof GroupItem));
    const [uppers, lowers] = [
      [upper, lower],
      [lower, upper],
    ].map(([node, rival]) => {
      // Where one holds the other, each item counts for the nearer.
      const own = leaves.filter(
        (place) => chainOf(place.at(-1)!.node).find((each) => each === node || each === rival) === node,
      );
      if (own.length > 0) return own;
      // Thrown, so that `.not` fails too.
      throw new Error(`${node!.label} is not drawn: ${whyHidden(node!, stage.builder)}.`);
    }) as [Place[], Place[]];
    const [first, last] = [uppers[0]!, lowers.at(-1)!];
    const pass = leaves.indexOf(first) > leaves.indexOf(last);
    const reason = pass ? whyBefore(scene, last, first) : whyBefore(scene, first, last);
    const details = [first, last].map((place) => `${place.at(-1)!.node.label}: ${reasonsFor(scene, place).join(' ')}`);
    return {
      pass,
      message: () =>
        [`${upper.label} is drawn ${pass ? 'above' : 'below'} ${lower.label}: ${reason}.`, ...details].join('\n'),
    };
  },

  toHavePixel(received: unknown, x: number, y: number, color: Color | readonly number[], tolerance = 1): Verdict {
    const stage = sceneStages.get(received as object);
    if (!stage)
      throw badValue('toHavePixel()', 'scene', received, 'Expected a scene, from renderScene() or sceneOf().');
    const wanted = channelsOf(color);
    const { color: actual, items } = probePixel(stage, x, y);
    const pass = actual.every((value, i) => Math.abs(value - wanted[i]!) <= tolerance);
    const places = placesOf(stage.builder.canvas.sorted()).filter((place) =>
      items.some((item) => item === place.at(-1)),
    );
    const lines = places.map((place) => `${place.at(-1)!.node.label}: ${reasonsFor(stage.scene, place).join(' ')}`);
    const verdict = `The pixel at (${x}, ${y}) is [${actual.join(', ')}], which is ${pass ? '' : 'not '}within ${tolerance} of [${wanted.join(', ')}].`;
    return {
      pass,
      message: () =>
        [verdict, lines.length > 0 ? 'It is made of, in order:' : 'It is the background.', ...lines].join('\n'),
    };
  },
};

function channelsOf(color: unknown): number[] {
  if (isColor(color))
    return [...[0, 1, 2].map((i) => channelOf(rgbOf(color), i)), alphaOf(color)].map((value) =>
      Math.round(value * 255),
    );
  if (isNumbers(color, 3) || isNumbers(color, 4)) return [...(color as number[]), 255].slice(0, 4);
  throw badValue('toHavePixel()', 'color', color, 'Expected a colour, or [r, g, b, a] in 0..255.');
}
