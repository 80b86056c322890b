import type { Viewport } from '../frame/frame.js';
import type { Box } from '../math/box.js';
import { copy, identity, IDENTITY, type Matrix, multiply } from '../math/matrix.js';
import { isFlat, snapOrigin } from '../math/pixel-grid.js';
import type { Billboard } from './billboard.js';
import { type CameraMatrices, isCamera } from './camera-matrices.js';
import type { Footprint } from './footprint.js';
import type { Grouping } from './grouping.js';
import type { Modulation } from './modulation.js';
import { screenOf, type View, windowOf } from './view.js';

/** What a `Transform` reads of a node. */
export interface TransformSource {
  readonly x: number;
  readonly y: number;
  readonly values: { readonly attachTo?: string | undefined; readonly billboard?: Billboard };
  readonly ownOpacity: number;
  readonly grouping: Grouping | null;
  /** What it does to the colours of all that is in it. A change makes it another object. */
  readonly modulation?: Modulation | undefined;
  /** Appends the node's own transform to `m`. */
  applyTransform(m: Matrix, camera: CameraMatrices | null): void;
}

/**
 * The space inside a node as one view sees it, worked out from its props and its parent's `Transform`. Each view keeps
 * those of what it shows, and a node's own methods make them afresh, so that they need no frame.
 */
export class Transform implements Footprint {
  /** The root of a view has none, and its own props play no part. */
  readonly parent: Transform | null;
  readonly owner: View;
  readonly camera: CameraMatrices | null;
  /** Its node's opacity, times what that inherits. */
  wholeOpacity = 1;
  /** What children inherit: the same, unless a capture applies it. */
  opacity = 1;
  /** That of its node, and then of all around it. A change makes it another object. */
  modulation: Modulation | undefined = undefined;
  /** Whether z takes no part in where a point lands. */
  flat = true;
  /** Whether each plane of constant z faces the screen. */
  facing = true;
  /** Whether a filter may spread what is in it. */
  inEffect = false;
  /** Whether its node is a billboard, or is in one. */
  inBillboard = false;
  /** How far `pixelArt` has moved its origin along the y of the world. The order takes no notice of that. */
  snappedY = 0;
  protected readonly toWorld = identity();
  protected readonly toCanvas: Matrix;
  protected readonly toView: Matrix;

  constructor(
    protected readonly source: TransformSource,
    around: Transform | View,
  ) {
    const parent = (this.parent = around instanceof Transform ? around : null);
    this.owner = parent ? parent.owner : (around as View);
    const camera = parent ? isCamera(source) && source : this.owner.camera;
    this.camera = camera ? camera.createMatrices() : (parent?.camera ?? null);
    this.toCanvas = this.camera ? identity() : this.toWorld;
    this.toView = this.camera ? identity() : this.toWorld;
  }

  /** Into the world of the nearest camera, or of the canvas. */
  get world(): Readonly<Matrix> {
    return this.toWorld;
  }

  /** Onto the canvas. */
  get matrix(): Readonly<Matrix> {
    return this.toCanvas;
  }

  /** Into the nearest camera's view, before perspective. */
  get view(): Readonly<Matrix> {
    return this.toView;
  }

  get viewport(): Viewport {
    return this.owner.viewport;
  }

  get window(): Box {
    return this.owner.window ?? windowOf(this.viewport, this.inEffect);
  }

  /** Whether its node is the camera. */
  get startsWorld(): boolean {
    return this.camera !== (this.parent?.camera ?? null);
  }

  /** Call once the parent is up to date. Without `moved`, only the camera has changed, and `world` holds. */
  compute(moved = true): this {
    const { source, parent, owner, camera, toWorld: world, toCanvas: m } = this;
    const { pixelArt } = owner.viewport;
    if (!parent) {
      const outermost = camera?.above ?? world;
      outermost[12] = 0 - (owner.crop?.x ?? 0);
      outermost[13] = 0 - (owner.crop?.y ?? 0);
      camera?.update(screenOf(owner), owner.viewport);
    } else if (this.startsWorld) {
      multiply(camera!.above, parent.camera?.above ?? IDENTITY, parent.world);
      camera!.update(screenOf(owner), owner.viewport);
    } else if (moved || pixelArt) {
      source.applyTransform(copy(world, parent.world), camera);
      this.inBillboard = parent.inBillboard || !!source.values.billboard;
      const exactY = world[13];
      if (pixelArt && parent.flat && source.values.attachTo === undefined)
        snapOrigin(world, parent.world, source.x, source.y, parent.matrix);
      this.snappedY = parent.snappedY + (world[13] - exactY);
    }
    this.project();
    if (parent || owner.drawsRoot) {
      this.wholeOpacity = source.ownOpacity * (parent?.opacity ?? 1);
      this.opacity = source.grouping?.translucent ? 1 : this.wholeOpacity;
      this.modulation = source.modulation?.within(parent?.modulation, this.modulation) ?? parent?.modulation;
      this.inEffect = !!parent?.inEffect || !!source.grouping?.filters;
    }
    this.facing = m[2] === 0 && m[6] === 0 && m[3] === 0 && m[7] === 0;
    this.flat = isFlat(m);
    return this;
  }

  /** Works out the other matrices from `toWorld`. */
  protected project(): void {
    this.camera?.project(this.toWorld, this.toCanvas, this.toView, this.inBillboard);
  }
}
