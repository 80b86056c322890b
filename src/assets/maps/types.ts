import type { Blend } from '../../frame/blend-modes.js';
import type { Point } from '../../math/matrix.js';
import type { Texture } from '../texture.js';

/** Tiled's custom properties, or LDtk's fields, by name. Colours are CSS strings. */
export type Properties = Readonly<Record<string, unknown>>;

/** A place in a map's grid. */
export interface Cell {
  /** Counted from 0 at the left. */
  column: number;
  /** Counted from 0 at the top. */
  row: number;
}

/** How a tile lies in its cell. The diagonal flip comes first, and with one of the others makes a quarter turn. */
export interface Flips {
  /** Mirrors left and right. */
  flipX?: boolean | undefined;
  /** Mirrors top and bottom. */
  flipY?: boolean | undefined;
  /** Swaps x and y. */
  diagonal?: boolean | undefined;
}

/** A shape, a point, a placed tile, or an entity of LDtk's. */
export interface MapObject {
  /** The editor's id for it. */
  readonly id: number | string;
  /** As in the editor. */
  readonly name: string;
  /** Tiled's class or type, or the name of an entity's definition. */
  readonly class: string;
  /** The name of its layer. */
  readonly layer: string;
  /** What kind of object it is. */
  readonly shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'tile' | 'text';
  /** Where its anchor is in the map's picture. */
  readonly x: number;
  /** Where its anchor is, down the map's picture. */
  readonly y: number;
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** As a sprite's: the point of its rectangle that is at `x` and `y`, and that it turns around. */
  readonly anchor: readonly [x: number, y: number];
  /** In radians, clockwise. */
  readonly rotation: number;
  /** From `x` and `y`: the corners of a polygon or a polyline, or on an isometric map, of a rectangle. */
  readonly points?: readonly Point[] | undefined;
  /** The index of its tile. */
  readonly tile?: number | undefined;
  /** What a text object says. */
  readonly text?: string | undefined;
  /** Whether the editor shows it. */
  readonly visible: boolean;
  /** Its custom properties. */
  readonly properties: Properties;
}

/** One layer of a map. */
export interface MapLayer {
  /** As in the editor. */
  readonly name: string;
  /** What it holds. */
  readonly kind: 'tiles' | 'objects' | 'image';
  /** Tiled's class. */
  readonly class: string;
  /** The names of the groups that it is in, outermost first. What they set is part of its own values. */
  readonly groups: readonly string[];
  /** Whether it is drawn when `layers` is not given. */
  readonly visible: boolean;
  /** From 0 to 1. */
  readonly opacity: number;
  /** How far it is moved, in pixels. */
  readonly offset: Readonly<Point>;
  /** How far it moves when the camera does: 1 is as the world, and 0 is not at all. */
  readonly parallax: Readonly<Point>;
  /** How it is mixed with the layers under it. */
  readonly blend: Blend;
  /** Its custom properties. */
  readonly properties: Properties;
  /** Those of a layer of objects. */
  readonly objects: readonly MapObject[];
}

/** What a tileset says of one tile. */
export interface TileInfo {
  /** Its picture. */
  readonly texture: Texture;
  /** Tiled's class. */
  readonly class: string;
  /** Its custom properties. */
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
  /** The tile object, if it is one. */
  readonly object?: MapObject | undefined;
}
