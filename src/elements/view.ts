import type { RefObject } from 'react';
import { viewFeature } from '../features/view/index.js';
import { VIEW, type ViewPicture, type ViewSource } from '../features/view/source.js';
import type { Mutable, Viewport } from '../frame/frame.js';
import { Box } from '../math/box.js';
import { alphaOf, type Color, multiplyRgb, premultiplied, rgbOf } from '../math/color.js';
import type { Matrix } from '../math/matrix.js';
import { CameraMatrices, type CameraSource, type ScreenSize } from '../scene/camera-matrices.js';
import * as Dirty from '../scene/dirty.js';
import type { Footprint } from '../scene/footprint.js';
import { SceneNode } from '../scene/node.js';
import { aColor, type Prop, prop, type ValuesOf } from '../scene/prop.js';
import type { QuadSink } from '../scene/quad.js';
import type { View as ViewOfScene } from '../scene/view.js';
import { aSize, isRecord, oneOf, rule, show } from '../validate/rules.js';
import { applyLens, type CameraProps } from './camera.js';
import { commonProps, type NodeOf, type Priority, type SceneNode as AnyNode, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { type PaintDefaults, type PaintProps, paintProps } from './paint.js';
import { anAnchor, type Anchor, anchored, QuadNode } from './quad-node.js';
import { resolutionOf } from './text/resolution.js';

/** The props of a `Camera` that say how it looks at the world. */
export type ViewCamera = Pick<CameraProps, (typeof CAMERA_NAMES)[number]>;

export interface ViewProps extends PaintProps, TreeProps<ViewNode> {
  /** The node whose children it shows, or a ref to that. Its own transform, opacity and `visible` play no part. */
  of: AnyNode | RefObject<AnyNode | null | undefined> | null | undefined;
  /** The props of the `Camera` that they are seen through. With none, its top left is their origin. */
  camera?: ViewCamera | undefined;
  /** In logical pixels. @default 256 */
  width?: number | undefined;
  /** In logical pixels. @default 256 */
  height?: number | undefined;
  /** The point of it that sits at its position: 0 is the top left, and 1 the bottom right. @default 0.5 */
  anchor?: Anchor | undefined;
  /** Any colour. @default 'transparent' */
  background?: Color | undefined;
  /** The names of the priorities to show. @default all */
  priorities?: readonly Priority[] | undefined;
}

export interface ViewNode extends NodeOf<
  ViewProps,
  PaintDefaults | 'alpha' | 'width' | 'height' | 'anchor' | 'background'
> {}

const CAMERA_NAMES = [
  'x',
  'y',
  'z',
  'zoom',
  'rotation',
  'rotationX',
  'rotationY',
  'skewX',
  'skewY',
  'scale',
  'scaleX',
  'scaleY',
  'perspective',
  'offsetX',
  'offsetY',
] as const;

const isRef = (value: unknown): value is RefObject<unknown> =>
  isRecord(value) && !(value instanceof SceneNode) && 'current' in value;

const of: Prop<SceneNode | RefObject<unknown> | undefined> = {
  rule: /* @__PURE__ */ rule('a node, or a ref to one', (value) => value instanceof SceneNode || isRef(value)),
  initial: undefined,
  change: Dirty.Geometry,
};

const camera: Prop<ViewCamera | undefined> = {
  rule: /* @__PURE__ */ rule('the props of a <Camera>, such as { x, y, zoom }', isRecord),
  initial: undefined,
  change: Dirty.Picture,
  veto(value) {
    for (const [name, field] of Object.entries(isRecord(value) ? value : {})) {
      if (!(CAMERA_NAMES as readonly string[]).includes(name))
        return `A camera has no ${show(name)}. It takes ${CAMERA_NAMES.join(', ')}.`;
      if (field !== undefined && field !== null && typeof field !== 'number') return `Expected ${name} to be a number.`;
    }
    return undefined;
  },
};

const priorities: Prop<readonly string[] | undefined> = {
  rule: /* @__PURE__ */ rule('a list of priorities', Array.isArray),
  initial: undefined,
  change: Dirty.Geometry,
  veto: (value, { scene }) =>
    Array.isArray(value) && !value.every((name) => scene.priorityByName.has(name as string))
      ? `For each: ${oneOf([...scene.priorityByName.keys()]).expected}`
      : undefined,
};

const viewProps = () => ({
  ...commonProps(),
  ...paintProps(),
  of,
  camera,
  width: prop(aSize, 256, Dirty.Geometry),
  height: prop(aSize, 256, Dirty.Geometry),
  anchor: prop(anAnchor, 0.5, Dirty.Geometry),
  background: prop(aColor, 'transparent', Dirty.Picture),
  priorities,
});

/** The camera of a view, by its props as they are now. */
class PropsCamera implements CameraSource {
  constructor(private readonly values: { readonly camera: ViewCamera | undefined }) {}

  focusAlong(axis: 0 | 1 | 2, { width, height }: ScreenSize): number {
    const { x, y, z } = this.values.camera ?? {};
    return axis === 0 ? (x ?? width / 2) : axis === 1 ? (y ?? height / 2) : (z ?? 0);
  }

  createMatrices(): CameraMatrices {
    return new CameraMatrices(this);
  }

  applyCamera(m: Matrix, screen: ScreenSize, withPerspective: boolean): void {
    const given = this.values.camera ?? {};
    applyLens(m, given, given.rotation ?? 0, screen, withPerspective);
  }
}

class ViewElement extends QuadNode<ValuesOf<ReturnType<typeof viewProps>>> implements ViewSource {
  override get primitiveType(): string {
    return VIEW;
  }

  get blank(): boolean {
    return this.values.width === 0 || this.values.height === 0;
  }

  get subject(): SceneNode | undefined {
    const { of: given } = this.values;
    const node = isRef(given) ? given.current : given;
    if (node === undefined || node === null) return undefined;
    if (node instanceof SceneNode && node.scene === this.scene) return node.mounted ? (node as SceneNode) : undefined;
    this.reportInvalid('of', given, 'Expected a node of the same canvas.');
    return undefined;
  }

  override extent(out: Box): Box {
    const { width, height, anchor } = this.values;
    return anchored(out, width, height, anchor);
  }

  viewportFor(footprint: Footprint): Viewport {
    const { width, height } = this.values;
    const { x, y } = resolutionOf(footprint);
    const pixels = (length: number) => Math.max(Math.round(length), 1);
    return { ...footprint.viewport, width, height, deviceWidth: pixels(width * x), deviceHeight: pixels(height * y) };
  }

  viewOf(root: SceneNode, viewport: Viewport): Mutable<ViewOfScene> {
    const { values } = this;
    return {
      root,
      viewport,
      background: premultiplied(values.background),
      camera: new PropsCamera(values),
      priorities: values.priorities,
    };
  }

  /** Where no picture is asked for, as in a hit test, it is a plain rectangle. */
  emitQuads(sink: QuadSink, picture?: ViewPicture | 'background'): undefined {
    const { quad } = sink;
    const { values } = this;
    const { background } = values;
    const { left, top } = this.extent(new Box());
    const drawn = typeof picture === 'object' ? picture : undefined;
    const { x = 0, y = 0, width = values.width, height = values.height, bitmap = null } = drawn ?? {};
    const { exact } = resolutionOf(sink.footprint);
    quad.setImage(bitmap, left + x, top + y, left + x + width, top + y + height);
    quad.aligns = exact;
    quad.maxReduction = exact ? 1 : 2;
    if (picture === 'background')
      [quad.color, quad.opacity] = [multiplyRgb(quad.color, rgbOf(background)), alphaOf(background)];
    sink.add();
  }
}

/** Shows the children of another node again, through a camera of its own: a minimap, a split screen or a magnifier. */
export const View: SceneElement<ViewProps> = /* @__PURE__ */ defineElement(
  'View',
  ViewElement,
  /* @__PURE__ */ viewProps(),
  [viewFeature],
);
