// A faint bar for each line stands in for text that is too small to read, or that a frame has no time to paint.
import type { Box } from '../../math/box.js';
import { alphaOf, rgbOf } from '../../math/color.js';
import * as Follows from '../../scene/follows.js';
import type { Footprint } from '../../scene/footprint.js';
import type { Rasterization } from '../../scene/primitives.js';
import type { QuadSink } from '../../scene/quad.js';
import { isGradient, stopsOf } from '../paints/gradient.js';
import type { Flow } from './flow.js';
import type { TextLayout } from './layout.js';
import { isWorkedOut, resolutionOf } from './resolution.js';
import { sizeOf } from './style.js';
import type { StyledRun } from './typesetting.js';

/** In the device pixels that it would be painted with: a font of this size or less cannot be read. */
const UNREADABLE = 4;
/** In multiples of the size. With its opacity, a bar has about as much ink as a line of letters. */
const HEIGHT = 0.6;
const OPACITY = 0.4;

const sizeIn = ({ runs }: Flow<StyledRun>) => runs.reduce((most, { style }) => Math.max(most, sizeOf(style)), 0);
const isUnreadable = (size: number, footprint: Footprint) => size * resolutionOf(footprint, size).y <= UNREADABLE;

/** What a stand-in for a text would be, if the sink allows one. */
export function standInFor(flow: Flow<StyledRun>, { haste = 'none', footprint }: QuadSink): Rasterization | undefined {
  if (haste === 'none' || flow.runs.some(({ style }) => typeof style.font !== 'string')) return undefined;
  const size = sizeIn(flow);
  const unreadable = isUnreadable(size, footprint);
  if (!unreadable && haste !== 'all') return undefined;
  return {
    follows: isWorkedOut(size) ? Follows.Scale : Follows.Steps,
    standsIn: unreadable ? 'unreadable' : 'all',
    isStale: (now) => unreadable && !isUnreadable(size, now),
  };
}

export function emitBars(sink: QuadSink, { flow, lines }: TextLayout<StyledRun>, area: Box, ownColors: boolean): void {
  const { quad } = sink;
  const { color } = flow.runs[0]!.style;
  const ink = isGradient(color) ? stopsOf(color)[0]![1] : ownColors ? color : undefined;
  const half = (sizeIn(flow) * HEIGHT) / 2;
  if (ink !== undefined) quad.color = rgbOf(ink);
  quad.opacity = OPACITY * alphaOf(ink ?? 0);
  for (const { x, width, middle } of lines) {
    quad.setImage(null, area.left + x, area.top + middle - half, area.left + x + width, area.top + middle + half);
    sink.add();
  }
}
