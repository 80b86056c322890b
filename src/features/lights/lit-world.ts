import type { CameraUniforms } from '../../frame/commands.js';
import type { Box } from '../../math/box.js';
import { IDENTITY, type Matrix } from '../../math/matrix.js';
import type { Counters } from '../../render/counters.js';
import type { FrameBuilder } from '../../render/frame-builder.js';
import type { Instance } from '../../render/instance.js';
import type { PassContext } from '../../render/pass-builder.js';
import type { CameraMatrices } from '../../scene/camera-matrices.js';
import type { Transform } from '../../scene/transform.js';
import { windowOf } from '../../scene/view.js';
import { SPREADS } from '../../spatial/traits.js';
import type { CasterChanges } from './caster-changes.js';
import type { Lamp } from './lamp.js';

/** What one camera shows in one view. `null` stands for what is under no camera. */
export class LitWorld {
  constructor(
    readonly context: PassContext,
    readonly camera: CameraMatrices | null,
    readonly changes: CasterChanges,
    private readonly builder: Pick<FrameBuilder, 'instances' | 'counters'>,
  ) {}

  get counters(): Counters {
    return this.builder.counters;
  }

  /** That of its view, until the view is closed. */
  get root(): Instance | null {
    const { view } = this.context;
    return this.builder.instances.findIn(view.root.handle, view);
  }

  /** Whether its view still has something that needs lights under its camera. */
  get isShown(): boolean {
    return !!this.root && this.context.batcher.batches.some(({ pipeline }) => pipeline.camera === this.camera);
  }

  /** From the world onto the canvas. */
  get projection(): Readonly<Matrix> {
    return this.camera?.projection ?? IDENTITY;
  }

  /** The part of the canvas in which light may fall on something that shows. */
  get window(): Box {
    const { view, tree } = this.context;
    return windowOf(view.viewport, (tree.traits[view.root.handle]! & SPREADS) !== 0);
  }

  /** A logical pixel in units of the world, at the camera's point. */
  get unit(): number {
    const m = this.camera?.view ?? IDENTITY;
    return 1 / Math.max(Math.hypot(m[0], m[4], m[8]), Math.hypot(m[1], m[5], m[9]), 1e-9);
  }

  /** A device pixel in those. */
  get pixel(): number {
    const { width, deviceWidth } = this.context.view.viewport;
    return (this.unit * width) / deviceWidth;
  }

  holds({ camera }: Transform): boolean {
    return camera?.source === this.camera?.source;
  }
}

/** Works out one kind of shadow for one world, and keeps it from frame to frame. */
export interface Shadows {
  /** The target that shaders read them from, if they need one. */
  readonly target?: number;
  /** Gives some of the lamps their `walls` or their `map`. Returns whether a picture that shaders read has changed. */
  cast(lamps: readonly Lamp[], uniforms: CameraUniforms): boolean;
  release?(): void;
}

/** A feature's way to block light. */
export interface ShadowKind {
  /** The bits of a variant that need its GLSL. */
  readonly bits: number;
  glsl(this: void, variant: number): string;
  create(world: LitWorld): Shadows;
}
