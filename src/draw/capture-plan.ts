import { Box } from '../math/box.js';
import { narrow } from '../math/clip.js';
import type { Capture } from './capture.js';
import type { Effects } from './effects.js';
import { modeOf, type Entry, type Run } from './entries.js';
import { kit } from './kit.js';
import type { Masks } from './masks.js';
import { Measure } from './measure.js';
import { pack } from './packing.js';
import { Patches } from './patches.js';
import { Paths } from './paths.js';
import { writePlacement } from './placements.js';
import { Plan } from './plan.js';
import { List, Pool } from './pool.js';
import { Refit } from './refit.js';
import { Rounds } from './rounds.js';
import type { Sheet } from './sheets.js';
import { CopyStep, NEXT_SHEET } from './steps.js';

/** Measuring a longer run costs more than it could save, so it ends the rounds before it. */
const SHORT_RUN = 32;

/** The plan of a scene with translucents. */
export class CapturePlan extends Plan {
  readonly measure = new Measure(this.planner.scene, this.planner.slots, this.planner.indices);
  readonly paths: Paths = new Paths(this);
  readonly patches = new Patches(this.planner);
  private readonly refit: Refit = new Refit(this);
  private maskPlan: Masks | undefined;
  private effectPlan: Effects | undefined;
  /** The runs whose depth is in the buffer at this point of the frame. */
  private readonly walls = new List<Run>();
  private readonly copies = new Pool(() => new CopyStep());
  // These are used as stacks, with one entry for each level of nesting.
  private readonly rounds = new Pool(() => new Rounds());
  private readonly boxes = new Pool(() => new Box());
  private opaque = true;
  /** The first record of the placement table that no capture has. */
  private sparePlacement = 0;

  get masks(): Masks {
    return (this.maskPlan ??= new kit.Masks!(this));
  }

  get effects(): Effects {
    return (this.effectPlan ??= new kit.Effects!(this));
  }

  override update(entries: readonly Entry[], opaque: boolean): void {
    this.opaque = opaque;
    this.sparePlacement = this.planner.entries.captures.length + 1;
    this.refit.forget();
    this.walls.length = this.copies.length = 0;
    this.measure.nextFrame();
    this.patches.nextFrame();
    this.effectPlan?.nextFrame();
    this.paths.update(entries);
    this.captures = this.paths.captures;
    super.update(entries, opaque);
  }

  override keep(): boolean {
    return this.planner.entries.captures.length === 0 || this.refit.attempt();
  }

  /** Draws the contents of a capture where `sheet` is aimed. */
  fill(capture: Capture, sheet: Sheet): void {
    sheet.tenant = capture;
    this.place(capture, sheet);
    if (capture.cut) this.redrawWalls(0, this.walls.length, sheet, capture.ink);
    this.drawList(capture.entries, sheet);
  }

