import { type Bounds, Box } from '../../math/box.js';
import {
  copy,
  determinant,
  identity,
  IDENTITY,
  invert,
  type Matrix,
  multiply,
  scale,
  translate,
} from '../../math/matrix.js';
import { GroupItem, type Item } from '../../render/items.js';
import { effectScaleOf, nearnessOf } from '../../scene/filters.js';
import type { Transform } from '../../scene/transform.js';
import { screenOf, type View } from '../../scene/view.js';
import { PLANE } from './command.js';

/** A plane that shows less than this share of its area is too near edge-on to measure in. */
const EDGE_ON = 0.02;

const scratch = /* @__PURE__ */ identity();
const product = /* @__PURE__ */ identity();
const toCanvas = /* @__PURE__ */ identity();
const bounds = /* @__PURE__ */ new Box();
const extent = /* @__PURE__ */ new Box();

/** The elements of a matrix that act on its plane z = 0, as three columns. */
const COLUMNS = [0, 1, 3, 0, 4, 5, 7, 0, 12, 13, 15, 0];

/** How the own space of an element with filters lies on the canvas. */
export class Plane {
  /** As a record has them: see `PLANE`. */
  readonly numbers = new Float64Array(PLANE.size * 4);
  /** Logical pixels of the canvas into its own space. */
  private readonly toOwn = identity();

  /** `contents` is about where they are, in logical pixels. With `item`, the bounds are its own. */
  set({ viewport }: View, transform: Transform, contents: Box, item?: Item): void {
    this.store(viewport, planeOf(transform, contents, toCanvas));
    if (item) this.storeBounds(addExtent(item, this.toOwn, bounds.clear()));
  }

  /** Makes it the canvas's own, of which a view may show a part. */
  setToScreen(view: View): void {
    const { x = 0, y = 0 } = view.crop ?? {};
    translate(copy(toCanvas, IDENTITY), -x, -y, 0);
    this.store(view.viewport, toCanvas);
    const { x: left, y: top, width: across, height: down } = canvasOf(view);
    this.storeBounds(bounds.set(left, top, left + across, top + down));
  }

  private store({ width, height, deviceWidth, deviceHeight }: View['viewport'], m: Matrix): void {
    const { numbers } = this;
    invert(this.toOwn, m);
    scale(copy(scratch, IDENTITY), deviceWidth / width, deviceHeight / height, 1);
    invert(scratch, multiply(product, scratch, m));
    for (const [i, element] of COLUMNS.entries()) {
      numbers[PLANE.toOwn * 4 + i] = scratch[element]!;
      numbers[PLANE.toCanvas * 4 + i] = product[element]!;
    }
  }

  private storeBounds(box: Box): void {
    const { x, y, width, height } = box.toBounds();
    this.numbers.set([x, y, width, height], PLANE.bounds * 4);
  }
}

/** The canvas, in device pixels of a view that may be only a part of it. */
export function screenInPixels(view: View, out: Box, area: Bounds = { x: 0, y: 0, ...screenOf(view) }): Box {
  const { width, height, deviceWidth, deviceHeight } = view.viewport;
  const { x = 0, y = 0 } = view.crop ?? {};
  const across = (at: number) => Math.round(((at - x) * deviceWidth) / width);
  const down = (at: number) => Math.round(((at - y) * deviceHeight) / height);
  return out.set(across(area.x), down(area.y), across(area.x + area.width), down(area.y + area.height));
}

/** What a post-process takes for the canvas. In the export of a node, that is the export. */
export const canvasOf = (view: View): Bounds =>
  (view.drawsRoot && view.crop?.area) || { x: 0, y: 0, ...screenOf(view) };

/** Sets `out` to take an effect's plane onto the canvas, whatever z is. Edge-on, a plane that faces the screen stands in. */
function planeOf(transform: Transform, contents: Box, out: Matrix): Matrix {
  const m = copy(out, transform.matrix);
  m[2] = m[6] = m[8] = m[9] = m[11] = m[14] = 0;
  m[10] = 1;
  const size = effectScaleOf(transform, contents);
  // With w as its third row and column, the determinant is the plane's area on the canvas, times w cubed.
  const rows = copy(scratch, m);
  [rows[2], rows[6], rows[8], rows[9], rows[10]] = [m[3], m[7], m[12], m[13], m[15]];
  if (Math.abs(determinant(rows)) * nearnessOf(transform, contents) ** 3 > EDGE_ON * size * size) return m;
  translate(copy(m, IDENTITY), (contents.left + contents.right) / 2, (contents.top + contents.bottom) / 2, 0);
  scale(m, size, size, 1);
  return m;
}

/** Adds the box of an item, as `fromCanvas` sees it. */
export function addExtent(item: Item, fromCanvas: Readonly<Matrix>, box: Box): Box {
  if (item instanceof GroupItem) {
    for (let i = 0; i < item.items.length; i++) addExtent(item.items[i]!, fromCanvas, box);
    return box;
  }
  const m = item.instance.matrixIn(scratch);
  // What covers the canvas has no extent of its own.
  if (item.node.extent(extent).empty) return box.addProjected(item.node.addOwnBounds(extent, m), fromCanvas);
  return box.addProjected(extent, multiply(product, fromCanvas, m));
}
