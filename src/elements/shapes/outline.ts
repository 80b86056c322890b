import { Box } from '../../math/box.js';
import type { MaterialSpace } from '../paints/paint-style.js';

/** The numbers of a segment, which are two texels as shaders read them. */
export const SEGMENT = {
  size: 8,
  // It starts with the x and y of its two ends.
  /** How far along its subpath it starts, and how long that is. */
  distance: 4,
  total: 5,
  /** The tangent of half the angle by which the next segment turns from it. */
  turn: 6,
  /**
   * The whole part is the bits below. Where ends are exact and it is `SMOOTH`, the rest is 0.5 plus half the angle that
   * its curve turns by along it.
   */
  flags: 7,
} as const;

// The bits of a segment's flags. One with `STROKED` unset only closes a subpath for its fill.
export const STROKED = 1;
export const LAST = 2;
export const CLOSED = 4;
/** It ends inside a curve, where a join is always round. */
export const SMOOTH = 8;

/** Stands for the turn of a segment that the next one doubles back on. */
const ABOUT_TURN = 1e4;
const MOST_STEPS = 4096;

/** How an outline is traced. Its lengths are those of `space`. */
export interface Tracing {
  /** How far segments may be from their curve. */
  readonly tolerance: number;
  /** A shorter segment is left to the next one, since a shader's floats could not tell its direction. */
  readonly shortest: number;
  /** The space that the segments are in. Points are given in the shape's own. */
  readonly space: MaterialSpace;
  /** Whether curves end in their true direction, which sharp joins and caps need. */
  readonly exactEnds: boolean;
  /** In the shape's own units. Of the points of a line that fall in a column this wide, the highest and the lowest are enough. */
  readonly column?: number;
}

/** Subpaths of straight segments, which stay within a tolerance of the curves that they are made from. */
export class Outline {
  readonly segments: number[] = [];
  /** Around the segments. */
  readonly box = new Box();
  /** Whether it has a curve, so that a finer tolerance would give other segments. */
  curved = false;
  /** The end of its last segment, and the point that was last given, which is in the shape's own space. */
  private x = 0;
  private y = 0;
  private ownX = 0;
  private ownY = 0;
  /** Where the present subpath starts: among the segments, and in the shape's own space. */
  private first = 0;
  private startX = 0;
  private startY = 0;
  private distance = 0;
  /** Whether the subpath has been asked for a segment, even one of no length. */
  private begun = false;

  constructor(readonly tracing: Tracing) {
    this.moveTo(0, 0);
  }

  moveTo(x: number, y: number): void {
    const { space } = this.tracing;
    this.end();
    this.x = ((this.ownX = this.startX = x) - space.x) * space.scaleX;
    this.y = ((this.ownY = this.startY = y) - space.y) * space.scaleY;
  }

  lineTo(ownX: number, ownY: number, smooth = false): void {
    const { segments } = this;
    const { space, shortest } = this.tracing;
    const x = ((this.ownX = ownX) - space.x) * space.scaleX;
    const y = ((this.ownY = ownY) - space.y) * space.scaleY;
    this.begun = true;
    const length = Math.sqrt((x - this.x) ** 2 + (y - this.y) ** 2);
    if (length > shortest) this.add(x, y, length, STROKED | (smooth ? SMOOTH : 0));
    else if (!smooth && segments.length > this.first) segments[segments.length - 1]! &= ~SMOOTH;
  }

  cubicTo(x1: number, y1: number, x2: number, y2: number, x3: number, y3: number): void {
    const { ownX: x0, ownY: y0 } = this;
    // It is (x0, y0) + t (c + t (b + t a)).
    // prettier-ignore
    const cx = 3 * (x1 - x0), bx = 3 * (x2 - x1) - cx, ax = x3 - x0 - cx - bx,
      cy = 3 * (y1 - y0), by = 3 * (y2 - y1) - cy, ay = y3 - y0 - cy - by;
    const visit = (t: number) =>
      this.lineTo(x0 + t * (cx + t * (bx + t * ax)), y0 + t * (cy + t * (by + t * ay)), true);
    const room = 8 * this.fineness;
    // Wang's formula gives even steps that are short enough everywhere.
    const steps = Math.sqrt(
      (2 * Math.sqrt(Math.max(bx * bx + by * by, (bx + 3 * ax) ** 2 + (by + 3 * ay) ** 2))) / room,
    );
    if (this.tracing.exactEnds || !(steps > 4 && steps < MOST_STEPS)) return this.trace(steps, x3, y3, visit);

    // Only what it accelerates across its way takes it off a chord, unless it is about to turn back.
    function stepAt(t: number): number {
      // prettier-ignore
      const vx = cx + t * (2 * bx + 3 * t * ax), vy = cy + t * (2 * by + 3 * t * ay), speed = Math.sqrt(vx * vx + vy * vy),
        px = 2 * bx + 6 * t * ax, py = 2 * by + 6 * t * ay, across = Math.abs(vx * py - vy * px) / speed;
      const step = Math.min(Math.sqrt(room / across), speed / Math.sqrt(px * px + py * py) / 2, 3 / steps);
      return step > 1 / steps ? step : 1 / steps;
    }
    for (let t = 0, step = stepAt(0); ; visit(t)) {
      step = Math.min(step, stepAt(Math.min(t + step, 1)));
      const left = Math.ceil((1 - t) / step);
      if (left <= 1) break;
      step = stepAt((t += (1 - t) / left));
    }
    this.curved = true;
    this.lineTo(x3, y3);
  }

