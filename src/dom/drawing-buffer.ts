/** Chromium silently shrinks a drawing buffer of more pixels than this. */
export const LARGEST_AREA = 5760 * 5760;
