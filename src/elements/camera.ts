import { aNumber } from '../assets/rules.js';
import * as matrix from '../math/matrix.js';
import { SceneNode, SPACE } from '../scene/node.js';
import { commonProps, type CommonProps, type NodeOf, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { number, optional, type ValuesOf } from './prop.js';

export interface CameraProps extends CommonProps, TreeProps<CameraNode> {
  /** The point of the world that is shown at the centre of the canvas. By default, that centre. */
  x?: number | undefined;
  y?: number | undefined;
  /** At 2, things look twice as large. */
  zoom?: number | undefined;
  /** The distance of the eye, as in CSS: what is at z = 0 keeps its size. With none, nothing shrinks with distance. */
  perspective?: number | undefined;
  /** Moves the picture on the canvas, in logical pixels: for shake. */
  offsetX?: number | undefined;
  offsetY?: number | undefined;
}

export interface CameraNode extends NodeOf<CameraProps, 'zoom' | 'offsetX' | 'offsetY'> {}

const cameraProps = () => ({
  ...commonProps(),
  zoom: number(1, SPACE),
  perspective: optional(aNumber, SPACE),
  offsetX: number(0, SPACE),
  offsetY: number(0, SPACE),
});

class CameraElement extends SceneNode<ValuesOf<ReturnType<typeof cameraProps>>> {
  private centredX = true;
  private centredY = true;

  override get x(): number {
    return this.centredX ? this.scene.viewport.width / 2 : this.ownX;
  }

  override set x(value: number) {
    this.ownX = this.pan('x', value);
    this.centredX = value === undefined || value === null;
  }

  override get y(): number {
    return this.centredY ? this.scene.viewport.height / 2 : this.ownY;
  }

  override set y(value: number) {
    this.ownY = this.pan('y', value);
    this.centredY = value === undefined || value === null;
  }

  /** In place of assigning to `super`, which V8 always does the slow way. */
  private pan(name: string, value: number): number {
    value = this.admit(name, value);
    if (this.space) {
      this.scene.moveSpace(this.space);
      this.scene.invalidate();
    }
    return value;
  }

  /** Its own setters must run. */
  override reposition(): boolean {
    return false;
  }

  override get isCamera(): boolean {
    return true;
  }

  override aim(m: matrix.Matrix, withPerspective: boolean): void {
    const { width, height } = this.scene.viewport;
    const { zoom, perspective, offsetX, offsetY, rotationX, rotationY, scale, scaleX, scaleY } = this.values;
    matrix.translate(m, width / 2 + offsetX, height / 2 + offsetY, 0);
    // As in CSS, the eye is never nearer than one pixel.
    if (withPerspective && perspective) matrix.perspective(m, Math.max(perspective, 1));
    matrix.scale(m, zoom * scale * scaleX, zoom * scale * scaleY, 1);
    matrix.rotateX(m, -rotationX);
    matrix.rotateY(m, -rotationY);
    matrix.rotateZ(m, -this.ownRotation);
  }
}

/** Shows its children from a point of view. The nearest camera counts, and what is outside any is in canvas space. */
export const Camera: SceneElement<CameraProps> = /* @__PURE__ */ defineElement(
  'Camera',
  CameraElement,
  /* @__PURE__ */ cameraProps(),
);
