// The layout of a quad's record: all about it but the pose of its node. Offsets are in floats.

export const TEXELS = 8;

/** Four texels of x, y, u, v. u and v are texels of the texture, or pixels of the capture. */
export const CORNERS = 0;

/** An index into the table of transforms. */
export const TRANSFORM = 16;
export const FLAGS = 17;
/** `0xRRGGBB`, which a float holds exactly. */
export const COLOR = 18;
export const OPACITY = 19;

/** One texel: the left, top, right and bottom that u and v are clamped to. It keeps neighbours from bleeding in. */
export const TEXEL_BOUNDS = 20;

export const FLASH_COLOR = 24;
/** How far the flash colour is mixed in. */
export const FLASH = 25;
/** A pixel is discarded unless its texel alpha is above this. */
export const CUT = 26;
/** An index into the table of poses. */
export const POSE = 27;

// The last texel is read only by draws that have materials, placements or several pages.
/** The id of its material, or 0. */
export const MATERIAL = 28;
/** The first texel of its parameters, in the table of those. */
export const PARAMS = 29;
/** An index into the table of placements. */
export const PLACEMENT = 30;
/** The id of the texture that its picture is on. */
export const PAGE = 31;

// The bits of FLAGS.
export const TEXTURED = 1;
export const NEAREST = 2;
/** The texel's alpha counts. */
export const ALPHA = 4;
/** It gives no alpha, so that it adds. */
export const ADDS = 8;
/** Its corners are on the canvas already, and no pose or transform applies. */
export const COVERS = 16;
/** It shows a capture, and not a texture. */
export const CAPTURED = 32;
/** When it is upright, its corners move onto the grid of device pixels. */
export const ALIGNS = 64;
/** Drawn small, it is averaged. */
export const AVERAGED = 128;
/** It has details for lights, as `lights.ts` lays them out. */
export const DETAILED = 256;
