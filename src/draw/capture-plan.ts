import { Box } from '../math/box.js';
import { modeOf, type Capture, type Entry, type Run } from './entries.js';
import { Measure } from './measure.js';
import { Paths } from './paths.js';
import { Plan } from './plan.js';
import { List, Pool } from './pool.js';
import * as record from './record.js';
import { Rounds } from './rounds.js';
import type { Sheet } from './sheets.js';
import { NEXT_SHEET, type Mode } from './steps.js';

/** Measuring a longer run costs more than it could save, so it ends the rounds before it. */
const SHORT_RUN = 32;

/** The plan of a scene with translucents. */
export class CapturePlan extends Plan {
  private readonly measure = new Measure(this.planner.scene, this.planner.slots.cold, this.planner.indices);
  private readonly paths = new Paths(this.measure);
  /** The runs whose depth is in the buffer at this point of the frame. */
  private readonly walls = new List<Run>();
  // These are used as stacks, with one entry for each level of nesting.
  private readonly rounds = new Pool(() => new Rounds());
  private readonly boxes = new Pool(() => new Box());
  private opaque = true;

  override update(entries: readonly Entry[], opaque: boolean): void {
    this.opaque = opaque;
    this.walls.length = 0;
    this.measure.nextFrame();
    this.paths.update(entries);
    this.captures = this.paths.captures;
    super.update(entries, opaque);
  }

  protected override drawList(entries: readonly Entry[], sheet: Sheet): void {
    const rounds = this.rounds.take();
    for (let i = 0; i < entries.length; i++) this.schedule(entries[i]!, rounds, sheet);
    this.drain(rounds, sheet);
    this.rounds.length--;
  }

  /** Draws an entry now, or puts it in a round if in-place translucents are waiting. */
  private schedule(entry: Entry, rounds: Rounds, sheet: Sheet): void {
    if (entry.kind === 'capture' && entry.path !== 'packed') {
      if (entry.path === 'culled') return;
      this.place(entry, sheet);
      if (entry.path === 'direct') {
        for (let i = 0; i < entry.entries.length; i++) this.schedule(entry.entries[i]!, rounds, sheet);
        return;
      }
      if (rounds.empty) rounds.start(this.sheets.canvas.width, this.sheets.canvas.height);
      rounds.addCapture(entry);
    } else if (rounds.empty || entry.kind === 'clear-depth' || (entry.kind !== 'capture' && entry.size > SHORT_RUN)) {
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

  protected override draw(entry: Entry, sheet: Sheet): void {
    if (entry.kind === 'capture') return this.drawPacked(entry, sheet);
    if (entry.kind === 'clear-depth') {
      this.walls.length = 0;
      return super.draw(entry, sheet);
    }
    const write = entry.depthWrite && !isMuted(entry.owner);
    this.drawRun(entry, sheet, entry.mode, write, null);
    if (write) this.walls.push(entry);
  }

  protected drawPacked(capture: Capture, parent: Sheet): void {
    const { pixels } = capture;
    const { walls } = this;
    const firstWall = walls.length;
    const sheet = this.sheets.pack(parent, capture);
    this.place(capture, sheet);
    if (capture.cut) this.redrawWalls(0, sheet, pixels);
    this.drawList(capture.entries, sheet);

    this.layDown(capture, parent, sheet, modeOf(capture.item.grouping.blend), NEXT_SHEET);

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
    // Over an opaque backdrop a plain blend is the same mix, and it needs no draw for each opacity.
    const mode = this.opaque && sheet.index === 0 ? 'over' : 'mix';
    for (let i = 0; i < captures.length; i++) {
      const capture = captures.at(i);
      if (capture.opacity < 1) this.layDown(capture, sheet, sheet, mode, backdrop);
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

  /** Draws a quad into `onto` that shows the capture's pixels of `from`, one to one. */
  private layDown(capture: Capture, onto: Sheet, from: Sheet, mode: Mode, source: number): void {
    const { slot, pixels, opacity } = capture;
    const { cold } = this.planner.slots;
    const { width, height, deviceWidth, deviceHeight } = this.planner.scene.viewport;
    const packed = source === NEXT_SHEET;
    const adds = packed && capture.item.grouping.blend === 'add';
    const at = cold.edit(slot);
    const { data } = cold;
    for (let i = 0; i < 4; i++) {
      const x = i & 1 ? pixels.right : pixels.left;
      const y = i & 2 ? pixels.bottom : pixels.top;
      data[at + i * 4] = (x * width) / deviceWidth;
      data[at + i * 4 + 1] = (y * height) / deviceHeight;
      data[at + i * 4 + 2] = x + from.offsetX;
      data[at + i * 4 + 3] = y + from.offsetY;
    }
    data[at + record.SPACE_INDEX] = data[at + record.SHADING] = 0;
    data[at + record.FLAGS] =
      record.TEXTURED | record.ALPHA | record.COVERS | record.CAPTURED | (adds ? record.ADDS : 0);
    data[at + record.COLOR] = 0xffffff;
    data[at + record.OPACITY] = packed ? opacity : 1 - opacity;
    data[at + record.CUT] = -1;
    data[at + record.PLACEMENT] = onto.tenant?.placement ?? 0;

    const pen = this.resetPen(onto, mode);
    pen.capture = source;
    if (mode === 'mix') pen.mix = opacity;
    this.sheets.drawSlot(onto, slot);
  }

  /** Says where the contents of a translucent go in this frame. */
  private place(capture: Capture, { tenant, offsetX, offsetY }: Sheet): void {
    const { placements } = this.planner;
    placements.reserve(capture.placement);
    const at = placements.edit(capture.placement);
    const { data } = placements;
    data[at] = offsetX;
    data[at + 1] = offsetY;
    data[at + 2] = capture.path === 'direct' ? capture.opacity : 1;
    data[at + 4] = tenant ? tenant.pixels.left + offsetX : data[4]!;
    data[at + 5] = tenant ? tenant.pixels.top + offsetY : data[5]!;
    data[at + 6] = tenant ? tenant.pixels.right + offsetX : data[6]!;
    data[at + 7] = tenant ? tenant.pixels.bottom + offsetY : data[7]!;
  }
}

/** A lone item whose depth must not stay simply does not write it. */
function isMuted(owner: Capture | null): boolean {
  return owner !== null && owner.path === 'direct' && owner.single && !owner.keepsDepth;
}
