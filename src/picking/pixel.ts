import { applyBlend, BLEND_MODES } from '../frame/blend-modes.js';
import { channelOf, clamp01, rgbOf } from '../math/color.js';
import type { Point } from '../math/matrix.js';
import { GroupItem, opacityOf, type Item } from '../render/items.js';
import type { Primitive } from '../render/primitive.js';
import { fragmentsOf } from './fragments.js';
import type { Picker, PixelState, Probe } from './picker.js';
import { keepsDepth, SAME_DEPTH } from './walls.js';

export const CLEAR_PIXEL: PixelState = { color: [0, 0, 0, 0], depth: -Infinity, doubt: undefined, items: [] };

/** The colour at a point, in 0..255 with straight alpha, and the items that made it. It throws if it cannot tell. */
export function pixelAt(picker: Picker, x: number, y: number) {
  const { scene, canvas } = picker.builder;
  const { priorities } = canvas.sorted();
  const probe = picker.probeAt(x, y);
  let state: PixelState = { ...CLEAR_PIXEL, color: scene.canvas.background };
  for (const { index, keepDepth } of scene.priorities) {
    state = drawItems(priorities[index]!, keepDepth ? state : { ...state, depth: -Infinity }, probe);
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

/** A pixel after some items have been drawn over it. */
export function drawItems(items: readonly Item[], state: PixelState, probe: Probe): PixelState {
  for (const item of items)
    state = item instanceof GroupItem ? drawGroup(item, state, probe) : drawPrimitive(item, state, probe);
  return state;
}

function drawGroup(group: GroupItem, before: PixelState, probe: Probe): PixelState {
  const { translucent, isolate, blend, filters } = group.grouping;
  if (!translucent) return drawItems(group.items, before, probe);
  const { share, doubt } = probe.picker.shareAt(group.node, probe);
  if (share === 0 && !doubt) return before;
  const opacity = opacityOf(group) * share;
  let after = drawItems(group.items, isolate ? { ...CLEAR_PIXEL, depth: before.depth } : before, probe);
  if (doubt && after !== before) after = { ...after, doubt };
  if (filters) after = probe.picker.filterPixel(group, after, probe);
  const faded = after.color.map((value) => value * opacity);
  const color = isolate
    ? applyBlend(BLEND_MODES[blend].state, faded, before.color)
    : before.color.map((value, i) => value * (1 - opacity) + faded[i]!);
  const replaces = opacity === 1 && !isolate;
  return {
    color,
    depth: keepsDepth(group, share) ? after.depth : before.depth,
    doubt: after.doubt ?? (replaces ? undefined : before.doubt),
    items: replaces ? after.items : [...new Set([...before.items, ...after.items])],
  };
}

function drawPrimitive(primitive: Primitive, state: PixelState, point: Point): PixelState {
  const { blend, flashColor } = primitive.paint;
  const flash = clamp01(primitive.paint.flash);
  for (const fragment of fragmentsOf(primitive, point, true)) {
    if (!fragment.kept || (primitive.key.depthTest && fragment.z + SAME_DEPTH < state.depth)) continue;
    const texel = fragment.texel ?? [0, 0, 0, 1];
    const coverage = primitive.alpha ? texel[3] : 1;
    const opacity = opacityOf(primitive) * fragment.opacity;
    const channel = (i: number) =>
      texel[i]! * channelOf(fragment.color, i) * (1 - flash) + channelOf(rgbOf(flashColor), i) * flash * coverage;
    const source = [channel(0), channel(1), channel(2), coverage].map((value) => value * opacity);
    const hides = blend === 'normal' && coverage * opacity > 1 - 1e-6;
    const obstacle = primitive.needsGpu ?? (fragment.texel ? undefined : 'a texture that is not made of bytes');
    state = {
      color: applyBlend(BLEND_MODES[blend].state, source, state.color),
      depth: primitive.writesDepth ? fragment.z : state.depth,
      doubt: obstacle
        ? `${primitive.node.label}, and only a GPU can draw ${obstacle}`
        : hides
          ? undefined
          : state.doubt,
      items: hides ? [primitive] : [...new Set([...state.items, primitive])],
    };
  }
  return state;
}
