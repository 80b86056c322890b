import { keyOf } from '../../assets/maps/cells.js';
import type { Picture } from '../../assets/maps/layer.js';
import type { Cell } from '../../assets/maps/types.js';
import { Box } from '../../math/box.js';
import { holds, narrow } from '../../math/clip.js';
import { copy, identity, type Point } from '../../math/matrix.js';
import { windowKey } from '../../scene/detail.js';
import type { Footprint } from '../../scene/footprint.js';
import { BLOCK_SIDE, OverviewBlock } from './overview.js';
import type { LayerContext, MapPart } from './part.js';
import { RepeatedImage, runsOf, type PictureRun } from './pictures.js';
import { narrowToSeen } from './seen.js';
import { Strip, STRIP_LENGTH } from './strip.js';

/** A window grows and moves by this many lines, and for pictures by this many pixels, so that it seldom changes. */
const LINE_GRAIN = 4;
const PIXEL_GRAIN = 256;
/** At most this many cells of a layer are quads. An overview stands for the rest. */
const MAX_CELLS = 2 ** 19;
/** More cells than this are all left to an overview, if each takes fewer device pixels than `SMALLEST_CELL`. */
const FEW_CELLS = 2 ** 16;
const SMALLEST_CELL = 4;
/** How far an image that repeats goes on. */
const ENDLESS = 2 ** 22;

const scratch = /* @__PURE__ */ identity();

const areaOf = ({ empty, left, top, right, bottom }: Box) => (empty ? 0 : (right - left) * (bottom - top));

/** Grows a box out to the lines of a grid. */
function roundOut(box: Box, across: number, down: number): Box {
  const before = (at: number, grain: number) => Math.floor(at / grain) * grain;
  const { left, top, right, bottom } = box;
  return box.empty
    ? box
    : box.set(before(left, across), before(top, down), -before(-right, across), -before(-bottom, down));
}

/** What of a layer is drawn. The boxes of cells are in steps and lines. */
interface Window {
  readonly pixels: Box;
  readonly strips: Box;
  readonly blocks: Box;
  /** The steps and lines in a texel of the blocks. */
  readonly scale: number;
}

/** The parts of one layer that are in view. */
export class LayerView {
  /** In drawing order. It is a new list after a change. */
  parts: readonly MapPart[] = [];
  /** Around all that it may draw, in its own space. */
  extent = new Box();
  private key = '';
  private scale = 0;
  private strips = new Map<number, Strip>();
  private blocks = new Map<number, OverviewBlock>();
  private readonly runs: readonly PictureRun[];

  constructor(readonly context: LayerContext) {
    this.runs = this.repeats ? [] : runsOf(context);
    this.measure();
  }

  /** Returns whether `parts` has changed. */
  fit(footprint: Footprint): boolean {
    const window = this.windowFor(footprint);
    const key = `${[window.pixels, window.strips, window.blocks].map(windowKey).join()} ${window.scale}`;
    if (key === this.key) return false;
    this.key = key;
    const parts = [...this.listBlocks(window), ...this.listStrips(window.strips), ...this.listPictures(window.pixels)];
    if (parts.length === this.parts.length && parts.every((part, i) => part === this.parts[i])) return false;
    this.parts = parts;
    return true;
  }

  /** Call when a cell has changed. Returns whether that may show. */
  edit({ column, row }: Cell, removed: readonly Picture[]): boolean {
    const { line, step } = this.context.layer.grid.slotOf(column, row);
    const within = (length: number) => Math.floor(length / (BLOCK_SIDE * this.scale));
    const strip = this.strips.get(keyOf(Math.floor(step / STRIP_LENGTH), line));
    const block = this.blocks.get(keyOf(within(step), within(line)));
    const runs =
      removed.length > 0 ? this.runs.filter(({ pictures }) => removed.some((each) => pictures.includes(each))) : [];
    for (const part of [strip, block, ...runs]) if (part) part.version++;
    if (strip && !strip.used) {
      strip.used = true;
      this.key = '';
    }
    const before = windowKey(this.extent);
    this.measure();
    return !!(strip ?? block ?? runs[0]) || windowKey(this.extent) !== before || this.isOversized;
  }

  private get repeats(): boolean {
    return this.context.layer.repeats.includes(true);
  }

  /** Whether a tile may reach into view from a cell that is not. */
  private get isOversized(): boolean {
    const { reach, grid } = this.context.layer;
    return areaOf(reach) > grid.width * grid.height;
  }

