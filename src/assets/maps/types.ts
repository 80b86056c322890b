import type { Point } from '../../math/matrix.js';
import type { Texture } from '../texture.js';

/** Tiled's custom properties, or LDtk's fields, by name. Colours are CSS strings. */
export type Properties = Readonly<Record<string, unknown>>;

export interface Cell {
  column: number;
  row: number;
}

/** How a tile lies in its cell. The diagonal flip comes first, and with one of the others makes a quarter turn. */
export interface Flips {
  flipX?: boolean | undefined;
  flipY?: boolean | undefined;
  diagonal?: boolean | undefined;
}

/** A shape, a point, a placed tile, or an entity of LDtk's. */
export interface MapObject {
  readonly id: number | string;
  readonly name: string;
  /** Tiled's class or type, or the name of an entity's definition. */
  readonly class: string;
  /** The name of its layer. */
  readonly layer: string;
  readonly shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'tile' | 'text';
  /** Where its anchor is in the map's picture. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** As a sprite's: the point of its rectangle that is at `x` and `y`, and that it turns around. */
  readonly anchor: readonly [x: number, y: number];
  /** In radians, clockwise. */
  readonly rotation: number;
  /** From `x` and `y`: the corners of a polygon or a polyline, or on an isometric map, of a rectangle. */
  readonly points?: readonly Point[] | undefined;
  /** The index of its tile. */
  readonly tile?: number | undefined;
  readonly text?: string | undefined;
  readonly visible: boolean;
  readonly properties: Properties;
}

export interface MapLayer {
  readonly name: string;
  readonly kind: 'tiles' | 'objects' | 'image';
  readonly class: string;
  /** The names of the groups that it is in, outermost first. What they set is part of its own values. */
  readonly groups: readonly string[];
  readonly visible: boolean;
  readonly opacity: number;
  readonly offset: Readonly<Point>;
  /** How far it moves when the camera does: 1 is as the world, and 0 is not at all. */
  readonly parallax: Readonly<Point>;
  readonly properties: Properties;
  readonly objects: readonly MapObject[];
}

/** What a tileset says of one tile. */
export interface TileInfo {
  readonly texture: Texture;
  readonly class: string;
  readonly properties: Properties;
  /** Its collision shapes, from its top left. */
  readonly objects: readonly MapObject[];
}

/** What the pointer is on in a map. For an object or an image, the cell is the one under the pointer. */
export interface TileHit extends Cell {
  /** The name of the layer. */
  readonly layer: string;
  /** The index of the tile, or -1 on an image. */
  readonly tile: number;
  readonly object?: MapObject | undefined;
}
