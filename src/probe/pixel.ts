import { opacityOf } from '../draw/draw-list.js';
import { addExtent, sizeOf } from '../draw/effect-space.js';
import { reachOf, type Filters } from '../draw/effects.js';
import { writesDepth } from '../draw/entries.js';
import { blockOf } from '../draw/masks.js';
import type { GroupItem, Item, Order } from '../draw/order.js';
import type { Blend, Primitive, Rgba, Scene, SceneNode } from '../draw/pierce.js';
import { FAINT } from '../draw/record.js';
import { Box } from '../math/box.js';
import { grow } from '../math/clip.js';
import { channelOf, clamp01, rgbOf } from '../math/color.js';
import { recolor } from '../math/color-matrix.js';
import { IDENTITY, type Point } from '../math/matrix.js';
import { fragmentsOf, nudged, type Fragment } from './fragments.js';
import { keepsDepth, SAME_DEPTH } from './walls.js';

/** One pixel, part of the way through a frame. */
interface State {
  /** Premultiplied. */
  readonly color: readonly number[];
  readonly depth: number;
  /** Why the colour is not known, if it is not. */
  readonly doubt: string | undefined;
  /** The items that have had a part in it. */
  readonly items: readonly Primitive[];
}

/** A point of the canvas, in a frame. */
interface Probe extends Point {
  readonly order: Order;
}

const CLEAR: State = { color: [0, 0, 0, 0], depth: -Infinity, doubt: undefined, items: [] };

/** The colour at a point, in 0..255 with straight alpha, and the items that made it. It throws if it cannot tell. */
export function pixelAt(scene: Scene, order: Order, background: Rgba, x: number, y: number) {
  const point = { ...nudged(x, y), order };
  let state: State = { ...CLEAR, color: background };
  for (const { index, keepDepth } of scene.priorities) {
    state = drawAll(order.priorities[index]!, keepDepth ? state : { ...state, depth: -Infinity }, point);
  }
  if (state.doubt)
    throw new Error(
      `The pixel at (${Math.floor(x)}, ${Math.floor(y)}) is under ${state.doubt}. Test it in a browser, or use drawList().`,
    );
  const alpha = Math.max(...state.color);
  const byte = (value: number) => Math.round(value * 255 + 1e-6);
  const [red = 0, green = 0, blue = 0] = state.color.map((value) => (byte(alpha) > 0 ? byte(value / alpha) : 0));
  return { color: [red, green, blue, byte(alpha)] as [number, number, number, number], items: state.items };
}

/** How much of its contents a node lets through: 1, unless it is a mask. */
export function shareAt(node: SceneNode, point: Probe): { share: number; doubt?: string | undefined } {
  const { mask } = node.grouping!;
  const shape = point.order.shapes.get(node);
  if (!mask || !shape) return { share: mask && !mask.invert ? 0 : 1 };
  const { width, height, deviceWidth, deviceHeight } = node.scene.viewport;
  const block = !mask.invert && blockOf(shape);
  if (block)
    return { share: Number(block.contains((point.x * deviceWidth) / width, (point.y * deviceHeight) / height)) };
  const { color, doubt } = drawAll(shape.items, CLEAR, point);
  const share = mask.invert ? 1 - color[3]! : color[3]!;
  return { share: share < FAINT ? 0 : share > 1 - FAINT ? 1 : share, doubt };
}

function drawAll(items: readonly Item[], state: State, point: Probe): State {
  for (const item of items)
    state = item.kind === 'group' ? drawGroup(item, state, point) : drawLeaf(item, state, point);
  return state;
}

/** Lays a premultiplied colour with alpha `a` over `d`. */
function lay(blend: Blend, d: readonly number[], s: readonly number[], a: number): number[] {
  return d.map((value, i) => {
    if (blend === 'normal') return clamp01(value * (1 - a) + (i < 3 ? s[i]! : a));
    if (i === 3) return value;
    return clamp01(blend === 'add' ? value + s[i]! : blend === 'subtract' ? value - s[i]! : value * (1 - a + s[i]!));
  });
}

function drawGroup(group: GroupItem, before: State, point: Probe): State {
  const { translucent, isolate, blend, filters } = group.grouping;
  if (!translucent) return drawAll(group.items, before, point);
  const { share, doubt } = shareAt(group.node, point);
  if (share === 0 && !doubt) return before;
  const o = opacityOf(group) * share;
  let after = drawAll(group.items, isolate ? { ...CLEAR, depth: before.depth } : before, point);
  if (doubt && after !== before) after = { ...after, doubt };
  if (filters) after = filter(group, filters, after, point);
  const color = isolate
    ? lay(
        blend,
        before.color,
        after.color.map((value) => value * o),
        after.color[3]! * o,
      )
    : before.color.map((value, i) => value * (1 - o) + after.color[i]! * o);
  const replaces = o === 1 && !isolate;
  return {
    color,
    depth: keepsDepth(group, share) ? after.depth : before.depth,
    doubt: after.doubt ?? (replaces ? undefined : before.doubt),
    items: replaces ? after.items : [...new Set([...before.items, ...after.items])],
  };
}

function filter(group: GroupItem, filters: Filters, state: State, { x, y }: Point): State {
  const { blur, glow, shader, colorMatrix } = filters;
  const { node } = group;
  const obstacle = blur > 0 ? 'a blur' : glow ? 'a glow' : shader && 'a shader';
  if (obstacle) {
    const contents = addExtent(group, IDENTITY, new Box());
    if (grow(contents, reachOf(filters) * sizeOf(node, contents)).contains(x, y))
      return { ...state, doubt: `${node.label}, and only a GPU can draw ${obstacle}` };
  }
  return colorMatrix ? { ...state, color: recolor(state.color, colorMatrix) } : state;
}

function drawLeaf(leaf: Primitive, state: State, point: Point): State {
  const { blend, flashColor } = leaf.paint;
  const flash = clamp01(leaf.paint.flash);
  for (const fragment of fragmentsOf(leaf, point, true)) {
    if (!fragment.kept || (leaf.depthTest && fragment.z + SAME_DEPTH < state.depth)) continue;
    const texel = fragment.texel ?? [0, 0, 0, 1];
    const coverage = leaf.alpha ? texel[3] : 1;
    const opacity = opacityOf(leaf) * fragment.opacity;
    const source = [0, 1, 2].map(
      (i) =>
        (texel[i]! * channelOf(fragment.color, i) * (1 - flash) + channelOf(rgbOf(flashColor), i) * flash * coverage) *
        opacity,
    );
    const hides = blend === 'normal' && coverage * opacity > 1 - 1e-6;
    const obstacle = obstacleIn(leaf, fragment);
    state = {
      color: lay(blend, state.color, source, coverage * opacity),
      depth: writesDepth(leaf) ? fragment.z : state.depth,
      doubt: obstacle ? `${leaf.node.label}, and only a GPU can draw ${obstacle}` : hides ? undefined : state.doubt,
      items: hides ? [leaf] : [...new Set([...state.items, leaf])],
    };
  }
  return state;
}

function obstacleIn(leaf: Primitive, { texel, mipmapped }: Fragment): string | undefined {
  if (leaf.kind === 'mesh' && !leaf.flat) return 'a model';
  if (leaf.paint.lit) return 'what is lit';
  return leaf.node.needsGpu ?? (mipmapped ? 'mipmaps' : texel ? undefined : 'a texture that is not made of bytes');
}
