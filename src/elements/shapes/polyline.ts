import { isDrawable } from '../../math/box.js';
import { flatten, type Points } from '../../math/path.js';
import * as Dirty from '../../scene/dirty.js';
import { isPoints, prop, type Prop, type ValuesOf } from '../../scene/prop.js';
import { rule } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { checkLimit } from '../limit.js';
import type { Paint } from '../paints/paint-style.js';
import { shapeFeature } from './feature.js';
import type { Outline } from './outline.js';
import { OutlineNode } from './outline-node.js';
import { paintOf, shapeProps, type ShapeDefaults, type ShapeProps } from './shape.js';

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

const pointProps = (extra: Partial<Prop<Points>> = {}) => ({
  ...shapeProps(),
  points: {
    ...prop(rule<Points>('points as [x, y, x, y], [[x, y], [x, y]] or [{ x, y }]', isPoints), [], Dirty.Geometry),
    ...extra,
  },
});

abstract class PointsNode extends OutlineNode<ValuesOf<ReturnType<typeof pointProps>>> {
  /** x, y, x, y, or none if there are too many. */
  protected readPoints(): number[] {
    const { points } = this.values;
    const count = typeof points[0] === 'number' ? points.length / 2 : points.length;
    return checkLimit(this, 'points', points, count, 'points', MAX_POINTS) ? flatten(points) : [];
  }
}

const hasOnlyGaps = (points: Points) => flatten(points).every((value) => isDrawable(value) || Number.isNaN(value));

class LineElement extends PointsNode {
  protected override get fillPaint(): undefined {
    return undefined;
  }

  protected override get strokePaint(): Paint | undefined {
    const { stroke, fill = 0xffffff } = this.values;
    return paintOf(stroke === undefined ? fill : stroke);
  }

  protected trace(outline: Outline): void {
    const points = this.valid ? this.readPoints() : [];
    for (let i = 0, joins = false; i < points.length; i += 2) {
      const isGap = Number.isNaN(points[i]! + points[i + 1]!);
      if (!isGap) outline[joins ? 'lineTo' : 'moveTo'](points[i]!, points[i + 1]!);
      joins = !isGap;
    }
  }
}

class PolygonElement extends PointsNode {
  protected trace(outline: Outline): void {
    const points = this.readPoints();
    if (points.length < 4 || !points.every(isDrawable)) return;
    outline.moveTo(points[0]!, points[1]!);
    for (let i = 2; i < points.length; i += 2) outline.lineTo(points[i]!, points[i + 1]!);
    outline.close();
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
