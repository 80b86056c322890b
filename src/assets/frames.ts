import { Box } from '../math/box.js';
import { placementOf, storedBox, type Frame } from './texture.js';

// Where the points of a frame lie in its image.

/** The texels that a frame would take, had it not been trimmed. */
export const wholeOf = (frame: Frame): Box =>
  storedBox(new Box(), placementOf(frame), 0, 0, frame.fullWidth, frame.fullHeight);

type Row = readonly [u: number, v: number, one: number, unused: 0];

/** The rows that take (u, v, 1), from 0 to 1 over a frame, to texels, and the texels that are the frame's own. */
export function mappingOf(frame: Frame): Record<'frameX' | 'frameY', Row> & { texelBounds: readonly number[] } {
  const { x, y, width, height, fullWidth, fullHeight } = frame;
  const { u, v, cos, sin } = placementOf(frame);
  return {
    frameX: [fullWidth * cos, -fullHeight * sin, u, 0],
    frameY: [fullWidth * sin, fullHeight * cos, v, 0],
    texelBounds: [x, y, x + width, y + height],
  };
}

/** The texel at (`u`, `v`), from 0 to 1 over a frame, or `null` in a margin that was trimmed off. */
export function texelAt(frame: Frame, u: number, v: number): { x: number; y: number } | null {
  const { frameX, frameY } = mappingOf(frame);
  const x = frameX[0] * u + frameX[1] * v + frameX[2];
  const y = frameY[0] * u + frameY[1] * v + frameY[2];
  return x >= frame.x && y >= frame.y && x <= frame.x + frame.width && y <= frame.y + frame.height ? { x, y } : null;
}