  /** Along an ellipse that is turned by `tilt`, from the present point at the angle `from`, to (`x`, `y`). */
  arcTo(radiusX: number, radiusY: number, tilt: number, from: number, sweep: number, x: number, y: number): void {
    const [x0, y0, cos, sin] = [this.ownX, this.ownY, Math.cos(tilt), Math.sin(tilt)];
    this.trace(Math.abs(sweep) * Math.sqrt(Math.max(radiusX, radiusY) / (8 * this.fineness)), x, y, (t) => {
      const u = radiusX * (Math.cos(from + sweep * t) - Math.cos(from));
      const v = radiusY * (Math.sin(from + sweep * t) - Math.sin(from));
      this.lineTo(x0 + cos * u - sin * v, y0 + sin * u + cos * v, true);
    });
  }

  close(): void {
    const { segments, first } = this;
    this.lineTo(this.startX, this.startY);
    if (segments.length === first) return void this.end();
    // A fill needs it to end exactly where it began.
    segments[segments.length - SEGMENT.size + 2] = this.x = segments[first]!;
    segments[segments.length - SEGMENT.size + 3] = this.y = segments[first + 1]!;
    this.end(CLOSED);
  }

  /** Ends the subpath. Call it last. */
  end(closed = 0): this {
    const { segments, first } = this;
    // A subpath of no length still has caps.
    const dot = Math.max(this.tracing.shortest, Math.abs(this.x) * 2 ** -48);
    if (this.begun && segments.length === first) this.add(this.x + dot, this.y, dot, STROKED);
    this.begun = false;
    if (segments.length === first) return this;
    const last = segments.length - SEGMENT.size;
    for (let at = first; at <= last; at += SEGMENT.size) {
      segments[at + SEGMENT.total] = this.distance;
      segments[at + SEGMENT.turn] = turnBetween(segments, at, at < last ? at + SEGMENT.size : closed ? first : at);
      segments[at + SEGMENT.flags]! |= closed | (at === last ? LAST : 0);
      if (this.tracing.exactEnds && at < last && segments[at + SEGMENT.flags]! & SMOOTH)
        segments[at + SEGMENT.flags]! += 0.5 + bendOf(segments, at) / 2;
    }
    if (!closed) segments.push(this.x, this.y, segments[first]!, segments[first + 1]!, 0, 0, 0, 0);
    this.first = segments.length;
    this.distance = 0;
    return this;
  }

  /** The tolerance in the shape's own units. */
  private get fineness(): number {
    const { tolerance, space } = this.tracing;
    return tolerance / Math.max(space.scaleX, space.scaleY);
  }

  /** Visits a curve at even steps of its parameter, and then goes to its end. */
  private trace(wanted: number, x: number, y: number, visit: (t: number) => void): void {
    const steps = Math.min(Math.ceil(wanted), MOST_STEPS);
    this.curved = true;
    const refines = this.tracing.exactEnds && steps > 1;
    if (refines) for (const share of [1 / 16, 1 / 4]) visit(share / steps);
    for (let step = 1; step < steps; step++) visit(step / steps);
    if (refines) for (const share of [1 / 4, 1 / 16]) visit(1 - share / steps);
    this.lineTo(x, y);
  }

  private add(x: number, y: number, length: number, flags: number): void {
    const { segments, box } = this;
    if (segments.length === this.first) box.addPoint(this.x, this.y, 0);
    box.addPoint(x, y, 0);
    segments.push(this.x, this.y, x, y, this.distance, 0, 0, flags);
    this.distance += length;
    this.x = x;
    this.y = y;
  }
}

/** The angle at a segment's end is shared with the next one, by their lengths. */
function bendOf(segments: readonly number[], at: number): number {
  const lengthOf = (of: number) => Math.hypot(segments[of + 2]! - segments[of]!, segments[of + 3]! - segments[of + 1]!);
  const share = lengthOf(at) / (lengthOf(at) + lengthOf(at + SEGMENT.size));
  return Math.min(Math.max(4 * Math.atan(segments[at + SEGMENT.turn]!) * share, -0.99), 0.99);
}

function turnBetween(segments: readonly number[], from: number, to: number): number {
  // prettier-ignore
  const ax = segments[from + 2]! - segments[from]!, ay = segments[from + 3]! - segments[from + 1]!,
    bx = segments[to + 2]! - segments[to]!, by = segments[to + 3]! - segments[to + 1]!;
  const turn = (ax * by - ay * bx) / (Math.sqrt((ax * ax + ay * ay) * (bx * bx + by * by)) + ax * bx + ay * by);
  return Math.abs(turn) < ABOUT_TURN && (turn !== 0 || ax * bx + ay * by > 0) ? turn : ABOUT_TURN;
}

/** How many times the subpaths wind around a point: all of them, or only those that are closed. */
export function windingAt({ segments }: Outline, x: number, y: number, all: boolean): number {
  let winding = 0;
  for (let at = 0; at < segments.length; at += SEGMENT.size) {
    // prettier-ignore
    const ax = segments[at]!, ay = segments[at + 1]!, bx = segments[at + 2]!, by = segments[at + 3]!;
    const counts = all || segments[at + SEGMENT.flags]! & CLOSED;
    if (counts && ay > y !== by > y && ax + ((bx - ax) * (y - ay)) / (by - ay) > x) winding += by > ay ? 1 : -1;
  }
  return winding;
}
