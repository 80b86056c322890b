import { Box } from '../math/box.js';
import { Table } from '../scene/table.js';
import { modeOf, type Capture, type Entry, type Run } from './entries.js';
import type { Lightings } from './lighting.js';
import type { Measure } from './measure.js';
import type { Meshes } from './meshes.js';
import { List, Pool } from './pool.js';
import { PLACEMENT_TEXELS } from './record.js';
import { Rounds } from './rounds.js';
import type { Sheet, Sheets } from './sheets.js';
import type { Slots } from './slots.js';
import { NEXT_SHEET, NO_CAPTURE, type Mode } from './steps.js';

/** Measuring a longer run costs more than it could save, so it ends the rounds before it. */
const SHORT_RUN = 32;
const EVERYWHERE = /* @__PURE__ */ new Box().set(-1e9, -1e9, 1e9, 1e9);

/** Turns entries, whose paths are chosen, into the steps of one frame. */
export class Plan {
  readonly placements = new Table(PLACEMENT_TEXELS);
  /** The runs whose depth is in the buffer at this point of the frame. */
  private readonly walls = new List<Run>();
  // These are used as stacks, with one entry for each level of nesting.
  private readonly rounds = new Pool(() => new Rounds());
  private readonly boxes = new Pool(() => new Box());
  private opaque = true;

  constructor(
    private readonly sheets: Sheets,
    private readonly slots: Slots,
    private readonly measure: Measure,
    private readonly meshes: Meshes,
    private readonly lightings: Lightings,
  ) {
    this.place(0, sheets.canvas, 1);
  }

  /** `opaque` says whether the background is. */
  update(entries: readonly Entry[], opaque: boolean): void {
    this.opaque = opaque;
    this.meshes.nextFrame();
    this.lightings.nextFrame();
    this.walls.length = 0;
    this.drawList(entries, this.sheets.canvas);
  }

  private drawList(entries: readonly Entry[], sheet: Sheet): void {
    const rounds = this.rounds.take();
    for (let i = 0; i < entries.length; i++) this.schedule(entries[i]!, rounds, sheet);
    this.drain(rounds, sheet);
    this.rounds.length--;
  }

  /** Draws an entry now, or puts it in a round if in-place translucents are waiting. */
  private schedule(entry: Entry, rounds: Rounds, sheet: Sheet): void {
    if (entry.kind === 'capture' && entry.path !== 'packed') {
      if (entry.path === 'culled') return;
      this.place(entry.placement, sheet, entry.path === 'direct' ? entry.opacity : 1);
      if (entry.path === 'direct') {
        for (let i = 0; i < entry.entries.length; i++) this.schedule(entry.entries[i]!, rounds, sheet);
        return;
      }
      if (rounds.empty) rounds.start(this.sheets.canvas.width, this.sheets.canvas.height);
      rounds.addCapture(entry);
    } else if (
      rounds.empty ||
      entry.kind === 'clear-depth' ||
      (entry.kind !== 'capture' && entry.leaves.length > SHORT_RUN)
    ) {
      this.drain(rounds, sheet);
      this.draw(entry, sheet);
    } else {
      const pixels = entry.kind === 'capture' ? entry.pixels : this.measure.run(entry);
      if (!pixels.empty) rounds.addPlain(entry, pixels);
    }
  }

  private drain({ list }: Rounds, sheet: Sheet): void {
    for (let r = 0; r < list.length; r++) {
      const { before, captures } = list.at(r);
      for (let i = 0; i < before.length; i++) this.draw(before.at(i), sheet);
      if (captures.length > 0) this.drawInPlace(captures, sheet);
    }
    list.length = 0;
  }

  private draw(entry: Entry, sheet: Sheet): void {
    if (entry.kind === 'capture') this.drawPacked(entry, sheet);
    else if (entry.kind === 'clear-depth') {
      this.walls.length = 0;
      this.sheets.clear(sheet, false, true, null);
    } else {
      const write = entry.depthWrite && !isMuted(entry.owner);
      this.drawRun(entry, sheet, entry.mode, write, null);
      if (write) this.walls.push(entry);
    }
  }

  private drawPacked(capture: Capture, parent: Sheet): void {
    const { pixels, opacity, slot } = capture;
    const { walls } = this;
    const firstWall = walls.length;
    const sheet = this.sheets.pack(parent, capture);
    this.place(capture.placement, sheet, 1);
    if (capture.cut) this.redrawWalls(0, sheet, pixels);
    this.drawList(capture.entries, sheet);

    const { blend } = capture.item.grouping;
    const u = pixels.left + sheet.offsetX;
    const v = pixels.top + sheet.offsetY;
    this.slots.writeCapture(slot, pixels, u, v, opacity, blend === 'add', parent.tenant?.placement ?? 0);
    this.drawCapture(slot, parent, modeOf(blend), NEXT_SHEET, 0);

    if (!capture.keepsDepth || !capture.testedLater) walls.length = firstWall;
    else this.redrawWalls(firstWall, parent, pixels);
  }

