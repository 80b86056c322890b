import { Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import { grow, growByDisc } from '../../math/clip.js';
import { IDENTITY } from '../../math/matrix.js';
import type { Material } from '../../scene/material.js';
import type { Quad, BareSink } from '../../scene/quad.js';
import type { Paint } from '../paints/paint-style.js';
import { Cells, cellSideOf, miterOf } from './cells.js';
import { LAST, type Outline, SEGMENT, STROKED } from './outline.js';
import { FILL, STROKE } from './path-material.js';
import { emitRibbon, isRibbon } from './ribbon.js';
import type { Look, StrokeStyle } from './style.js';
import { variantFor, VARIANTS } from './variants.js';

/** How many segments the cells of a path may hold in all. Past it, the cells are made larger. */
const MAX_ENTRIES = 2 ** 19;

/** In pixels: an inside that is larger than this is worth a shader of its own. */
const LARGE_INSIDE = 4096;

const area = /* @__PURE__ */ new Box();
const cells = /* @__PURE__ */ new Cells();

/** Sets `out` to the box of an outline with its stroke, or with `m`, which has no perspective, to that of its image. */
export function strokeBoxOf({ box, segments }: Outline, strokeStyle: StrokeStyle, out: Box, m = IDENTITY): Box {
  const { reach, cap, join, dash } = strokeStyle;
  const addPoint = (x: number, y: number) =>
    out.addPoint(m[0] * x + m[4] * y + m[12], m[1] * x + m[5] * y + m[13], m[2] * x + m[6] * y + m[14]);
  out.clear();
  if (m === IDENTITY) out.add(box);
  else for (let at = 0; at < segments.length; at += SEGMENT.size) addPoint(segments[at]!, segments[at + 1]!);
  growByDisc(out, reach * (cap === 'square' && dash.length > 0 ? Math.SQRT2 : 1), m);
  for (let at = 0; reach > 0 && (cap === 'square' || join === 'miter') && at < segments.length; at += SEGMENT.size) {
    const [ax, ay, bx, by] = [segments[at]!, segments[at + 1]!, segments[at + 2]!, segments[at + 3]!];
    const [turn, flags] = [segments[at + SEGMENT.turn]!, segments[at + SEGMENT.flags]!];
    if (!(flags & STROKED)) continue;
    const scale = reach / Math.hypot(bx - ax, by - ay);
    const [dx, dy] = [(bx - ax) * scale, (by - ay) * scale];
    if (miterOf(segments, at, strokeStyle) > 1)
      addPoint(bx + Math.sign(turn) * dy + Math.abs(turn) * dx, by - Math.sign(turn) * dx + Math.abs(turn) * dy);
    for (const side of cap === 'square' ? [-1, 1] : []) {
      if (segments[at + SEGMENT.distance] === 0) addPoint(ax - dx + side * dy, ay - dy - side * dx);
      if (flags & LAST) addPoint(bx + dx + side * dy, by + dy - side * dx);
    }
  }
  return out;
}

/** Gives a quad the texture of a paint, if it is one. Returns the texel from which the quad's u and v must count. */
export function bindPaint(quad: Quad, paint: Paint | undefined): { u: number; v: number } {
  const { bitmap = null, frame } = paint instanceof Texture ? paint : {};
  const { x = 0, y = 0, width = bitmap?.width ?? 0, height = bitmap?.height ?? 0 } = frame ?? {};
  quad.setTexelBounds(bitmap, x, y, x + width, y + height);
  return { u: x, v: y };
}

/** The paint whose texture a quad that draws both the fill and the stroke reads. */
export const texturedOf = ({ fill, stroke }: Pick<Look, 'fill' | 'stroke'>): Paint | undefined =>
  stroke instanceof Texture ? stroke : fill;

/** One quad cannot read two textures, so these are drawn one after the other. */
export const hasTwoTextures = ({ fill, stroke }: Pick<Look, 'fill' | 'stroke'>): boolean =>
  fill instanceof Texture && stroke instanceof Texture && fill !== stroke;

export interface OutlineDrawing {
  readonly outline: Outline;
  readonly look: Look;
  readonly style: readonly number[];
  /** About a device pixel, in the outline's units. */
  readonly pixel: number;
  /** Whether it is upright on its view. Otherwise only quads with the same corners meet with no crack. */
  readonly upright: boolean;
  /** Set if its sink takes only boxes, which a ribbon's quads are not. */
  readonly boxesOnly?: boolean;
}

/** Adds a ribbon, or else a quad for each cell of an outline that has something to draw. `extra` is more bits for what they draw. */
export function emitOutline(sink: BareSink, drawing: OutlineDrawing, extra = 0): void {
  const { outline, look, style, pixel } = drawing;
  const { fill, stroke, strokeStyle } = look;
  if (extra === 0 && !drawing.boxesOnly && isRibbon(outline, look, pixel)) {
    sink.quad.setMaterial(variantFor(VARIANTS.ribbon, look), style);
    return emitRibbon(sink, outline, look, pixel);
  }
  const [fills, strokes] = [fill === undefined ? 0 : FILL, strokeStyle.reach > 0 ? STROKE : 0];
  if (!hasTwoTextures(look)) return emitCells(sink, drawing, fills | strokes | extra, texturedOf(look));
  emitCells(sink, drawing, fills | extra, fill);
  emitCells(sink, drawing, strokes | extra, stroke);
}

function emitCells(sink: BareSink, drawing: OutlineDrawing, parts: number, textured: Paint | undefined): void {
  const { quad } = sink;
  const { outline, look, style, pixel, upright } = drawing;
  const { segments } = outline;
  const { space } = outline.tracing;
  if (grow(strokeBoxOf(outline, look.strokeStyle, area), pixel).empty || !(parts & (FILL | STROKE))) return;
  const filled = (parts & FILL) !== 0;
  const reach = { margin: pixel * 1.5, strokeStyle: look.strokeStyle };
  let side = cellSideOf(segments.length / SEGMENT.size, area, pixel, look.strokeStyle.reach, filled);
  while (cells.cut(segments, area, side, reach, filled) > Math.max(MAX_ENTRIES, segments.length / SEGMENT.size))
    side *= 4;

  const { u, v } = bindPaint(quad, textured);
  function add(material: Material): void {
    if (upright && !filled) cells.tighten(segments, reach);
    const { left, top, right, bottom, x, y, winding, from, to } = cells;
    for (let i = 0; i < 4; i++) {
      const across = i & 1 ? right : left;
      const down = i & 2 ? bottom : top;
      quad.setCorner(i, space.x + across / space.scaleX, space.y + down / space.scaleY, across - x + u, down - y + v);
    }
    quad.setMaterial(material, style);
    quad.addParams(0, to - from, winding, parts);
    quad.addParams(x, y, 0, 0);
    for (let entry = from; entry < to; entry++) {
      const at = cells.segments[entry]!;
      quad.addParams(segments[at]! - x, segments[at + 1]! - y, segments[at + 2]! - x, segments[at + 3]! - y);
      quad.addParams(segments[at + 4]!, segments[at + 5]!, segments[at + 6]!, segments[at + 7]!);
    }
    sink.add();
  }

  // Cells never overlap, so those of each class of shader can come together.
  const edge = variantFor(VARIANTS.path, look);
  const inside = cells.insideArea() > LARGE_INSIDE * pixel * pixel ? variantFor(VARIANTS.inside, look) : edge;
  for (cells.rewind(); cells.next(upright);)
    if (cells.from === cells.to && (!look.evenOdd || cells.winding & 1)) add(inside);
  for (cells.rewind(); cells.next(false);) if (cells.from < cells.to) add(edge);
}
