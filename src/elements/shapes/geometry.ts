import { Box } from '../../math/box.js';
import { fitRadii, type Radii } from '../corners.js';
import { OWN_SPACE } from '../paints/paint-style.js';
import { type Anchor, anchored } from '../quad-node.js';
import { Outline, type Tracing } from './outline.js';

/** Takes the subpaths of a shape. */
export type PathSink = Pick<Outline, 'moveTo' | 'lineTo' | 'cubicTo' | 'arcTo' | 'close'> &
  Partial<Pick<Outline, 'tracing'>>;

/** The outline for bounds and hits stays within this share of the shape's size from its curves. */
const MEASURING_TOLERANCE = 2 ** -14;

let nextId = 0;

/** The edge of a shape in its own space, with no paint. It never changes: new props make a new one. */
export abstract class ShapeGeometry {
  /** Names it in the keys of painted pictures. */
  readonly id = nextId++;
  /** Around its control points, and so never smaller than its edge. */
  abstract readonly hull: Box;
  private measured: Outline | undefined;

  abstract trace(sink: PathSink): void;

  /** Its segments in its own units, at a fineness that no view decides. */
  outline(exactEnds: boolean): Outline {
    if (this.measured?.tracing.exactEnds === exactEnds) return this.measured;
    const { left, top, right, bottom } = this.hull;
    const tolerance = Math.max(right - left, bottom - top, 1e-30) * MEASURING_TOLERANCE;
    return (this.measured = this.traceAt({ tolerance, shortest: tolerance * 1e-6, space: OWN_SPACE, exactEnds }));
  }

  traceAt(tracing: Tracing): Outline {
    const outline = new Outline(tracing);
    this.trace(outline);
    return outline.end();
  }
}

/** A rectangle with round corners, or a circle. */
export class RoundBox extends ShapeGeometry {
  constructor(
    readonly hull: Box,
    /** They fit its sides. */
    readonly radii: Radii,
    readonly isCircle = false,
  ) {
    super();
  }

  static of(width: number, height: number, anchor: Anchor, cornerRadius: number | Radii): RoundBox {
    const box = anchored(new Box(), width, height, anchor);
    const { left, top, right, bottom } = box;
    box.set(Math.min(left, right), Math.min(top, bottom), Math.max(left, right), Math.max(top, bottom));
    return new RoundBox(box, cornerRadius === 0 ? SQUARE : fitRadii(box, cornerRadius));
  }

  get isSquare(): boolean {
    return !this.isCircle && Math.max(...this.radii) === 0;
  }

  get hasSharpCorner(): boolean {
    return !this.isCircle && this.radii.includes(0);
  }

  /** Clockwise from the left end of its top side, as Canvas 2D goes. A circle starts at its right. */
  trace(sink: PathSink): void {
    const { radii } = this;
    const { left, top, right, bottom } = this.hull;
    const ends = [
      [left, top + radii[0], left + radii[0], top],
      [right - radii[1], top, right, top + radii[1]],
      [right, bottom - radii[2], right - radii[2], bottom],
      [left + radii[3], bottom, left, bottom - radii[3]],
    ] as const;
    const first = this.isCircle ? 1 : 0;
    sink.moveTo(ends[first][2], ends[first][3]);
    for (let i = 1; i <= 4; i++) {
      const corner = (first + i) % 4;
      const [fromX, fromY, toX, toY] = ends[corner]!;
      sink.lineTo(fromX, fromY);
      sink.arcTo(radii[corner]!, radii[corner]!, 0, ((corner + 2) * Math.PI) / 2, Math.PI / 2, toX, toY);
    }
    sink.close();
  }
}

const SQUARE: Radii = [0, 0, 0, 0];

/** Any subpaths. */
export class Subpaths extends ShapeGeometry {
  readonly hull: Box;

  constructor(readonly trace: (sink: PathSink) => void) {
    super();
    const sink = new HullSink();
    trace(sink);
    this.hull = sink.box;
  }
}

class HullSink implements PathSink {
  readonly box = new Box();
  private x = 0;
  private y = 0;

  moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  lineTo(x: number, y: number): void {
    this.close();
    this.box.addPoint((this.x = x), (this.y = y), 0);
  }

  cubicTo(x1: number, y1: number, x2: number, y2: number, x3: number, y3: number): void {
    this.lineTo(x1, y1);
    this.lineTo(x2, y2);
    this.lineTo(x3, y3);
  }

  /** No point of an arc is further from its start than the arc is long, or than its ellipse is wide. */
  arcTo(radiusX: number, radiusY: number, _tilt: number, _from: number, sweep: number, x: number, y: number): void {
    const reach = Math.max(radiusX, radiusY) * Math.min(Math.abs(sweep), 2);
    this.box.addPoint(this.x - reach, this.y - reach, 0);
    this.box.addPoint(this.x + reach, this.y + reach, 0);
    this.moveTo(x, y);
  }

  close(): void {
    this.box.addPoint(this.x, this.y, 0);
  }
}
