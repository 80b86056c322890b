import { keyOf } from '../../assets/maps/cells.js';
import type { Cell, TileHit } from '../../assets/maps/types.js';
import { Box } from '../../math/box.js';
import { grow, holds, narrow, sameBox } from '../../math/clip.js';
import { copy, identity, type Point, unproject } from '../../math/matrix.js';
import { sameItems } from '../../math/pool.js';
import type { Transform } from '../../scene/transform.js';
import { BLOCK_SIDE, OverviewBlock } from './overview.js';
import { ParallaxSpace } from './parallax.js';
import type { MapPart } from './part.js';
import { RepeatedImage } from './pictures.js';
import { narrowToSeen } from './seen.js';
import type { ShownLayer } from './shown-layer.js';
import { Strip, STRIP_LENGTH } from './strip.js';

/** A window grows and moves by this many lines, and for pictures by this many pixels, so that it seldom changes. */
const LINE_GRAIN = 4;
const PIXEL_GRAIN = 256;
/** At most this many cells of a layer are quads. An overview stands for the rest. */
const MAX_CELLS = 2 ** 19;
/** More cells than this are all left to an overview, if each takes fewer device pixels than `SMALLEST_CELL`. */
const FEW_CELLS = 2 ** 16;
const SMALLEST_CELL = 4;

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
interface LayerWindow {
  readonly pixels: Box;
  readonly strips: Box;
  readonly blocks: Box;
  /** The steps and lines in a texel of the blocks. */
  readonly scale: number;
}

const sameLayerWindow = (a: LayerWindow, b: LayerWindow): boolean =>
  a.scale === b.scale && sameBox(a.pixels, b.pixels) && sameBox(a.strips, b.strips) && sameBox(a.blocks, b.blocks);

/** The parts of one layer that one view shows. */
export class LayerView {
  /** In drawing order. It is a new list after a change. */
  parts: readonly MapPart[] = [];
  readonly space: ParallaxSpace | null;
  /** What `parts` were listed for, unless they must be listed again. */
  private window: LayerWindow | undefined;
  private scale = 0;
  private strips = new Map<number, Strip>();
  private blocks = new Map<number, OverviewBlock>();

  constructor(
    readonly shown: ShownLayer,
    /** That of the map. */
    private readonly transform: Transform,
  ) {
    this.space = shown.hasParallax ? new ParallaxSpace(transform, shown.layer) : null;
  }

  /** Catches up with the transform. Returns whether `parts` has changed. */
  update(): boolean {
    const window = this.findWindow();
    if (this.window && sameLayerWindow(window, this.window)) return false;
    this.window = window;
    const parts = [...this.listBlocks(window), ...this.listStrips(window.strips), ...this.listPictures(window.pixels)];
    if (sameItems(parts, this.parts)) return false;
    this.parts = parts;
    return true;
  }

  /** Call when a cell has changed. */
  edit({ column, row }: Cell): void {
    const { line, step } = this.shown.layer.grid.slotOf(column, row);
    const within = (length: number) => Math.floor(length / (BLOCK_SIDE * this.scale));
    const strip = this.strips.get(keyOf(Math.floor(step / STRIP_LENGTH), line));
    const block = this.blocks.get(keyOf(within(step), within(line)));
    for (const part of [strip, block]) if (part) part.version++;
    if (strip && !strip.used) {
      strip.used = true;
      this.window = undefined;
    }
  }

  /** What each part has at a point of the map, in drawing order, with the y that the part is sorted at. */
  hitsAt(mapX: number, mapY: number): { hit: TileHit; sortOrigin: number }[] {
    const m = identity();
    this.space?.applyTransform(m);
    const { x, y } = unproject(m, mapX, mapY);
    const around = grow(new Box().set(x, y, x, y), 1);
    if (!around.overlaps(this.shown.extent)) return [];
    const strips = this.listStrips(roundOut(this.cellsIn(around), STRIP_LENGTH, 1));
    return [...strips, ...this.listPictures(around)].flatMap((part) => {
      const hit = part.hitAt(x, y);
      return hit ? { hit, sortOrigin: part.sortOrigin } : [];
    });
  }

  private findWindow(): LayerWindow {
    const { layer, extent } = this.shown;
    const { matrix, viewport, window } = this.transform;
    const m = copy(scratch, matrix);
    this.space?.applyTransform(m);
    const seen = new Box().add(extent);
    const focus = narrowToSeen(seen, { matrix: m, viewport, window });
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
    const { grid, reach, offset } = this.shown.layer;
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
    const { grid, offset } = this.shown.layer;
    const { column, row } = grid.cellAt(focus.x - offset.x, focus.y - offset.y);
    const { line, step } = grid.slotOf(column, row);
    const half = Math.floor(Math.sqrt(MAX_CELLS) / 2);
    return narrow(box, new Box().set(step - half, line - half, step + half, line + half));
  }

  private listStrips({ left, top, right, bottom }: Box): Strip[] {
    const { shown: context, strips: known } = this;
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

  private listBlocks({ blocks: { left, top, right, bottom }, scale }: LayerWindow): OverviewBlock[] {
    const known = scale === this.scale ? this.blocks : undefined;
    const side = BLOCK_SIDE * scale;
    this.scale = scale;
    this.blocks = new Map();
    for (let line = top; line < bottom; line += side) {
      for (let step = left; step < right; step += side) {
        const key = keyOf(step / side, line / side);
        this.blocks.set(key, known?.get(key) ?? new OverviewBlock(this.shown, scale, line, step));
      }
    }
    return [...this.blocks.values()];
  }

  private listPictures(pixels: Box): MapPart[] {
    if (!this.shown.repeats) return this.shown.runs.filter(({ bounds }) => bounds.overlaps(pixels));
    const area = narrow(new Box().add(pixels), this.shown.extent);
    return area.empty ? [] : [new RepeatedImage(this.shown, area)];
  }
}
