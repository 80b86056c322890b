import type { DrawCommand } from '../../frame/commands.js';
import type { ResourceId } from '../../frame/frame.js';
import type { Matrix } from '../../math/matrix.js';
import type { SceneNode } from '../../scene/node.js';
import type { PaintValues } from '../../scene/primitives.js';

/** One `<Draw>`, as a back end sees it. */
export interface Drawing {
  /** It turns false for good when its element leaves. */
  readonly alive: boolean;
  readonly props: {
    readonly setup: ((regl: unknown) => unknown) | undefined;
    readonly draw: ((context: unknown, resources: unknown) => void) | undefined;
  };
}

/** The `primitiveType` of a `DrawingSource`. */
export const DRAWING = 'drawing';

/** The node of a `<Draw>`. */
export interface DrawingSource extends SceneNode {
  readonly drawing: Drawing;
  readonly paint: PaintValues;
}

/** Runs a `Drawing`. */
export interface DrawingCommand extends DrawCommand {
  readonly kind: 'drawing';
  readonly drawing: ResourceId<Drawing>;
  /** From its own space into the world. */
  readonly world: Readonly<Matrix>;
  /** From a device pixel of the canvas to that of the target. */
  readonly offsetX: number;
  readonly offsetY: number;
  readonly opacity: number;
  readonly time: number;
}
