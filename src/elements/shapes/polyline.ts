import { isDrawable } from '../../math/box.js';
import { flatten, type Points } from '../../math/path.js';
import * as Dirty from '../../scene/dirty.js';
import type { SceneNode } from '../../scene/node.js';
import { isPoints, type Prop, prop, type ValuesOf } from '../../scene/prop.js';
import { rule } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { checkLimit } from '../limit.js';
import { shapeFeature } from './feature.js';
import { type PathSink, type ShapeGeometry, Subpaths } from './geometry.js';
import { paintOf, type Shape } from './shape.js';
import { ShapeNode } from './shape-node.js';
import { type ShapeDefaults, type ShapeProps, shapeProps } from './shape-props.js';
import { thin } from './thinning.js';

export interface LineProps extends ShapeProps, TreeProps<LineNode> {
  /** The corners, in order. A point with a `NaN` is a gap. */
  points: Points;
}
export interface LineNode extends NodeOf<LineProps, ShapeDefaults> {}

export interface PolygonProps extends ShapeProps, TreeProps<PolygonNode> {
  /** The corners, of which the last is joined to the first. It may be concave, or cross itself. */
  points: Points;
}
export interface PolygonNode extends NodeOf<PolygonProps, ShapeDefaults> {}

const MAX_POINTS = 100_000;
/** A line with fewer is not worth thinning. */
const DENSE_POINTS = 256;

const pointProps = (extra: Partial<Prop<Points>> = {}) => ({
  ...shapeProps(),
  points: {
    ...prop(rule<Points>('points as [x, y, x, y], [[x, y], [x, y]] or [{ x, y }]', isPoints), [], Dirty.Description),
    ...extra,
  },
});

type PointValues = ValuesOf<ReturnType<typeof pointProps>>;

/** x, y, x, y, or none if they are too many or cannot be drawn. */
function readPoints(node: SceneNode<PointValues>): number[] {
  const { points } = node.values;
  const count = typeof points[0] === 'number' ? points.length / 2 : points.length;
  return node.valid && checkLimit(node, 'points', points, count, 'points', MAX_POINTS) ? flatten(points) : [];
}

const hasOnlyGaps = (points: Points) => flatten(points).every((value) => isDrawable(value) || Number.isNaN(value));

function traceLine(points: readonly number[], sink: PathSink): void {
  for (let i = 0, joins = false; i < points.length; i += 2) {
    const isGap = Number.isNaN(points[i]! + points[i + 1]!);
    if (!isGap && joins) sink.lineTo(points[i]!, points[i + 1]!);
    else if (!isGap) sink.moveTo(points[i]!, points[i + 1]!);
    joins = !isGap;
  }
}

class LineElement extends ShapeNode<PointValues> {
  protected createGeometry(): Subpaths {
    const points = readPoints(this);
    return new Subpaths((sink) => {
      const column = points.length > DENSE_POINTS * 2 && sink.tracing?.column;
      traceLine(column ? thin(points, column) : points, sink);
    });
  }

  protected override insideOf(shape: Shape): Shape {
    return { ...shape, stroke: 0xffffff };
  }

  protected override describe(geometry: ShapeGeometry): Shape {
    const { values } = this;
    const { stroke, fill = values.backdropFilters ? 'transparent' : 0xffffff } = values;
    return { geometry, fill: undefined, stroke: paintOf(stroke === undefined ? fill : stroke), evenOdd: false, values };
  }
}

class PolygonElement extends ShapeNode<PointValues> {
  protected createGeometry(): Subpaths {
    const points = readPoints(this);
    return new Subpaths((sink) => {
      if (points.length < 4 || !points.every(isDrawable)) return;
      traceLine(points, sink);
      sink.close();
    });
  }
}

/** A line through points. It covers no pixel twice, so it fades evenly. */
export const Line: SceneElement<LineProps> = /* @__PURE__ */ defineElement(
  'Line',
  LineElement,
  /* @__PURE__ */ pointProps({ isFinite: hasOnlyGaps }),
  [shapeFeature],
);

/** A closed shape, filled by the non-zero rule as in SVG. */
export const Polygon: SceneElement<PolygonProps> = /* @__PURE__ */ defineElement(
  'Polygon',
  PolygonElement,
  /* @__PURE__ */ pointProps(),
  [shapeFeature],
);
