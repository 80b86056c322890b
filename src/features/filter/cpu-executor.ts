import { blenderOf } from '../../backends/cpu/blend.js';
import type { CpuContext, CpuExecutor, CpuFrame } from '../../backends/cpu/context.js';
import { Polygon } from '../../backends/cpu/polygon.js';
import { intersect, newTexel, Raster } from '../../backends/cpu/raster.js';
import { CountedTarget } from '../../backends/cpu/target.js';
import { NONE, type PixelRect } from '../../frame/frame.js';
import { Box } from '../../math/box.js';
import { grow, narrow, roundOut } from '../../math/clip.js';
import { clamp01 } from '../../math/color.js';
import { type FilterCommand, type FilterDraw, RECORD, SLOTS, SOURCE, TARGET } from './command.js';
import { CpuPixel } from './cpu-pixel.js';
import { WorkTargets } from './work-targets.js';

/** The part of one record's rectangle that must be drawn. */
interface Piece {
  readonly draw: FilterDraw;
  readonly record: Float32Array;
  readonly area: Box;
}

const boxOf = ({ left, top, right, bottom }: PixelRect) => new Box().set(left, top, right, bottom);
const texelOf = (record: Float32Array, texel: number) =>
  [...record.subarray(texel * 4, texel * 4 + 4)] as [number, number, number, number];

/** The texels of its source that a piece reads. Those past the frame stand for some that are as far inside it. */
function readBy({ record, area }: Piece): Box {
  const mapped = ({ left, top, right, bottom }: Box, texel: number) => {
    const [scaleX, scaleY, x, y] = texelOf(record, texel);
    return new Box().set(left * scaleX + x, top * scaleY + y, right * scaleX + x, bottom * scaleY + y);
  };
  const read = mapped(grow(mapped(area, RECORD.toCanvas), record[RECORD.reach * 4]!), RECORD.toSource);
  const [left, top, right, bottom] = texelOf(record, RECORD.frame);
  roundOut(grow(read, 2));
  const mirrored = new Box().set(
    Math.min(read.left, 2 * right - read.right),
    Math.min(read.top, 2 * bottom - read.bottom),
    Math.max(read.right, 2 * left - read.left),
    Math.max(read.bottom, 2 * top - read.top),
  );
  return narrow(mirrored, new Box().set(left, top, right, bottom));
}

/** Works back from the pixels that are wanted. Gives what to draw for those, in order, and what that touches of each slot. */
function plan(
  command: FilterCommand,
  wanted: PixelRect,
  { objects, resources }: Pick<CpuFrame, 'objects' | 'resources'>,
) {
  const table = objects.tables.get(command.table)!;
  const needed = Array.from({ length: SLOTS }, () => new Box());
  const pieces: Piece[] = [];
  if (command.draws.every(({ into }) => into !== TARGET)) needed[SOURCE] = boxOf(wanted);
  for (const draw of [...command.draws].reverse()) {
    const { stride } = resources.get(draw.program);
    for (let i = 0; i < draw.count; i++) {
      const record = table.subarray((draw.first + i * stride) * 4);
      const area = narrow(new Box().set(...texelOf(record, RECORD.area)), needed[draw.into] ?? boxOf(wanted));
      if (area.empty) continue;
      pieces.push({ draw, record, area });
      needed[draw.from]!.add(readBy(pieces.at(-1)!));
    }
  }
  return { pieces: pieces.reverse(), needed };
}

/** `FilterExecutor` on the CPU. It leaves out what a user's shader would do. */
export class CpuFilterExecutor implements CpuExecutor {
  readonly kinds = ['filter'];
  private readonly targets = new WorkTargets((width, height) => new CountedTarget(width, height, true, false, false));

  get bytes(): number {
    return this.targets.bytes;
  }

  accept(command: FilterCommand): number {
    this.targets.prepare(command);
    return command.draws.length;
  }

  endFrame(): void {
    this.targets.endFrame();
  }

  needs(
    command: FilterCommand,
    wanted: PixelRect,
    frame: Pick<CpuContext, 'objects' | 'resources' | 'pass'>,
  ): PixelRect {
    if (command.source !== frame.pass.target.id) return wanted;
    return plan(command, wanted, frame).needed[SOURCE]!.add(boxOf(wanted));
  }

  draw(command: FilterCommand, context: CpuContext): void {
    const { surface } = context;
    const { pieces, needed } = plan(command, context.wanted, context);
    if (pieces.length === 0) return;
    const slots = needed.map((box, slot) =>
      slot === SOURCE ? sourceOf(command, box, context) : new Raster(box.empty ? NO_PIXEL : box),
    );
    for (const { draw, record, area } of pieces) {
      const pixel = new CpuPixel(record, draw, slots[draw.from]!, context);
      if (draw.into !== TARGET) fill(slots[draw.into]!, area, draw, pixel);
      else if (surface.begin(command)) surface.fill(polygonOf(intersect(area, surface.clip)), pixel);
    }
  }
}

const NO_PIXEL: PixelRect = { left: 0, top: 0, right: 1, bottom: 1 };

/** Another target's picture is copied, since it may be asked for again. */
function sourceOf({ source, backdrop }: FilterCommand, needed: Box, context: CpuContext): Raster {
  if (backdrop !== NONE) return context.surface.backdrops[backdrop]!;
  const rect = needed.empty ? NO_PIXEL : needed;
  const picture = context.pictureOf(source, rect);
  return source === context.pass.target.id ? picture : picture.crop(rect);
}

function fill(raster: Raster, { left, top, right, bottom }: Box, { blend }: FilterDraw, pixel: CpuPixel): void {
  const blender = blenderOf({ blend, blendConstant: 0 });
  const color = newTexel();
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      pixel.shade(x + 0.5, y + 0.5, color);
      for (let i = 0; i < 4; i++) color[i] = clamp01(color[i]!);
      blender(color, raster.data, raster.indexOf(x, y));
    }
  }
}

function polygonOf(rect: PixelRect): Polygon {
  const { left, top, right, bottom } = rect;
  const corner = (x: number, y: number) => Float64Array.of(x, y, 0, 1);
  const polygon = new Polygon();
  polygon.set(rect, corner(left, top), corner(right, top), corner(left, bottom), corner(right, bottom));
  return polygon;
}
