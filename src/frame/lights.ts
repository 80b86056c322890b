// How the lights under one camera are laid out for shaders. Offsets are in floats, and places are relative to the camera's origin.

/** Directional, point and spot lights that reach one view, under one camera. */
export const MAX_LIGHTS = 1024;
/** How many of those may have a shadow map. */
export const MAX_MAPPED = 4;
/** The levels of one shadow map, from the finest. */
export const MAP_LEVELS = 3;

// In `CameraUniforms.lights`, which shaders read as matrices. The core's daylight needs only the first three.
/** The ambient light, and then half a device pixel in units of the world. */
export const AMBIENT = 0;
/** The power of the first directional light, the sun, and then the first texel of its walls. */
export const SUN = 4;
/** The way that it travels, and then the matrix at which its map starts. */
export const SUN_DIRECTION = 8;
/** The point that its walls are relative to, and a number that rises whenever the table or a map changes. */
export const SUN_ANCHOR = 12;
/** A matrix whose first three columns take a point to the x, y and w of the grid of tiles. The last is its columns and rows. */
export const TILES = 16;
/** Of the table: the first texel of the lamps, how many of those reach every tile, and the first texel of the tiles. */
export const CONTENTS = 32;
/**
 * `MAP_FLOATS` for each shadow map. They start with a matrix that takes a point to its x and y in the finest level's texels, and to
 * its depth from 0 to 1. `MAP` has the rest.
 */
export const MAPS = 48;
export const MAP_FLOATS = 48;
export const MAP = {
  /** Each level's texels to one of the finest. */
  scales: 16,
  /** How many of the finest the filter reaches. */
  filter: 19,
  /** Where w is 1: the depth of a texel's width, and that width in the world. */
  texelDepth: 20,
  texelWidth: 21,
  /** Each level has its rectangle, and then what moves that into the atlas for opaque casters and for faded ones, or `NO_LAYER`. */
  levels: 24,
  levelSize: 8,
} as const;
export const LIGHT_FLOATS = MAPS + MAX_MAPPED * MAP_FLOATS;
export const NO_LAYER = 1e9;
/** A map's depth from 0 to 1 is this many steps, in the three channels of a colour. Its alpha is the caster's opacity. */
export const DEPTH_RANGE = 2 ** 23;
/** In texels: the least reach of the filter that shadow maps are read through. */
export const LEAST_FILTER = 1.5;

/**
 * In the table, a lamp is (position, 1 / range or -1 if it is directional), (power, the square of its unit or 0),
 * (direction, its cone's scale) and (its cone's offset, the first texel of its walls, the matrix of its map). A tile is one
 * texel: where its list of lamps starts and ends, in floats.
 */
export const LAMP_TEXELS = 4;

/**
 * A lamp's walls are sorted into bins by their direction from it. They start with (the count of bins, where the first starts,
 * bins to a unit, the lamp's radius). Then each bin has a texel: where its segments start and end, counted from the first texel.
 * A segment is its two ends, and (how near it comes, its owner, its opacity, the group that fades as one). It shades what lies on
 * its right as seen on the screen. Faded ones come first, group by group, and then the rest from the nearest.
 */
export const SEGMENT_TEXELS = 2;

// The bits of a variant of the lighting. Each costs time, so a camera has only those that it needs.
/** There are lamps in the table. */
export const LAMPS = 1;
/** Some of those are directional, have a cone, come from a file, or have shadows. */
export const AIMED = 2;
export const LAMP_WALLS = 4;
export const LAMP_MAPS = 8;
export const SUN_WALLS = 16;
export const SUN_MAP = 32;
/** Some quads have normal maps. */
export const NORMALS = 64;
/** Some map has faded casters. */
export const FADED_MAPS = 128;

/**
 * The details of a quad that has the flag `DETAILED`, by its slot: (an offset, the page or 0, four times its owner plus its
 * turns), a matrix, and texel bounds. The matrix and the offset take its u and v to the texels of its normal map. That is stored
 * so many quarter turns clockwise. The owner is that of the walls that it casts, or 0.
 */
export const DETAIL_TEXELS = 3;
