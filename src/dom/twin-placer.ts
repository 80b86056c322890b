import { type Bounds, Box } from '../math/box.js';
import { narrow } from '../math/clip.js';
import { identity, type Matrix, type Point } from '../math/matrix.js';
import { isUpright } from '../math/pixel-grid.js';
import { isSmall } from '../render/framing.js';
import type { Instance } from '../render/instance.js';
import { boundsOf } from '../scene/bounds.js';
import { boxOf } from '../scene/input-values.js';
import { hitBoundsOf } from '../scene/inputs.js';
import type { SceneNode } from '../scene/node.js';
import { isScrolling } from '../scene/roles.js';
import { Transform } from '../scene/transform.js';
import type { SpatialTree } from '../spatial/spatial-tree.js';
import { MIRRORED } from '../spatial/traits.js';
import { park, place } from './blocks.js';
import { PARKED, type Twin } from './twin.js';

/** A subtree of more nodes than this is too large to measure whenever something in it moves. */
const MEASURABLE = 1024;

export const isWorld = (node: SceneNode): boolean => !isSmall(node, MEASURABLE);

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

/** Keeps the twins that are near the canvas at their nodes' bounds. The rest are parked, so that a pan costs what is in view. */
export class TwinPlacer {
  /** Those that the last call found near, outermost first. */
  near = new Map<SceneNode, Twin>();
  /** What those that come near are given. */
  cursor = '';

  constructor(private readonly tree: SpatialTree) {}

  /** Returns whether those that are near are other ones. */
  update(root: Instance | null, twins: ReadonlyMap<SceneNode, Twin>): boolean {
    const { traits } = this.tree;
    const { near: before } = this;
    const near = (this.near = new Map<SceneNode, Twin>());
    let [came, left] = [false, false];
    const visit = (instance: Instance): void => {
      const { node, own } = instance;
      if (!(traits[node.handle]! & MIRRORED)) return;
      const twin = twins.get(node);
      if (twin) {
        if (!before.has(node)) [came, twin.element.style.cursor] = [true, this.cursor];
        near.set(node, twin);
        this.follow(twin, instance);
      }
      for (const child of own?.children ?? []) visit(child);
    };
    if (root) visit(root);
    for (const [node, twin] of before) {
      if (near.has(node)) continue;
      left = true;
      twin.place = PARKED;
      park(twin.element);
    }
    return came || left;
  }

  /** Where a twin's node is on the canvas. */
  boundsOf(twin: Twin, node: SceneNode): Bounds {
    if (!this.near.has(node)) return this.measure(node, node.transformOnCanvas().matrix);
    return { ...twin.place, ...cornerOf(twin) };
  }

  private follow(twin: Twin, instance: Instance): void {
    const { node } = instance;
    const m = instance.matrixIn(scratch);
    const isUsual = isUpright(m) && instance.space.flat && !twin.restless;
    if (isUsual && !twin.local && !isRough(node)) twin.local = localHitBoxOf(node);
    if (!isUsual || !twin.local) this.put(twin, this.measure(node, m));
    else if (twin.local.empty) this.put(twin, { x: m[12], y: m[13], width: 0, height: 0 });
    else this.put(twin, onCanvas.clear().addProjected(twin.local, m).toBounds());
  }

  /** For a world, this is only what of the canvas its boxes in the tree cover. */
  private measure(node: SceneNode, m: Readonly<Matrix>): Bounds {
    if (!isRough(node)) return hitBoundsOf(node);
    const { width, height } = node.viewport;
    onCanvas.clear().addProjected(this.tree.addChildBounds(node, node.extent(new Box())), m);
    return narrow(onCanvas, new Box().set(0, 0, width, height)).toBounds();
  }

  private put(twin: Twin, { x, y, width, height }: Bounds): void {
    const outer = cornerOf(twin.outer);
    twin.place = { x: round(x - outer.x), y: round(y - outer.y), width: round(width), height: round(height) };
    place(twin.element, twin.place);
  }
}

const isRough = (node: SceneNode): boolean =>
  typeof node.input?.hitArea !== 'object' && !isScrolling(node) && isWorld(node);

function localHitBoxOf(node: SceneNode): Box {
  const area = node.input?.hitArea;
  return typeof area === 'object' ? boxOf(area) : boundsOf(node, new Transform(node, node.nearestView), false);
}
