// A faint bar for each line stands in for text that is too small to read, or that a frame has no time to paint.
import { Box } from '../../math/box.js';
import { alphaOf, type Color, rgbOf } from '../../math/color.js';
import * as Follows from '../../scene/follows.js';
import type { Footprint } from '../../scene/footprint.js';
import type { Rasterization } from '../../scene/primitives.js';
import { colorOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { isGradient, stopsOf } from '../paints/gradient.js';
import { type Anchor, anchored } from '../quad-node.js';
import type { Flow } from './flow.js';
import { shareBefore, type TextBox } from './layout.js';
import { isWorkedOut, resolutionOf } from './resolution.js';
import { lineHeightOf, outlineOf, sizeOf } from './style.js';
import type { StyledRun } from './typesetting.js';

/** In the device pixels that it would be painted with: a font of this size or less cannot be read. */
const UNREADABLE = 4;
/** In multiples of the size. With its opacity, a bar has about as much ink as a line of letters. */
const HEIGHT = 0.6;
const OPACITY = 0.4;
/** In multiples of the size: about the widths of a letter and of a space. */
const ADVANCE = 0.5;
const SPACE = 0.28;

const area = /* @__PURE__ */ new Box();

const sizeIn = ({ runs }: Flow<StyledRun>) => runs.reduce((most, { style }) => Math.max(most, sizeOf(style)), 0);
const isUnreadable = (size: number, footprint: Footprint) => size * resolutionOf(footprint, size).y <= UNREADABLE;

/** The first colour that shows: of letters, or else of their outline. */
function inkOf({ runs }: Flow<StyledRun>): { color: Color; opacity: number } | undefined {
  for (const { style } of runs) {
    const fills = isGradient(style.color) ? stopsOf(style.color).map(([, color]) => color) : [style.color];
    const color = [...fills, outlineOf(style) > 0 ? colorOf(style.stroke)! : 'transparent'].find(
      (each) => alphaOf(each) > 0,
    );
    if (color !== undefined && style.opacity > 0) return { color, opacity: style.opacity * alphaOf(color) };
  }
  return undefined;
}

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

/** The lines are guessed, since measuring them takes longer than all the rest. */
export function emitBars(
  sink: QuadSink,
  flow: Flow<StyledRun>,
  box: TextBox,
  anchor: Anchor,
  ownColors: boolean,
): void {
  const { quad } = sink;
  const { style } = flow.runs[0]!;
  const size = sizeIn(flow);
  const room = Math.max(Math.min(box.width ?? Infinity, box.maxWidth ?? Infinity), size);
  const lines: { indent: number; width: number }[] = [];
  for (const paragraph of flow.text.split('\n', box.maxLines)) {
    const { length } = paragraph.trim();
    let indent = length && (paragraph.length - paragraph.trimStart().length) * (size * SPACE + style.letterSpacing);
    let rest = indent + length * (size * ADVANCE + style.letterSpacing);
    do {
      lines.push({ indent: Math.min(indent, room), width: Math.min(rest, room) });
      indent = 0;
    } while ((rest -= room) > 0 && lines.length < (box.maxLines ?? Infinity));
  }
  const width = box.width ?? lines.reduce((most, line) => Math.max(most, line.width), 0);
  const lineHeight = size * lineHeightOf(style);
  const { left, top } = anchored(area, width, lines.length * lineHeight, anchor);
  quad.opacity = OPACITY;
  if (ownColors || isGradient(style.color)) {
    const { color = 0, opacity = 0 } = inkOf(flow) ?? {};
    quad.color = rgbOf(color);
    quad.opacity *= opacity;
  }
  for (const [i, { indent, width: own }] of lines.entries()) {
    const [x, y] = [left + (width - own) * shareBefore(box.align, false), top + (i + 0.5) * lineHeight];
    quad.setImage(null, x + indent, y - (size * HEIGHT) / 2, x + own, y + (size * HEIGHT) / 2);
    sink.add();
  }
}