  /** Draws translucents that do not overlap each other. */
  private drawInPlace(captures: List<Capture>, sheet: Sheet): void {
    const area = this.boxes.take().clear();
    const firstWall = this.walls.length;
    const backdrop = sheet.backdrops++;
    let longest = 0;
    for (let i = 0; i < captures.length; i++) {
      const capture = captures.at(i);
      if (capture.opacity < 1) area.add(capture.pixels);
      longest = Math.max(longest, capture.entries.length);
    }
    if (!area.empty) this.sheets.copy(sheet, backdrop, area);

    // Taking one entry from each in turn lets like entries share a draw.
    const rounds = this.rounds.take();
    for (let e = 0; e < longest; e++) {
      for (let i = 0; i < captures.length; i++) {
        const { entries } = captures.at(i);
        if (e < entries.length) this.schedule(entries[e]!, rounds, sheet);
      }
    }
    this.drain(rounds, sheet);
    this.rounds.length--;

    area.clear();
    for (let i = 0; i < captures.length; i++) {
      const capture = captures.at(i);
      if (capture.opacity < 1) this.layBack(capture, sheet, backdrop);
      capture.expired = !capture.keepsDepth;
      if (capture.expired && capture.writesDepth && capture.testedLater) area.add(capture.pixels);
    }
    this.dropExpiredWalls(firstWall);
    if (!area.empty) {
      this.sheets.clear(sheet, false, true, area);
      this.redrawWalls(0, sheet, area);
    }
    sheet.backdrops--;
    this.boxes.length--;
  }

  private layBack({ slot, pixels, opacity }: Capture, sheet: Sheet, backdrop: number): void {
    const u = pixels.left + sheet.offsetX;
    const v = pixels.top + sheet.offsetY;
    this.slots.writeCapture(slot, pixels, u, v, 1 - opacity, false, sheet.tenant?.placement ?? 0);
    // Over an opaque backdrop a plain blend is the same mix, and it needs no draw for each opacity.
    if (this.opaque && sheet.index === 0) this.drawCapture(slot, sheet, 'over', backdrop, 0);
    else this.drawCapture(slot, sheet, 'mix', backdrop, opacity);
  }

  private dropExpiredWalls(from: number): void {
    const { walls } = this;
    let kept = from;
    for (let i = from; i < walls.length; i++) {
      const wall = walls.at(i);
      let owner = wall.owner;
      while (owner && !owner.expired) owner = owner.owner;
      if (!owner) walls.items[kept++] = wall;
    }
    walls.length = kept;
  }

  /** Draws the depth alone of the walls from `from` on, within `area`. */
  private redrawWalls(from: number, sheet: Sheet, area: Box): void {
    for (let i = from; i < this.walls.length; i++) {
      const wall = this.walls.at(i);
      if (this.measure.run(wall).overlaps(area)) this.drawRun(wall, sheet, 'depth', true, area);
    }
  }

  private drawRun(run: Run, sheet: Sheet, mode: Mode, depthWrite: boolean, area: Box | null): void {
    const { owner } = run;
    const pen = this.resetPen(sheet, mode);
    pen.page = run.page;
    pen.shadings = run.shadings;
    pen.depthTest = run.depthTest;
    pen.depthWrite = depthWrite;
    pen.placed ||= owner !== null && owner.path === 'direct' && owner.opacity < 1;
    pen.cropped = sheet.tenant !== null && sheet.tenant.cropped;
    // A wall may belong to another sheet than the one that needs its depth.
    if (mode === 'depth') pen.placement = sheet.tenant?.placement ?? 0;
    if (run.lens !== undefined) pen.lighting = this.lightings.of(run.lens);
    if (run.of === 'mesh') this.meshes.draw(run, this.sheets, sheet, area);
    else this.sheets.drawRun(sheet, run.first, run.count, area);
  }

  private drawCapture(slot: number, sheet: Sheet, mode: Mode, capture: number, mix: number): void {
    const pen = this.resetPen(sheet, mode);
    pen.capture = capture;
    pen.mix = mix;
    this.sheets.drawSlot(sheet, slot);
  }

  private resetPen(sheet: Sheet, mode: Mode) {
    const { pen } = this.sheets;
    pen.mode = mode;
    pen.mix = pen.shadings = 0;
    pen.depthTest = pen.depthWrite = pen.cropped = false;
    pen.page = pen.lighting = null;
    pen.capture = NO_CAPTURE;
    pen.placed = sheet.index > 0;
    pen.placement = -1;
    return pen;
  }

  private place(index: number, { tenant, offsetX, offsetY }: Sheet, opacity: number): void {
    const { placements } = this;
    const { left, top, right, bottom } = tenant?.pixels ?? EVERYWHERE;
    placements.reserve(index);
    const at = placements.edit(index);
    const { data } = placements;
    data[at] = offsetX;
    data[at + 1] = offsetY;
    data[at + 2] = opacity;
    data[at + 4] = left + offsetX;
    data[at + 5] = top + offsetY;
    data[at + 6] = right + offsetX;
    data[at + 7] = bottom + offsetY;
  }
}

/** A lone item whose depth must not stay simply does not write it. */
function isMuted(owner: Capture | null): boolean {
  return owner !== null && owner.path === 'direct' && owner.single && !owner.keepsDepth;
}
