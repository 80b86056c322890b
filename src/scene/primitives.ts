// What an element implements in order to be drawn as quads. Meshes have their own contract, in `features/mesh`.
import type { Texture } from '../assets/texture.js';
import type { Blend } from '../frame/blend-modes.js';
import type { Color } from '../math/color.js';
import type { Footprint } from './footprint.js';
import type { SceneNode } from './node.js';
import type { Haste, QuadSink } from './quad.js';
import type { ShaderUse } from './shader.js';

/** The props that say how an item blends and meets depth. */
export interface PaintValues {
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

/** A node that may have a `normalMap`. */
export interface NormalMapped {
  readonly normals?: { readonly asset: Texture | undefined } | undefined;
  /** Set if that always lies over the whole image that its pictures are cut from. */
  readonly showsSheets?: boolean;
}

/** The `primitiveType` of a `QuadSource`. */
export const QUADS = 'quads';

/** A node that is drawn as quads in its plane z = 0. It must set `ownsTransform` if it may make more than one. */
export interface QuadSource extends SceneNode, NormalMapped {
  readonly paint: PaintValues;
  /** Whether it has nothing to draw in any view, and so is not an item. */
  readonly blank: boolean;
  /** How many of its quads may cover one pixel. */
  readonly overlap: number;
  /** Whether it covers all of its extent and no more, with no texel that lets anything through. */
  readonly filled?: boolean;
  /** Set if some of its quads let things through, even where its `alpha` is off. */
  readonly fades?: boolean;
  /** Set if its quad is in canvas space, and goes before or after all else in its list. */
  readonly cover?: 'under' | 'over';
  /** Whether its one quad has the colour of its `paint`, so that `Dirty.Paint` needs no new one. */
  readonly repaintable?: boolean;
  /** Adds its quads for one view, and leaves the node as it is. If they depend on that view, the result says how. */
  emitQuads(sink: QuadSink): Rasterization | undefined;
}

/** What a node's quads were made for. The view that asked for them keeps this. */
export interface Rasterization {
  /** `Follows` bits. It is asked whether it is stale only when one of those has happened, and may then give others. */
  readonly follows: number;
  /** The keys of painted pictures that nothing is likely to want once the node has changed. */
  readonly pictures?: readonly string[];
  /** Set if its quads are only a stand-in: the least haste that allows that. */
  readonly standsIn?: Exclude<Haste, 'none'>;
  isStale(footprint: Footprint): boolean;
  /** Whether, although they are stale, they will do for a few frames. */
  canWait?(footprint: Footprint): boolean;
  /** Their style by the props as they are now, if all the quads share one and have the item's colour. */
  restyle?(): readonly number[] | undefined;
}
