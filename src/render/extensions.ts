import { PassBuilder, type PassContext } from './pass-builder.js';
import type { PrimitiveType, RenderContext } from './primitive-type.js';

/** Where the features of one root plug into its frame builder. */
export class RenderExtensions {
  /** By the `primitiveType` of their nodes. */
  readonly primitiveTypes = new Map<string, PrimitiveType>();
  /** Makes the last phase of each view. */
  createPassBuilder = (context: PassContext): PassBuilder => new PassBuilder(context);
  /** Whether frames may have captures. */
  captures = false;
  private readonly shared = new Map<unknown, unknown>();

  constructor(readonly context: RenderContext) {}

  /** This root's one instance of a class. A feature that others build on keeps its own hooks in one. */
  instanceOf<Shared>(Class: new () => Shared): Shared {
    if (!this.shared.has(Class)) this.shared.set(Class, new Class());
    return this.shared.get(Class) as Shared;
  }
}
