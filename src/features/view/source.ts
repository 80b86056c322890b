import type { Bitmap } from '../../assets/bitmap.js';
import type { Bounds } from '../../math/box.js';
import type { QuadSource } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Porthole } from '../../scene/roles.js';

/** The `primitiveType` of a `ViewSource`. */
export const VIEW = 'view';

/** The picture of a rectangle of a view, which is measured from its top left. */
export interface ViewPicture extends Bounds {
  readonly bitmap: Bitmap;
}

/** A node that is one quad, whose picture is a view of another node's children. */
export interface ViewSource extends QuadSource, Porthole {
  /** `picture` is from the view which the sink's own has opened for it. With none, as for picking, it is white. */
  emitQuads(sink: QuadSink, picture?: ViewPicture | 'background'): undefined;
}
