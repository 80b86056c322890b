import type { SceneNode } from '../elements/common.js';
import { alphaOf, channelOf, type Color, isColor, rgbOf } from '../math/color.js';
import { type Place, placesOf, reasonsFor, whyBefore, whyHidden } from '../picking/explain.js';
import type { Stage } from '../runtime/stage.js';
import { chainOf } from '../scene/chain.js';
import { SceneNode as Node } from '../scene/node.js';
import { isNumbers } from '../scene/prop.js';
import { badValue } from '../validate/rules.js';
import { acted } from './act.js';
import { isLeaf, placesAt } from './contributors.js';
import { matchPicture, type MatchPictureOptions, type RunnerState, type Verdict } from './match-picture.js';
import { type HeadlessScene, sceneStages } from './scene.js';

/** The types of `matchers`, to add to those of a test runner. */
export interface SceneMatchers<Result = unknown> {
  /** Of a node: all that it draws comes after all that `other` draws. */
  toBeDrawnAbove(other: SceneNode): Result;
  /** Of a scene: its pixel is this colour, within `tolerance` (1) in each channel. */
  toHavePixel(x: number, y: number, color: Color | readonly number[], tolerance?: number): Result;
  /** Of a scene: its picture is that of a PNG, whose path is from the test's folder. */
  toMatchPicture(file: string, options?: MatchPictureOptions): Result;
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
    const leaves = placesOf(stage.builder.survey()).filter(isLeaf);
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
      throw new Error(`${node!.label} is not drawn: ${whyHidden(node!)}.`);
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
    const stage = stageOf('toHavePixel()', received);
    const wanted = channelsOf(color);
    const actual = (received as HeadlessScene).pixel(x, y);
    const pass = actual.every((value, i) => Math.abs(value - wanted[i]!) <= tolerance);
    const verdict = `The pixel at (${x}, ${y}) is [${actual.join(', ')}], which is ${pass ? '' : 'not '}within ${tolerance} of [${wanted.join(', ')}].`;
    function message(): string {
      const places = placesAt(stage, Math.floor(x) + 0.5, Math.floor(y) + 0.5).filter(isLeaf);
      const lines = places.map((place) => `${place.at(-1)!.node.label}: ${reasonsFor(stage.scene, place).join(' ')}`);
      return [verdict, lines.length > 0 ? 'It is made of, in order:' : 'It is the background.', ...lines].join('\n');
    }
    return { pass, message };
  },

  toMatchPicture(this: unknown, received: unknown, file: string, options: MatchPictureOptions = {}): Verdict {
    return matchPicture(
      this as RunnerState,
      stageOf('toMatchPicture()', received),
      received as HeadlessScene,
      file,
      options,
    );
  },
};

function stageOf(subject: string, received: unknown): Stage {
  const stage = sceneStages.get(received as object);
  if (!stage) throw badValue(subject, 'scene', received, 'Expected a scene, from renderScene() or sceneOf().');
  return stage;
}

function channelsOf(color: unknown): number[] {
  if (isColor(color))
    return [...[0, 1, 2].map((i) => channelOf(rgbOf(color), i)), alphaOf(color)].map((value) =>
      Math.round(value * 255),
    );
  if (isNumbers(color, 3) || isNumbers(color, 4)) return [...(color as number[]), 255].slice(0, 4);
  throw badValue('toHavePixel()', 'color', color, 'Expected a colour, or [r, g, b, a] in 0..255.');
}
