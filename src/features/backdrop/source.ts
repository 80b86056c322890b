import type { Filters } from '../../scene/filters.js';
import type { QuadSource, Rasterization } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';

/** The `primitiveType` of a `BackdropSource`. */
export const BACKDROP = 'backdrop';

/**
 * A node that filters what has been drawn before it. With a `cover`, the result replaces the whole canvas. Otherwise it
 * shows inside the node, under the node's own quads, and the node must set `ownsTransform`.
 */
export interface BackdropSource extends QuadSource {
  readonly backdropSteps: Filters | undefined;
  /** Adds white quads over where the result shows. */
  emitInside(sink: QuadSink): Rasterization | undefined;
}
