import { type Bounds, Box } from '../math/box.js';
import { identity, type Point } from '../math/matrix.js';
import { isUpright } from '../math/pixel-grid.js';
import type { Instance } from '../render/instance.js';
import { boundsOf } from '../scene/bounds.js';
import { boxOf } from '../scene/input-values.js';
import { hitBoundsOf } from '../scene/inputs.js';
import type { SceneNode } from '../scene/node.js';
import { Transform } from '../scene/transform.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import { MIRRORED } from '../spatial/traits.js';
import { place } from './blocks.js';
import type { Twin } from './twin.js';

/** Where a twin waits until its node first comes near the canvas. */
export const PARKED: Bounds = { x: -1e5, y: -1e5, width: 1, height: 1 };

const scratch = /* @__PURE__ */ identity();
const onCanvas = /* @__PURE__ */ new Box();

/** Rounding keeps a twin that moves with the one around it from being written again. */
const round = (length: number) => Math.round(length * 1024) / 1024;

/** Where a twin's element is on the canvas, as it was last placed. */
export function cornerOf(twin: Twin | undefined): Point {
  let [x, y] = [0, 0];
  for (; twin; twin = twin.outer) [x, y] = [x + twin.place.x, y + twin.place.y];
  return { x, y };
}

/**
 * Keeps the twins that are near the canvas at their nodes' bounds. The rest are left where they last were, which is off
 * it, so that a pan costs what is in view.
 */
export class TwinPlacer {
  /** Those that the last call found near, outermost first. */
  near = new Map<SceneNode, Twin>();

  /** Returns whether those that are near are other ones. */
  update(root: Instance | null, twins: ReadonlyMap<SceneNode, Twin>, { traits }: SpatialTree): boolean {
    const { near: before } = this;
    const near = (this.near = new Map<SceneNode, Twin>());
    let [came, left] = [false, false];
    const visit = (instance: Instance): void => {
      const { node, own } = instance;
      if (!(traits[node.handle]! & MIRRORED)) return;
      const twin = twins.get(node);
      if (twin) {
        came ||= !before.has(node);
        near.set(node, twin);
        this.follow(twin, instance);
      }
      for (const child of own?.children ?? []) visit(child);
    };
    if (root) visit(root);
    for (const [node, twin] of before) {
      if (near.has(node)) continue;
      left = true;
      if (twins.get(node) === twin) this.put(twin, node.shown ? hitBoundsOf(node) : PARKED);
    }
    return came || left;
  }

  private follow(twin: Twin, instance: Instance): void {
    const { node } = instance;
    const m = instance.matrixIn(scratch);
    if (!isUpright(m) || !instance.space.flat || twin.restless) return this.put(twin, hitBoundsOf(node));
    twin.local ??= localHitBoxOf(node);
    this.put(
      twin,
      twin.local.empty
        ? { x: m[12], y: m[13], width: 0, height: 0 }
        : onCanvas.clear().addProjected(twin.local, m).toBounds(),
    );
  }

  private put(twin: Twin, { x, y, width, height }: Bounds): void {
    const outer = cornerOf(twin.outer);
    twin.place = { x: round(x - outer.x), y: round(y - outer.y), width: round(width), height: round(height) };
    place(twin.element, twin.place);
  }
}

function localHitBoxOf(node: SceneNode): Box {
  const area = node.input?.hitArea;
  return typeof area === 'object' ? boxOf(area) : boundsOf(node, new Transform(node, node.nearestView), false);
}
