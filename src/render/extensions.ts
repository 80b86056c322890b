import type { ChangeSet } from '../scene/changes.js';
import type { View } from '../scene/view.js';
import type { Carrier } from './carrier.js';
import type { Damage } from './damage.js';
import type { DrawSplitter } from './draw-splitter.js';
import type { FrameBuilder } from './frame-builder.js';
import type { CaptureFraming } from './framing.js';
import type { Instance } from './instance.js';
import type { GatherLights } from './lighting.js';
import type { Pacer } from './pacer.js';
import type { BackdropEncoder, GroupEncoder, PassBuilder, QuadHost } from './pass-builder.js';
import type { Primitive } from './primitive.js';
import type { PrimitiveType } from './primitive-type.js';
import type { Regrouper } from './regrouper.js';
import type { Splicer } from './splicer.js';

/** Work that a feature adds to each frame, such as running the views other than the canvas. */
export interface FrameStep {
  /** Runs once the tree has taken in the changes, and before the views do. */
  update?(changes: ChangeSet): void;
  /** Whether it has a change that it must draw before there is another. */
  awaitsPainting?(): boolean;
  /** Adds its passes, before those of the view that the frame is for. With none, only paintings are due. */
  encode?(everything: boolean, shown: View | null): void;
  /** Runs when all other uploads are in the frame. */
  endFrame?(): void;
}

/** What lets a builder skip work. */
export interface Shortcuts {
  readonly Carrier: typeof Carrier;
  readonly DrawSplitter: typeof DrawSplitter;
  readonly Regrouper: typeof Regrouper;
  readonly Splicer: typeof Splicer;
  /** Those of the canvas. */
  readonly damage: Damage;
  readonly pacer: Pacer;
}

/** What the features of one root have added to its frame builder. They only add: nothing here is ever replaced. */
export class RenderExtensions {
  /** By the `primitiveType` of their nodes: what makes the primitives of an instance, linked by their `next`. */
  readonly factories = new Map<string, (instance: Instance) => Primitive>();
  /** By the same, for those that have draws of their own. */
  readonly primitiveTypes = new Map<string, PrimitiveType>();
  /** Draws the groups in a view's batches. There are none before a feature can draw them. */
  GroupEncoder: (new (passes: PassBuilder) => GroupEncoder) | undefined;
  /** It comes with that. */
  captureFraming: CaptureFraming | undefined;
  /** Draws the batches that filter what is behind them. */
  BackdropEncoder: (new (passes: PassBuilder) => BackdropEncoder) | undefined;
  quadHost: QuadHost | undefined;
  shortcuts: Shortcuts | undefined;
  /** Finds the lights of a view. With none, there is only daylight. */
  gatherLights: GatherLights | undefined;
  readonly steps: FrameStep[] = [];
  private readonly shared = new Map<unknown, unknown>();

  constructor(private readonly builder: FrameBuilder) {}

  /** This root's one instance of a class, by which features build on each other. */
  instanceOf<Shared>(Class: new (builder: FrameBuilder) => Shared): Shared {
    if (!this.shared.has(Class)) this.shared.set(Class, new Class(this.builder));
    return this.shared.get(Class) as Shared;
  }

  /** Adds a kind of primitive that has draws of its own. */
  addPrimitiveType(name: string, type: PrimitiveType & { create(instance: Instance): Primitive }): void {
    this.primitiveTypes.set(name, type);
    this.factories.set(name, (instance) => type.create(instance));
  }
}
