import { Box } from '../math/box.js';
import { holds, narrow } from '../math/clip.js';
import type { Space } from '../scene/space.js';
import type { Capture } from './capture.js';
import type { CapturePlan } from './capture-plan.js';
import { takeRoom } from './packing.js';
import { isSmall, pathOf } from './paths.js';
import { writePlacement } from './placements.js';

// How a translucent was drawn.
const CULLED = 0;
const DIRECT = 1;
const PACKED = 2;
const CROPPED = 3;

/** In frames. After an attempt that fails at once, the wait for the next doubles, up to this. */
const LONGEST_WAIT = 32;

const ink = /* @__PURE__ */ new Box();

/**
 * Spares a plan when translucents only move, turn or fade. While each is drawn in the way that it was, the steps stay,
 * and only the rectangles change. It gives the picture of a new plan, but reads arrays where that visits objects, which
 * after a frame's drawing are no longer in the cache.
 */
export class Refit {
  /** For each translucent: where its quads start in the index buffer, how many it has, and how it was drawn. */
  private notes = new Int32Array(0);
  private opacities = new Float64Array(0);
  private readonly spaces: Space[] = [];
  /** Whether those are of the present plan. */
  private noted = false;
  private wait = 0;
  private waited = 0;

  constructor(private readonly plan: CapturePlan) {}

  forget(): void {
    if (this.noted) this.spaces.length = 0;
    this.noted = false;
  }

  /** After false, the tables may be half written, and a new plan must be made. */
  attempt(): boolean {
    if (this.noted) return this.fit();
    if (this.waited++ < this.wait) return false;
    this.noted = true;
    const kept = this.note() && this.fit();
    this.wait = kept ? 0 : Math.min(this.wait * 2 + 1, LONGEST_WAIT);
    this.waited = 0;
    return kept;
  }

  /** Returns false if the steps depend on where things are: with depth, nesting, masks, effects or rounds. */
  private note(): boolean {
    const { captures, usesDepth } = this.plan.planner.entries;
    if (usesDepth) return false;
    if (this.opacities.length < captures.length) {
      this.opacities = new Float64Array(captures.length * 2);
      this.notes = new Int32Array(captures.length * 6);
    }
    const { notes } = this;
    for (let i = 0; i < captures.length; i++) {
      const { owner, window, path, entries, cropped, opacity, space, ink: own } = captures[i]!;
      if (owner || window !== own || path === 'in-place') return false;
      notes[i * 3 + 1] = 0;
      for (let e = entries.length - 1; e >= 0; e--) {
        const entry = entries[e]!;
        if (entry.kind !== 'run') return false;
        notes[i * 3] = entry.first;
        notes[i * 3 + 1]! += entry.count;
      }
      notes[i * 3 + 2] = path === 'culled' ? CULLED : path === 'direct' ? DIRECT : cropped ? CROPPED : PACKED;
      this.opacities[i] = opacity;
      this.spaces[i] = space;
    }
    return true;
  }

  private fit(): boolean {
    const { notes, opacities, spaces } = this;
    const { planner, measure, patches, paths, sheets } = this.plan;
    const { placements, entries } = planner;
    const sheet = sheets.list[1];
    if (sheet) sheet.x = sheet.y = sheet.rowHeight = sheet.width = sheet.height = 0;
    for (let i = 0, packed = 0; i < spaces.length; i++) {
      const way = notes[i * 3 + 2]!;
      measure.quads(notes[i * 3]!, notes[i * 3 + 1]!, ink);
      if (ink.overlaps(paths.canvas) === (way === CULLED)) return false;
      if (way === CULLED) continue;
      const opacity = spaces[i]!.wholeOpacity;
      const faded = opacity !== opacities[i];
      if (faded && !this.fade(entries.captures[i]!, (opacities[i] = opacity))) return false;
      if (way === DIRECT) {
        if (faded) writePlacement(placements, i + 1, sheets.canvas, opacity, null);
        continue;
      }
      if ((isSmall(ink) || holds(paths.canvas, ink)) === (way === CROPPED)) return false;
      if (way === CROPPED) narrow(ink, paths.canvas);
      if (!takeRoom(sheet!, sheets.canvas, ink, 1)) return false;
      writePlacement(placements, i + 1, sheet!, 1, ink);
      const slot = patches.slots.at(packed++);
      patches.cover(slot, ink, sheet!);
      if (faded) patches.fade(slot, entries.captures[i]!, false);
    }
    return true;
  }

  /** Returns whether it is still drawn in the same way. */
  private fade(capture: Capture, opacity: number): boolean {
    const { fades, path } = capture;
    capture.opacity = opacity;
    return capture.fades === fades && pathOf(capture, this.plan.paths.canvas) === path;
  }
}
