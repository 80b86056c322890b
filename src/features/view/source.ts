import type { Bitmap } from '../../assets/bitmap.js';
import type { QuadSource } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Porthole } from '../../scene/roles.js';

/** The `primitiveType` of a `ViewSource`. */
export const VIEW = 'view';

/** A node that is one quad, whose picture is a view of another node's children. */
export interface ViewSource extends QuadSource, Porthole {
  /** `picture` is that of the view which the sink's own has opened for it. */
  emitQuads(sink: QuadSink, picture?: Bitmap | null): undefined;
}
