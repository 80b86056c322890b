import * as matrix from '../math/matrix.js';
import type { CameraSource, ScreenSize } from '../scene/camera-matrices.js';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import { number, optional, type ValuesOf } from '../scene/prop.js';
import { aNumber } from '../validate/rules.js';
import { type CommonProps, commonProps, type NodeOf, type TreeProps } from './common.js';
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

class CameraElement extends SceneNode<ValuesOf<ReturnType<typeof cameraProps>>> implements CameraSource {
  private centredX = true;
  private centredY = true;

  override get x(): number {
    return this.focusAlong(0, this.viewport);
  }

  override set x(value: number) {
    this.setPose(0, value);
    this.centredX = value === undefined || value === null;
  }

  override get y(): number {
    return this.focusAlong(1, this.viewport);
  }

  override set y(value: number) {
    this.setPose(1, value);
    this.centredY = value === undefined || value === null;
  }

  override get ownsTransform(): boolean {
    return true;
  }

  focusAlong(axis: 0 | 1 | 2, { width, height }: ScreenSize): number {
    if (axis === 2) return this.values.z;
    return (axis === 0 ? this.centredX : this.centredY) ? (axis === 0 ? width : height) / 2 : this.getPose(axis);
  }

  applyCamera(m: matrix.Matrix, { width, height }: ScreenSize, withPerspective: boolean): void {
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
