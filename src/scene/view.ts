import type { Rgba, Viewport } from '../frame/frame.js';
import { type Bounds, Box } from '../math/box.js';
import { grow } from '../math/clip.js';
import type { Point } from '../math/matrix.js';
import type { CameraSource, ScreenSize } from './camera-matrices.js';
import { chainOf } from './chain.js';
import { MAX_SPREAD } from './filters.js';
import type { SceneNode } from './node.js';

/** In pixels: how far past a view something may be, and still touch it by filtering or snapping. */
export const SLACK = 4;

/**
 * One way of looking at a subtree: the canvas, a render texture, a `<View>` or an export. It only says what to show.
 * All that follows from that is the frame builder's, so a node can be in any number of views.
 */
export interface View {
  /** Its own transform plays no part. Only its children are drawn, unless `drawsRoot` is set. */
  readonly root: SceneNode;
  /** A change makes it another object. */
  readonly viewport: Viewport;
  /** Premultiplied. */
  readonly background: Rgba;
  readonly drawsRoot?: boolean | undefined;
  /** A camera that the root is seen through. */
  readonly camera?: CameraSource | undefined;
  /** Set if it shows a rectangle of a canvas of some other size. */
  readonly crop?: Crop | undefined;
  /** Set if only this part of it is asked about. */
  readonly window?: Box;
  /** The names of the priorities that it shows. By default, all. */
  readonly priorities?: readonly string[] | undefined;
}

/** Where the viewport of an export starts on the canvas that it stands in for. */
export interface Crop extends Point {
  readonly screen: ScreenSize;
  /** All that is exported, if it is an export. */
  readonly area?: Bounds;
  /** Whether the whole export lies within that canvas, so that the canvas's edges are its own. */
  readonly isOnScreen: boolean;
}

/** What the cameras of a view centre on. */
export const screenOf = ({ crop, viewport }: View): ScreenSize => crop?.screen ?? viewport;

/** Whether a list of priorities has that of a node. With no list, all are shown. */
export function lists(priorities: readonly string[] | undefined, node: SceneNode): boolean {
  const name = chainOf(node).find(({ values }) => values.priority !== undefined)?.values.priority;
  return priorities?.includes(name ?? node.scene.priorities[0]!.name) ?? true;
}

/** The logical pixels in a pixel, where that is the larger of a logical and a device one. */
export const pixelOf = ({ width, deviceWidth }: Viewport): number => Math.max(width / deviceWidth || 1, 1);

const windows = /* @__PURE__ */ new WeakMap<Viewport, { plain: Box; spread: Box }>();

/** Where things may show from, in logical pixels. An effect spreads them in from further off. */
export function windowOf(viewport: Viewport, inEffect: boolean): Box {
  let known = windows.get(viewport);
  if (!known) {
    const around = (margin: number) =>
      grow(new Box().set(0, 0, viewport.width, viewport.height), margin * pixelOf(viewport));
    windows.set(viewport, (known = { plain: around(SLACK), spread: around(SLACK + MAX_SPREAD) }));
  }
  return inEffect ? known.spread : known.plain;
}
