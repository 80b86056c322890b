// The layout of a slot's record in the cold table: all about a quad but its position, which is in the hot table.

export const COLD_TEXELS = 7;

/** Four texels of x, y, u, v. u and v are texels of the page, or pixels of the capture. */
export const CORNERS = 0;
/** An index into the space table. */
export const SPACE_INDEX = 16;
/** The flags below, and above their bits how far the flash colour is mixed in. */
export const FLAGS = 17;
export const FLAG_BITS = 8;
export const FULL_FLASH = 0xffff;
/** `0xRRGGBB`, which a float holds exactly. */
export const COLOR = 18;
export const OPACITY = 19;
/** One texel: the left, top, right and bottom that u and v are clamped to. It keeps neighbours from bleeding in. */
export const WINDOW = 20;
export const FLASH_COLOR = 24;
/** The id of its shading, or 0, and above those bits where its numbers are in the table of details. */
export const SHADING = 25;
export const SHADING_BITS = 3;
/** In texels. */
export const DETAIL_GRAIN = 2;
/** A pixel is discarded unless its texel alpha is above this. */
export const CUT = 26;
/** An index into the placement table. */
export const PLACEMENT = 27;

/**
 * Floats in a slot's extent, which is all that measuring reads of its record, in a sixth of the memory: the x and y of
 * its middle, half its width and height, and its space, or -1 if it covers the canvas.
 */
export const EXTENT = 5;

/** Added to `alphaTest`: a texel alpha that equals it is not above it, however the GPU rounds. */
export const CUT_MARGIN = 1e-4;

/** Half a step of eight bits: an alpha below it leaves no mark. */
export const FAINT = 1 / 510;

/** Added before a texel is picked: a pixel on the line between two takes the same one, however the GPU rounds. */
export const TEXEL_BIAS = 2e-4;

// The bits of FLAGS.
export const TEXTURED = 1;
export const NEAREST = 2;
/** The texel's alpha counts. */
export const ALPHA = 4;
export const ADDS = 8;
/** Its corners are on the canvas already, and no matrix applies. */
export const COVERS = 16;
/** It shows a capture, and not a page. */
export const CAPTURED = 32;
/** When it is upright, its corners move onto the grid of device pixels. */
export const ALIGNS = 64;

/**
 * Texels in a record of the placement table, which says where the contents of one translucent go this frame:
 * (offset x, offset y, opacity), then the rectangle of the target that they must stay in. Both are in device pixels.
 */
export const PLACEMENT_TEXELS = 2;
