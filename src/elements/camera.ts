import type { Viewport } from '../frame/frame.js';
import * as matrix from '../math/matrix.js';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import { number, optional, type ValuesOf } from '../scene/prop.js';
import { aNumber } from '../validate/rules.js';
import { commonProps, type CommonProps, type NodeOf, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';

export interface CameraProps extends CommonProps, TreeProps<CameraNode> {
  /** The x of the point of the world that is shown at the centre of the canvas. @default half the canvas's width */
  x?: number | undefined;
  /** The y of that point. @default half the canvas's height */
  y?: number | undefined;
  /** At 2, things look twice as large. @default 1 */
  zoom?: number | undefined;
  /** The distance of the eye, as in CSS: what is at z = 0 keeps its size. With none, nothing shrinks with distance. */
  perspective?: number | undefined;
  /** Moves the picture to the right on the canvas, in logical pixels: for shake. @default 0 */
  offsetX?: number | undefined;
  /** Moves the picture down on the canvas. @default 0 */
  offsetY?: number | undefined;
}

export interface CameraNode extends NodeOf<CameraProps, 'zoom' | 'offsetX' | 'offsetY'> {}

const cameraProps = () => ({
  ...commonProps(),
  zoom: number(1, Dirty.Transform),
  perspective: optional(aNumber, Dirty.Transform),
  offsetX: number(0, Dirty.Transform),
  offsetY: number(0, Dirty.Transform),
});

class CameraElement extends SceneNode<ValuesOf<ReturnType<typeof cameraProps>>> {
  private centredX = true;
  private centredY = true;

  /** What it centres on. */
  private get screen(): Viewport {
    const { crop, viewport } = this.nearestView;
    return crop?.of ?? viewport;
  }

  override get x(): number {
    return this.centredX ? this.screen.width / 2 : this.getPose(0);
  }

  override set x(value: number) {
    this.setPose(0, value);
    this.centredX = value === undefined || value === null;
  }

  override get y(): number {
    return this.centredY ? this.screen.height / 2 : this.getPose(1);
  }

  override set y(value: number) {
    this.setPose(1, value);
    this.centredY = value === undefined || value === null;
  }

  override get isCamera(): boolean {
    return true;
  }

  override applyCamera(m: matrix.Matrix, withPerspective: boolean): void {
    const { width, height } = this.screen;
    const { zoom, perspective, offsetX, offsetY, rotationX, rotationY, skewX, skewY, scale, scaleX, scaleY } =
      this.values;
    matrix.translate(m, width / 2 + offsetX, height / 2 + offsetY, 0);
    // As in CSS, the eye is never nearer than one pixel.
    if (withPerspective && perspective) matrix.perspective(m, Math.max(perspective, 1));
    matrix.scale(m, zoom * scale * scaleX, zoom * scale * scaleY, 1);
    matrix.skew(m, skewX, skewY);
    matrix.rotateX(m, -rotationX);
    matrix.rotateY(m, -rotationY);
    matrix.rotateZ(m, -this.rotation);
  }
}

/** Shows its children from a point of view. The nearest camera counts, and what is outside any is in canvas space. */
export const Camera: SceneElement<CameraProps> = /* @__PURE__ */ defineElement(
  'Camera',
  CameraElement,
  /* @__PURE__ */ cameraProps(),
);
