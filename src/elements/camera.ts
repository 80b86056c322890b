import { shortcutsFeature } from '../features/shortcuts.js';
import * as matrix from '../math/matrix.js';
import { CameraMatrices, type CameraSource, type ScreenSize } from '../scene/camera-matrices.js';
import * as Dirty from '../scene/dirty.js';
import type { FogOptions, FogSource } from '../scene/fog.js';
import { SceneNode } from '../scene/node.js';
import { aColor, number, optional, type Prop, type ValuesOf } from '../scene/prop.js';
import { aNumber, faultOfOptions, isRecord, rule } from '../validate/rules.js';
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
  /** Mixes a colour into all that is under it, more and more from `near` to `far` behind its point. */
  fog?: FogOptions | undefined;
}

export interface CameraNode extends NodeOf<CameraProps, 'zoom' | 'offsetX' | 'offsetY'> {}

const FOG_RULES = { color: aColor, near: aNumber, far: aNumber };

const fog: Prop<FogOptions | undefined> = {
  rule: /* @__PURE__ */ rule('{ color, near, far }', isRecord),
  initial: undefined,
  change: Dirty.Transform,
  alsoChanges: (value, old) => (value && old ? Dirty.None : Dirty.Order),
  veto: (value) => (isRecord(value) ? faultOfOptions('Its fog', value, FOG_RULES)?.message : undefined),
};

const cameraProps = () => ({
  ...commonProps(),
  zoom: number(1, Dirty.Transform),
  perspective: optional(aNumber, Dirty.Transform),
  offsetX: number(0, Dirty.Transform),
  offsetY: number(0, Dirty.Transform),
  fog,
});

/** Appends to `m` what a camera with these props does, but for its position. */
export function applyLens(
  m: matrix.Matrix,
  lens: CameraLens,
  rotation: number,
  screen: ScreenSize,
  withPerspective: boolean,
): void {
  const size = (lens.zoom ?? 1) * (lens.scale ?? 1);
  matrix.translate(m, screen.width / 2 + (lens.offsetX ?? 0), screen.height / 2 + (lens.offsetY ?? 0), 0);
  // As in CSS, the eye is never nearer than one pixel.
  if (withPerspective && lens.perspective) matrix.perspective(m, Math.max(lens.perspective, 1));
  matrix.scale(m, size * (lens.scaleX ?? 1), size * (lens.scaleY ?? 1), 1);
  matrix.skew(m, lens.skewX ?? 0, lens.skewY ?? 0);
  matrix.rotateX(m, -(lens.rotationX ?? 0));
  matrix.rotateY(m, -(lens.rotationY ?? 0));
  matrix.rotateZ(m, -rotation);
}

type CameraLens = Pick<
  CameraProps,
  'zoom' | 'perspective' | `offset${'X' | 'Y'}` | `scale${'' | 'X' | 'Y'}` | `${'skew' | 'rotation'}${'X' | 'Y'}`
>;

class CameraElement extends SceneNode<ValuesOf<ReturnType<typeof cameraProps>>> implements CameraSource {
  private centredX = true;
  private centredY = true;

  override get x(): number {
    return this.focusAlong(0, this.viewport);
  }

  override set x(value: number) {
    this.centredX = this.aim(0, value, this.centredX);
  }

  override get y(): number {
    return this.focusAlong(1, this.viewport);
  }

  override set y(value: number) {
    this.centredY = this.aim(1, value, this.centredY);
  }

  /** Returns whether it is now centred along that axis. */
  private aim(axis: 0 | 1, value: number | null | undefined, wasCentred: boolean): boolean {
    const isCentred = value === undefined || value === null;
    this.setPose(axis, value as number);
    if (isCentred !== wasCentred) this.markDirty(Dirty.Transform);
    return isCentred;
  }

  override get ownsTransform(): boolean {
    return true;
  }

  get lens(): FogSource {
    return this.values;
  }

  focusAlong(axis: 0 | 1 | 2, { width, height }: ScreenSize): number {
    if (axis === 2) return this.values.z;
    return (axis === 0 ? this.centredX : this.centredY) ? (axis === 0 ? width : height) / 2 : this.getPose(axis);
  }

  createMatrices(): CameraMatrices {
    return new CameraMatrices(this);
  }

  applyCamera(m: matrix.Matrix, screen: ScreenSize, withPerspective: boolean): void {
    applyLens(m, this.values, this.rotation, screen, withPerspective);
  }
}

/** Shows its children from a point of view. The nearest camera counts, and what is outside any is in canvas space. */
export const Camera: SceneElement<CameraProps> = /* @__PURE__ */ defineElement(
  'Camera',
  CameraElement,
  /* @__PURE__ */ cameraProps(),
  [shortcutsFeature],
);
