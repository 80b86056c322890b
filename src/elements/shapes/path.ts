import { isDrawable } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import { type Prop, prop, type ValuesOf } from '../../scene/prop.js';
import { aString, oneOf } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { checkLimit } from '../limit.js';
import { shapeFeature } from './feature.js';
import { type ShapeGeometry, Subpaths } from './geometry.js';
import { LONGEST_DATA, parsePath, tracePath } from './path-data.js';
import { paintedShape, type Shape } from './shape.js';
import { ShapeNode } from './shape-node.js';
import { type ShapeDefaults, type ShapeProps, shapeProps } from './shape-props.js';

export interface PathProps extends ShapeProps, TreeProps<PathNode> {
  /** SVG path data, with curves, arcs, relative commands and subpaths. */
  d: string;
  /** Which parts are inside, where the path crosses itself. As in SVG. @default 'nonzero' */
  fillRule?: 'nonzero' | 'evenodd' | undefined;
}

export interface PathNode extends NodeOf<PathProps, ShapeDefaults | 'fillRule'> {}

const d: Prop<string> = {
  rule: aString,
  initial: '',
  change: Dirty.Description,
  veto(value) {
    const parsed = typeof value === 'string' ? parsePath(value) : undefined;
    return typeof parsed === 'string' ? parsed : undefined;
  },
  isFinite: (value) =>
    commandsOf(value).every((command) => command.every((part) => typeof part === 'string' || isDrawable(part))),
};

/** The data has passed its veto. */
const commandsOf = (data: string) => parsePath(data) as Exclude<ReturnType<typeof parsePath>, string>;

const pathProps = () => ({
  ...shapeProps(),
  d,
  fillRule: prop(oneOf(['nonzero', 'evenodd']), 'nonzero', Dirty.Geometry),
});

class PathElement extends ShapeNode<ValuesOf<ReturnType<typeof pathProps>>> {
  protected createGeometry(): Subpaths {
    const { d: data } = this.values;
    const fits = checkLimit(this, 'd', data, data.length, 'characters', LONGEST_DATA);
    const commands = fits && this.valid ? commandsOf(data) : [];
    return new Subpaths((sink) => tracePath(commands, sink));
  }

  protected override describe(geometry: ShapeGeometry): Shape {
    return paintedShape(geometry, this.values, this.values.fillRule === 'evenodd');
  }
}

/** Any shape that SVG path data can describe. It is smooth at any zoom, and covers no pixel twice. */
export const Path: SceneElement<PathProps> = /* @__PURE__ */ defineElement(
  'Path',
  PathElement,
  /* @__PURE__ */ pathProps(),
  [shapeFeature],
);
