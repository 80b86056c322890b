// What of its view can make something's quads stale. These are bits.

export const Nothing = 0;
/** A zoom into another step of `steps.ts`, a stretch, or a turn to or from upright. */
export const Steps = 1;
/** Any change of scale. */
export const Scale = 2;
/** Any move across the view. */
export const Window = 4;
/** A turn of the node itself. */
export const Rotation = 8;