  private measure(): void {
    const { grid, cells, reach, offset, repeats, pictures, clip } = this.context.layer;
    const { empty, left, top, right, bottom } = grid.boxAround(cells.range);
    const extent = (this.extent = new Box());
    if (!empty) {
      extent.addPoint(offset.x + left + reach.left, offset.y + top + grid.height + reach.top, 0);
      extent.addPoint(offset.x + right - grid.width + reach.right, offset.y + bottom + reach.bottom, 0);
    }
    for (const { bounds } of this.runs) extent.add(bounds);
    if (clip) narrow(extent, clip);
    if (this.repeats) extent.add(pictures[0]!.placement.bounds);
    if (repeats[0]) extent.left = -(extent.right = ENDLESS);
    if (repeats[1]) extent.top = -(extent.bottom = ENDLESS);
  }

  private windowFor({ matrix, viewport }: Footprint): Window {
    const { node, space, layer } = this.context;
    const m = copy(scratch, matrix);
    space?.applyTransform(m);
    const seen = new Box().add(this.extent);
    const focus = narrowToSeen(seen, node, { matrix: m, viewport });
    const cells = layer.cells.range.empty || seen.empty ? new Box() : this.cellsIn(seen);
    const count = areaOf(cells);
    const screen = viewport.deviceWidth * viewport.deviceHeight;
    const density = (Math.abs(m[0] * m[5] - m[1] * m[4]) * screen) / (viewport.width * viewport.height * m[15] ** 2);
    const cellPixels = m[3] === 0 && m[7] === 0 ? density * layer.grid.stepWidth * layer.grid.lineHeight : Infinity;
    const strips = count > FEW_CELLS && cellPixels < SMALLEST_CELL ? new Box() : this.nearest(cells, focus);
    // A texel is at most a pixel, or under perspective, there are about as many as the canvas has pixels.
    const scale = 2 ** Math.max(Math.round(Math.log2(cellPixels < Infinity ? 1 / cellPixels : count / screen) / 2), 0);
    const whole = count === 0 || holds(strips, cells);
    return {
      pixels: layer.pictures.length > 0 ? roundOut(seen, PIXEL_GRAIN, PIXEL_GRAIN) : new Box(),
      strips: roundOut(strips, STRIP_LENGTH, LINE_GRAIN),
      blocks: whole ? new Box() : roundOut(cells, BLOCK_SIDE * scale, BLOCK_SIDE * scale),
      scale: whole ? 0 : scale,
    };
  }

  /** The steps and lines of the cells whose tiles may touch a box. */
  private cellsIn({ left, top, right, bottom }: Box): Box {
    const { grid, reach, offset } = this.context.layer;
    const starts = [grid.startOf(0), grid.startOf(1)];
    return new Box().set(
      Math.floor((left - offset.x - reach.right - Math.max(...starts)) / grid.stepWidth) + 1,
      Math.floor((top - offset.y - reach.bottom - grid.height) / grid.lineHeight) + 1,
      Math.ceil((right - offset.x - reach.left - Math.min(...starts)) / grid.stepWidth),
      Math.ceil((bottom - offset.y - reach.top - grid.height) / grid.lineHeight),
    );
  }

  /** All of some cells, or if they are too many, those around a point. */
  private nearest(cells: Box, focus: Point): Box {
    const box = new Box().add(cells);
    if (areaOf(cells) <= MAX_CELLS) return box;
    const { grid, offset } = this.context.layer;
    const { column, row } = grid.cellAt(focus.x - offset.x, focus.y - offset.y);
    const { line, step } = grid.slotOf(column, row);
    const half = Math.floor(Math.sqrt(MAX_CELLS) / 2);
    return narrow(box, new Box().set(step - half, line - half, step + half, line + half));
  }

  private listStrips({ left, top, right, bottom }: Box): Strip[] {
    const { context, strips: known } = this;
    const list = [];
    this.strips = new Map();
    for (let i = top; i < bottom; i++) {
      const line = context.reversed[1] ? top + bottom - 1 - i : i;
      for (let k = left; k < right; k += STRIP_LENGTH) {
        const step = context.reversed[0] ? left + right - STRIP_LENGTH - k : k;
        const key = keyOf(step / STRIP_LENGTH, line);
        const strip = known.get(key) ?? new Strip(context, line, step);
        this.strips.set(key, strip);
        if (strip.used) list.push(strip);
      }
    }
    return list;
  }

  private listBlocks({ blocks: { left, top, right, bottom }, scale }: Window): OverviewBlock[] {
    const known = scale === this.scale ? this.blocks : undefined;
    const side = BLOCK_SIDE * scale;
    this.scale = scale;
    this.blocks = new Map();
    for (let line = top; line < bottom; line += side) {
      for (let step = left; step < right; step += side) {
        const key = keyOf(step / side, line / side);
        this.blocks.set(key, known?.get(key) ?? new OverviewBlock(this.context, scale, line, step));
      }
    }
    return [...this.blocks.values()];
  }

  private listPictures(pixels: Box): MapPart[] {
    if (!this.repeats) return this.runs.filter(({ bounds }) => bounds.overlaps(pixels));
    return narrow(pixels, this.extent).empty ? [] : [new RepeatedImage(this.context, pixels)];
  }
}
