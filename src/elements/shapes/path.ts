import { Box, isDrawable } from '../../math/box.js';
import type { Color } from '../../math/color.js';
import { distanceTo, encloses, flatten, type Points } from '../../math/path.js';
import { narrowToView } from '../../scene/detail.js';
import * as Dirty from '../../scene/dirty.js';
import type { Footprint } from '../../scene/footprint.js';
import { colorOf, isPoints, prop, type ValuesOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { rule } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { Cells, cellSideOf } from './cells.js';
import { shapeFeature } from './feature.js';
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
/** What a path may take of the table of parameters. Past it, the cells are made larger. */
const MAX_TEXELS = 2 ** 19;

const pathProps = () => ({
  ...shapeProps(),
  points: prop(rule<Points>('points as [x, y, x, y], [[x, y], [x, y]] or [{ x, y }]', isPoints), [], Dirty.Geometry),
});

const area = /* @__PURE__ */ new Box();
const cells = /* @__PURE__ */ new Cells();

class PathNode extends ShapeNode<ValuesOf<ReturnType<typeof pathProps>>> {
  private flat: number[] | null = null;

  override get fitsTo(): 'view' {
    return 'view';
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'points') this.flat = null;
  }

  override isMisfit(footprint: Footprint): boolean {
    return super.isMisfit(footprint) && !narrowToView(this.extent(area), this, footprint).empty;
  }

  protected override get composite(): boolean {
    return true;
  }

  override extent(out: Box): Box {
    return boxAround(this.vertices, this.reach, this.reach, out);
  }

  override covers(x: number, y: number): boolean {
    return super.covers(x, y) && distanceTo(this.vertices, x, y) <= this.reach;
  }

  protected emitShape(sink: QuadSink): void {
    const { quad } = sink;
    const { reach, roomX, roomY } = this;
    const points = this.vertices;
    if (boxAround(points, reach + roomX, reach + roomY, area).empty) return;
    const room = Math.max(roomX, roomY);
    const filled = this.fillColor !== undefined;
    let side = Math.max(cellSideOf(points, area, room, filled), reach * 2);
    for (; cells.cut(points, area, side, reach + room * 2, filled) > MAX_TEXELS; side *= 4);

    quad.bitmap = null;
    quad.setMaterial(PATH);
    quad.addParams(0, 0, reach, 0);
    this.addColors(quad);
    const { params, paramCount } = quad;
    while (cells.next()) {
      const { left, top, right, bottom, x, y, winding, from, to } = cells;
      quad.setCorner(0, left, top, left - x, top - y);
      quad.setCorner(1, right, top, right - x, top - y);
      quad.setCorner(2, left, bottom, left - x, bottom - y);
      quad.setCorner(3, right, bottom, right - x, bottom - y);
      params[0] = to - from;
      params[1] = winding;
      quad.paramCount = paramCount;
      for (let entry = from; entry < to; entry++) {
        const i = cells.segments[entry]!;
        quad.addParams(points[i]! - x, points[i + 1]! - y, points[i + 2]! - x, points[i + 3]! - y);
      }
      sink.add();
    }
  }

  /** x, y, x, y. */
  protected get vertices(): readonly number[] {
    return this.mounted ? (this.flat ??= this.readPoints()) : this.readPoints();
  }

  protected readPoints(): number[] {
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
    return encloses(this.vertices, x, y) || super.covers(x, y);
  }

  protected override readPoints(): number[] {
    const points = super.readPoints();
    if (points.length < 4) return [];
    points.push(points[0]!, points[1]!);
    return points;
  }
}

/** A line through points, with round joins and ends. It covers no pixel twice, so it fades evenly. */
export const Line: SceneElement<LineProps> = /* @__PURE__ */ defineElement(
  'Line',
  LineElement,
  /* @__PURE__ */ pathProps(),
  [shapeFeature],
);

/** A closed shape, filled by the non-zero rule as in SVG. */
export const Polygon: SceneElement<PolygonProps> = /* @__PURE__ */ defineElement(
  'Polygon',
  PolygonElement,
  /* @__PURE__ */ pathProps(),
  [shapeFeature],
);
