import type { Blend } from '../frame/blend-modes.js';
import type { Color } from '../math/color.js';
import type { Footprint } from './footprint.js';
import type { SceneNode } from './node.js';
import type { QuadSink } from './quad.js';
import type { ShaderUse } from './shader.js';

// What an element implements in order to be drawn as quads. Meshes have their own contract, in `features/mesh`.

/** The props that say how an item blends and meets depth. */
export interface Paint {
  blend: Blend;
  alpha: boolean | undefined;
  alphaTest: number | undefined;
  color: Color;
  flash: number;
  flashColor: Color;
  lit: boolean | undefined;
  depthTest: boolean | undefined;
  depthWrite: boolean | undefined;
  shader?: ShaderUse | undefined;
}

/** The `primitiveType` of a `QuadSource`. */
export const QUADS = 'quads';

/** A node that is drawn as quads in its plane z = 0. It must set `ownsTransform` if it may make more than one. */
export interface QuadSource extends SceneNode {
  readonly paint: Paint;
  /** How many of its quads may cover one pixel. */
  readonly overlap: number;
  /** Whether it covers all of its extent and no more, with no texel that lets anything through. */
  readonly filled?: boolean;
  /** Set if its quad is in canvas space, and goes before or after all else in its list. */
  readonly cover?: 'under' | 'over';
  /** Whether its one quad has the colour of its `paint`, and is the same at any scale, so that `Dirty.Paint` needs no new one. */
  readonly repaintable?: boolean;
  /** Set if all its quads have this style and its `color`, so that `Dirty.Paint` needs no new ones. It is a new list after a change. */
  readonly style?: readonly number[] | undefined;
  /** Set if its quads depend on the `scale` at which it is drawn, or also on what of it is in `view`. */
  readonly fitsTo?: 'scale' | 'view' | undefined;
  /** Whether its own `rotation` can make it a misfit. */
  readonly dependsOnRotation?: boolean;
  emitQuads(sink: QuadSink): void;
  /** With `fitsTo`: whether its quads were made for another footprint. */
  isMisfit?(footprint: Footprint): boolean;
}
