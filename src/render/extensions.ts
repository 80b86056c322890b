import type { ChangeSet } from '../scene/changes.js';
import type { Instance } from './instance.js';
import { PassBuilder, type PassContext } from './pass-builder.js';
import type { Primitive } from './primitive.js';
import type { PrimitiveType, RenderContext } from './primitive-type.js';

/** Runs the phases of the views other than the canvas. Each step comes beside the same step of the canvas. */
export interface OtherViews {
  update(changes: ChangeSet): void;
  /** Whether one that keeps what it has drawn has a change that it must draw before there is another. */
  awaitsPainting(): boolean;
  /** Runs before the canvas is encoded, if that is. */
  encode(everything: boolean, withCanvas: boolean): void;
  /** Runs when all other uploads are in the frame. */
  endFrame(): void;
}

/** Where the features of one root plug into its frame builder. */
export class RenderExtensions {
  /** By the `primitiveType` of their nodes. */
  readonly primitiveTypes = new Map<string, PrimitiveType>();
  /** Makes the last phase of each view. */
  createPassBuilder = (context: PassContext): PassBuilder => new PassBuilder(context);
  /** By the same: what makes the primitives of an instance, linked by their `next`. */
  readonly factories = new Map<string, (instance: Instance) => Primitive>();
  /** Draws the views other than the canvas. */
  views: OtherViews | undefined;
  /** Whether frames may have captures. */
  captures = false;
  private readonly shared = new Map<unknown, unknown>();

  constructor(readonly context: RenderContext) {}

  /** This root's one instance of a class. A feature that others build on keeps its own hooks in one. */
  instanceOf<Shared>(Class: new () => Shared): Shared {
    if (!this.shared.has(Class)) this.shared.set(Class, new Class());
    return this.shared.get(Class) as Shared;
  }

  /** Adds a kind of primitive that has draws of its own. */
  addPrimitiveType(name: string, type: PrimitiveType & { create(instance: Instance): Primitive }): void {
    this.primitiveTypes.set(name, type);
    this.factories.set(name, (instance) => type.create(instance));
  }
}