  /** Copies `area` of a sheet to the same place in one of its backdrops. */
  copy(sheet: Sheet, backdrop: number, area: Box): void {
    this.sheets.add(sheet, this.copies.take(), area).backdrop = backdrop;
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

  protected override confine({ owner }: Run, sheet: Sheet): void {
    const { pen } = this.sheets;
    // A wall may belong to another sheet than the one that needs its depth.
    if (pen.mode === 'depth') pen.placement = sheet.tenant?.currentPlacement ?? 0;
    else if (owner) {
      pen.cropped = owner.cropped && (sheet.index > 0 || owner.clipped);
      pen.placed ||= pen.cropped || (owner.path === 'direct' && owner.opacity < 1);
      if (owner.stencil && (owner.currentPlacement !== owner.placement || isShared(owner)))
        pen.placement = owner.currentPlacement;
    }
  }

  private drawPacked(capture: Capture, parent: Sheet): void {
    const { ink, masked } = capture;
    const { blend, filters } = capture.grouping;
    const { walls } = this;
    const firstWall = walls.length;
    const sheet = pack(this.sheets, parent, ink, masked ? 2 : 1);
    this.fill(capture, sheet);

    if (filters) this.effects.layDown(capture, parent, sheet);
    else if (masked) this.masks.layDown(capture, parent, sheet);
    else {
      const slot = this.patches.take(ink, parent, sheet, blend === 'add');
      this.resetPen(parent, modeOf(blend)).capture = NEXT_SHEET;
      this.sheets.drawSlot(parent, this.patches.fade(slot, capture, false));
    }

    if (!capture.keepsDepth || !capture.testedLater) walls.length = firstWall;
    else this.redrawWalls(firstWall, walls.length, parent, capture.pixels);
  }

  /** Draws translucents that do not overlap each other. */
  private drawInPlace(captures: List<Capture>, sheet: Sheet): void {
    const area = this.boxes.take().clear();
    const firstWall = this.walls.length;
    const backdrop = sheet.backdrops++;
    let longest = 0;
    for (let i = 0; i < captures.length; i++) {
      const capture = captures.at(i);
      if (capture.fades) area.add(capture.pixels);
      longest = Math.max(longest, capture.entries.length);
    }
    if (!area.empty) this.copy(sheet, backdrop, area);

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
      if (capture.fades) this.layBack(capture, sheet, backdrop);
      capture.expired = !capture.keepsDepth;
      capture.finished = true;
      if (capture.writesDepth && capture.testedLater && (capture.expired || capture.masked)) area.add(capture.pixels);
    }
    this.dropExpiredWalls(firstWall);
    if (!area.empty) {
      this.sheets.clear(sheet, false, true, area);
      this.redrawWalls(0, this.walls.length, sheet, area);
    }
    sheet.backdrops--;
    this.boxes.length--;
  }

  /** Mixes what was under an in-place capture back into it. */
  private layBack(capture: Capture, sheet: Sheet, backdrop: number): void {
    // Over an opaque backdrop a plain blend is the same mix, and it needs no draw for each opacity.
    const plain = this.opaque && sheet.index === 0;
    if (capture.masked) return this.masks.layBack(capture, sheet, backdrop, plain);
    const pen = this.resetPen(sheet, plain ? 'over' : 'mix');
    pen.capture = backdrop;
    if (!plain) pen.mix = capture.opacity;
    this.sheets.drawSlot(sheet, this.patches.fade(this.patches.take(capture.pixels, sheet, sheet), capture, true));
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

  /** Draws the depth alone of a stretch of the walls, within `area`. */
  private redrawWalls(from: number, to: number, sheet: Sheet, area: Box): void {
    const within = this.boxes.take();
    /** The innermost of the masks that the stencil buffer is marked for. */
    let marked: Capture | null = null;
    for (let i = from; i < to; i++) {
      const wall = this.walls.at(i);
      within.clear().add(area);
      if (wall.owner?.clipped) narrow(within, wall.owner.ink);
      if (!this.measure.run(wall).overlaps(within)) continue;
      const mask = finishedMaskAround(wall.owner);
      if (mask && mask !== marked) {
        this.sheets.clear(sheet, false, false, area, true);
        for (let each: Capture | null = (marked = mask); each; each = finishedMaskAround(each.owner))
          this.masks.markHidden(each, sheet);
      }
      this.drawRun(wall, sheet, 'depth', true, within, mask ? 'avoid' : 'ignore');
    }
    this.boxes.length--;
  }

  /** Says where the contents of a translucent go in this frame. */
  private place(capture: Capture, sheet: Sheet): void {
    const { placements } = this.planner;
    const bounds = sheet.index > 0 || capture.clipped ? capture.ink : null;
    const index = (capture.currentPlacement = capture.currentPlacement < 0 ? capture.placement : this.sparePlacement++);
    placements.reserve(index);
    writePlacement(placements, index, sheet, capture.path === 'direct' ? capture.opacity : 1, bounds);
  }
}

function finishedMaskAround(capture: Capture | null): Capture | null {
  while (capture && !(capture.masked && capture.finished)) capture = capture.owner;
  return capture;
}

/** Whether a capture is in a shape that is drawn for several priorities, so that its quads' own placement is another's. */
function isShared(capture: Capture | null): boolean {
  return capture !== null && (capture.item.uses > 1 || isShared(capture.owner));
}

/** A lone item whose depth must not stay simply does not write it. */
function isMuted(owner: Capture | null): boolean {
  return owner !== null && owner.path === 'direct' && owner.single && !owner.keepsDepth;
}
