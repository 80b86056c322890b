// What an element implements in order to be drawn as many small sets of quads, which come, go and change one by one.
import type { Blend } from '../../frame/blend-modes.js';
import type { Box } from '../../math/box.js';
import type { QuadSource } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Transform, TransformSource } from '../../scene/transform.js';

/** The `primitiveType` of a `PartSource`. */
export const PARTS = 'parts';

export interface QuadPart {
  /** Raise it, and mark the node with `Dirty.Picture`, to have only this part written again. */
  readonly version: number;
  /** The y, in the node's space, that it is sorted at. Neighbours with the same one are one item. */
  readonly sortOrigin: number;
  /** Any but `normal` takes the place of the node's. It stays in the node's pass, so that the parts keep their order. */
  readonly blend: Blend;
  /** Around its quads, in their space. */
  readonly bounds: Box;
  emitQuads(sink: QuadSink): void;
  /** The time of its node's clock at which it next looks different. */
  nextChange(): number;
  /** Whether the pointer hits it at a point of its space. */
  covers(x: number, y: number): boolean;
}

/** The parts of one node that one view shows. */
export interface PartSet {
  /** Those in the view's window, in drawing order. While they are the same, so is the list. */
  current(): readonly QuadPart[];
  /** Set if a part lies in a space within the node's, which is read whenever the node's transform changes. */
  spaceOf(part: QuadPart): TransformSource | null;
  close(): void;
}

/** It must set `ownsTransform`. */
export interface PartSource extends QuadSource {
  /** `transform` is the node's in one view, and is kept up to date. After `Dirty.Geometry`, a new set is opened. */
  openParts(transform: Transform): PartSet;
}
