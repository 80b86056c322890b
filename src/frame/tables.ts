// The data textures that shaders read, and the constants that the CPU and the GPU must agree on.

/** A data texture has this many texels in a row: the least that WebGL2 promises. Records run on from row to row. */
export const ROW_TEXELS = 2048;

/** The ids of the tables that all views share. Every other GPU object gets an id from `FIRST_FREE_ID` on. */
export const TABLE_IDS = { poses: 0, quads: 1, materialParams: 2, transforms: 3 } as const;
export const FIRST_FREE_ID = 4;

/** A node's pose: its x, y, rotation in quarter turns, and z. The first is the root's, which is all zeros. */
export const POSE_TEXELS = 1;

/** An angle as quarter turns in -2..2, which a 32-bit float holds well, and right angles exactly. */
export function quarterTurns(radians: number): number {
  const quarters = radians * (2 / Math.PI);
  return quarters - 4 * Math.floor(quarters / 4 + 0.5);
}

/**
 * With `m` a transform's matrix onto the canvas, its record is (m0, m4, m12, opacity), (m1, m5, m13, deep), the z row,
 * the w row, and (m8, m9). A flat transform, where `deep` is 0, is read from the first two texels alone.
 */
export const TRANSFORM_TEXELS = 5;

/**
 * A placement says where the contents of one capture go in this frame: (offset x, offset y, opacity), then the
 * rectangle of the target that they must stay in. Both are in device pixels. The first is the view's own.
 */
export const PLACEMENT_TEXELS = 2;

/** Added to `alphaTest`: a texel alpha that equals it is not above it, however the GPU rounds. */
export const CUT_MARGIN = 1e-4;
/** Half a step of eight bits: an alpha below it leaves no mark. */
export const FAINT = 1 / 510;
/** Added before a texel is picked: a pixel on the line between two takes the same one, however the GPU rounds. */
export const TEXEL_BIAS = 2e-4;
/** The alpha that a material gives for a pixel that it does not cover. It fails every test. */
export const DISCARDED = -2;
/** Depths and sort keys count in this many steps to a pixel, so that rounding errors never decide what is in front. */
export const DEPTH_STEPS = 256;
