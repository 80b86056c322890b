import type { Blend } from '../../frame/blend-modes.js';
import type { Box } from '../../math/box.js';
import type { Footprint } from '../../scene/footprint.js';
import type { SceneNode } from '../../scene/node.js';
import type { QuadSource } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';

// What an element implements in order to be drawn as many small sets of quads, which come, go and change one by one.

export interface QuadPart {
  /** Raise it, and mark the node's geometry dirty, to have only this part written again. */
  readonly version: number;
  /** The y, in the node's space, that it is sorted at. Neighbours with the same one are one item. */
  readonly foot: number;
  /** Set if it lies in a space within the node's: an unmounted node, which is read whenever the node's transform changes. */
  readonly space: SceneNode | null;
  /** Any but `normal` takes the place of the node's. It stays in the node's pass, so that the parts keep their order. */
  readonly blend: Blend;
  /** Around its quads, in their space. */
  readonly bounds: Box;
  emitQuads(sink: QuadSink): void;
  /** Whether the pointer hits it at a point of the node's plane. */
  covers(x: number, y: number): boolean;
}

/** It must set `ownsTransform`. Its own quads come before those of its parts. */
export interface PartSource extends QuadSource {
  /** In drawing order. While the parts are the same, so is the list. */
  partsFor(footprint: Footprint): readonly QuadPart[];
}
