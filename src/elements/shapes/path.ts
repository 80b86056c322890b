import { Box, isDrawable } from '../../math/box.js';
import type { Color } from '../../math/color.js';
import { distanceTo, encloses, flatten, type Points } from '../../math/path.js';
import * as Dirty from '../../scene/dirty.js';
import { colorOf, isPoints, prop, type ValuesOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { rule } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { cellsOf } from './cells.js';
import { PATH } from './path-material.js';
import { ShapeNode, shapeProps, type ShapeDefaults, type ShapeProps } from './shape.js';

export interface LineProps extends ShapeProps, TreeProps<LineNode> {
  points: Points;
}
export interface LineNode extends NodeOf<LineProps, ShapeDefaults> {}

export interface PolygonProps extends ShapeProps, TreeProps<PolygonNode> {
  /** The last is joined to the first. It may be concave, or cross itself. */
  points: Points;
}
export interface PolygonNode extends NodeOf<PolygonProps, ShapeDefaults> {}

const MAX_POINTS = 100_000;
/** What a path may take of the table of details. Past it, the cells are made larger. */
const MAX_TEXELS = 2 ** 19;

const pathProps = () => ({
  ...shapeProps(),
  points: prop(rule<Points>('points as [x, y, x, y], [[x, y], [x, y]] or [{ x, y }]', isPoints), [], Dirty.Geometry),
});

const area = /* @__PURE__ */ new Box();

class PathNode extends ShapeNode<ValuesOf<ReturnType<typeof pathProps>>> {
  protected override get composite(): boolean {
    return true;
  }

  override extent(out: Box): Box {
    return boxAround(this.vertices(), this.reach, this.reach, out);
  }

  override covers(x: number, y: number): boolean {
    return super.covers(x, y) && distanceTo(this.vertices(), x, y) <= this.reach;
  }

  protected emitShape(sink: QuadSink): void {
    const { quad } = sink;
    const { reach, roomX, roomY } = this;
    const points = this.vertices();
    if (boxAround(points, reach + roomX, reach + roomY, area).empty) return;
    const room = Math.max(roomX, roomY);
    // A pixel pays for each segment of its cell, so a path of many gets small cells.
    let side = Math.max(room * Math.max(32 / Math.sqrt(1 + points.length / 500), 4), reach * 2);
    const cut = () => cellsOf(points, area, side, reach + room * 2, this.fillColor !== undefined);
    let cells = cut();
    while (cells.reduce((sum, { segments }) => sum + segments.length, 0) > MAX_TEXELS) {
      side *= 4;
      cells = cut();
    }
    quad.bitmap = null;
    for (const { left, top, right, bottom, x, y, winding, segments } of cells) {
      for (let i = 0; i < 4; i++) {
        quad.setCorner(
          i,
          i & 1 ? right : left,
          i & 2 ? bottom : top,
          (i & 1 ? right : left) - x,
          (i & 2 ? bottom : top) - y,
        );
      }
      quad.setMaterial(PATH);
      quad.addParams(segments.length, winding, reach, 0);
      this.addColors(quad);
      for (const i of segments)
        quad.addParams(points[i]! - x, points[i + 1]! - y, points[i + 2]! - x, points[i + 3]! - y);
      sink.add();
    }
  }

  /** x, y, x, y. */
  protected vertices(): number[] {
    const { points } = this.values;
    const count = typeof points[0] === 'number' ? points.length / 2 : points.length;
    if (count > MAX_POINTS) {
      this.reportInvalid('points', points, `It has ${count} points, and the limit is ${MAX_POINTS}.`);
      return [];
    }
    const flat = flatten(points);
    return flat.every(isDrawable) ? flat : [];
  }
}

function boxAround(points: readonly number[], x: number, y: number, out: Box): Box {
  out.clear();
  if (points.length < 4) return out;
  for (let i = 0; i < points.length; i += 2) out.addPoint(points[i]!, points[i + 1]!, 0);
  return out.set(out.left - x, out.top - y, out.right + x, out.bottom + y);
}

class LineElement extends PathNode {
  protected override get fillColor(): undefined {
    return undefined;
  }

  protected override get strokeColor(): Color | undefined {
    const { stroke, fill = 0xffffff } = this.values;
    return colorOf(stroke === undefined ? fill : stroke);
  }
}

class PolygonElement extends PathNode {
  override covers(x: number, y: number): boolean {
    return encloses(this.vertices(), x, y) || super.covers(x, y);
  }
  protected override vertices(): number[] {
    const points = super.vertices();
    return points.length < 4 ? [] : points.concat(points.slice(0, 2));
  }
}

/** A line through points, with round joins and ends. It covers no pixel twice, so it fades evenly. */
export const Line: SceneElement<LineProps> = /* @__PURE__ */ defineElement(
  'Line',
  LineElement,
  /* @__PURE__ */ pathProps(),
);

/** A closed shape, filled by the non-zero rule as in SVG. */
export const Polygon: SceneElement<PolygonProps> = /* @__PURE__ */ defineElement(
  'Polygon',
  PolygonElement,
  /* @__PURE__ */ pathProps(),
);
