import type { Scene } from '../scene/scene.js';
import { BLOCK_BITS, type Table } from '../scene/table.js';
import type { Entries } from './entries.js';
import type { Indices } from './indices.js';
import { EXTENT } from './record.js';
import type { Slots } from './slots.js';

/** A GPU skips fewer quads than this faster than we can. */
const LONG_RUN = 4096;
/** What is kept around the canvas, as a share of its longer side. */
const MARGIN = 1 / 3;
/** In logical pixels: how far snapping and rounding may move a corner. */
const SLACK = 2;
/** How many quads are tried, to see whether most are out of sight, and after how many frames again if not. */
const SAMPLES = 32;
const SAMPLE_WAIT = 32;
/** A choice pays for itself if it lasts this many frames. After one that does not, the wait for the next doubles. */
const PAYS_AFTER = 8;
const LONGEST_WAIT = 256;

/**
 * Leaves out the still quads of long runs that are far off the canvas. The choice is kept until the canvas could come
 * to show one of them, so a frame that pans over a large world checks one matrix, and no quad.
 */
export class Culling {
  /** How many positions the near quads take in the index buffer, after the runs. */
  quads = 0;
  private active = false;
  /** Frames since the last choice, or since it was given up. */
  private age = 0;
  private wait = 1;
  private margin = 0;
  /** For each slot, whether it is left out. */
  private far = new Uint8Array(0);
  /** For each block of slots and for each space, whether some quad in it is left out. */
  private farBlocks = new Uint8Array(0);
  private farSpaces = new Uint8Array(0);
  /** The space table as of the choice. */
  private spaces = new Float32Array(0);

  constructor(
    private readonly scene: Scene,
    private readonly slots: Slots,
    private readonly entries: Entries,
    private readonly indices: Indices,
  ) {}

  /** Call once for each frame, before the tables are uploaded. Returns whether other quads are now left out. */
  update(reordered: boolean): boolean {
    const { entries } = this;
    let changed = this.active && !this.viewHolds();
    this.age++;
    if (changed) this.giveUp();
    if (!this.active && this.age > this.wait && entries.quads >= LONG_RUN) this.choose();
    if (!this.active) return changed;

    changed = this.bringBack(this.scene.hot) || changed;
    changed = this.bringBack(this.slots.cold) || changed;
    if (!changed && !reordered && this.age > 0) return false;
    if (this.pickNear() * 2 < entries.quads) this.giveUp();
    return true;
  }

  private giveUp(): void {
    for (const run of this.entries.runs) run.nearFirst = -1;
    this.active = false;
    this.quads = 0;
    if (this.age >= PAYS_AFTER) this.wait = 0;
    else this.waitFor(Math.min(this.wait * 2 + 1, LONGEST_WAIT));
  }

  private waitFor(frames: number): void {
    this.age = 0;
    this.wait = frames;
  }

  private choose(): void {
    const { scene, entries, indices } = this;
    const { cold, extents } = this.slots;
    const { spaces, viewport } = scene;
    this.margin = Math.max(viewport.width, viewport.height) * MARGIN;
    for (let i = 0, near = 0; i < SAMPLES; i++) {
      if (!this.isFar(indices.slotAt(Math.floor((i * entries.quads) / SAMPLES)))) near++;
      if (near * 2 >= SAMPLES) return this.waitFor(SAMPLE_WAIT);
    }

    if (this.farBlocks.length < cold.dirty.length || this.spaces.length < spaces.data.length) {
      this.far = new Uint8Array(cold.dirty.length << BLOCK_BITS);
      this.farBlocks = new Uint8Array(cold.dirty.length);
      this.farSpaces = new Uint8Array(spaces.dirty.length << BLOCK_BITS);
      this.spaces = new Float32Array(spaces.data.length);
    }
    const { far, farBlocks, farSpaces } = this;
    farBlocks.fill(0);
    farSpaces.fill(0);
    this.spaces.set(spaces.data);
    for (let slot = 0; slot <= cold.last; slot++) {
      far[slot] = Number(this.isFar(slot));
      if (far[slot]) farBlocks[slot >> BLOCK_BITS] = farSpaces[extents[slot * EXTENT + 4]!] = 1;
    }
    this.active = true;
    this.age = 0;
  }

  /** A quad that changes may be anywhere now. Returns whether any had been left out. */
  private bringBack(table: Table): boolean {
    let any = false;
    for (let block = table.nextMarked(0); block >= 0; block = table.nextMarked(block + 1)) {
      if (!this.farBlocks[block]) continue;
      this.farBlocks[block] = 0;
      this.far.fill(0, block << BLOCK_BITS, (block + 1) << BLOCK_BITS);
      any = true;
    }
    return any;
  }

  /** Copies the near quads of each long run. Returns how many it left out. */
  private pickNear(): number {
    const { entries, indices, far } = this;
    let position = entries.quads;
    let omitted = 0;
    for (const run of entries.runs) {
      // An effect can spread its contents onto the canvas from any distance.
      run.nearFirst = run.count < LONG_RUN || run.owner ? -1 : position;
      if (run.nearFirst < 0) continue;
      for (let i = run.first, end = i + run.count; i < end; i++) {
        const slot = indices.slotAt(i);
        if (!far[slot]) indices.write(position++, slot);
      }
      run.nearCount = position - run.nearFirst;
      omitted += run.count - run.nearCount;
    }
    this.quads = position - entries.quads;
    return omitted;
  }

  private isFar(slot: number): boolean {
    const { hot, spaces, viewport } = this.scene;
    const { extents } = this.slots;
    const m = spaces.data;
    const at = slot * EXTENT;
    const s = (extents[at + 4]! | 0) * spaces.stride;
    if (s < 0 || m[s + 7] !== 0) return false;
    // However it is turned, no corner is further than this from its origin.
    const radius = Math.abs(extents[at]!) + Math.abs(extents[at + 1]!) + extents[at + 2]! + extents[at + 3]!;
    for (let row = s; row <= s + 4; row += 4) {
      const half = (row === s ? viewport.width : viewport.height) / 2;
      const centre = m[row]! * hot.data[slot * 4]! + m[row + 1]! * hot.data[slot * 4 + 1]! + m[row + 2]!;
      if (Math.abs(centre - half) > half + this.margin + radius * (Math.abs(m[row]!) + Math.abs(m[row + 1]!))) {
        return true;
      }
    }
    return false;
  }

  /** Whether all that the canvas shows of each space was within the margin when the choice was made. */
  private viewHolds(): boolean {
    const { spaces } = this.scene;
    const end = Math.min(spaces.to << BLOCK_BITS, spaces.last + 1);
    for (let space = spaces.from << BLOCK_BITS; space < end; space++) {
      if (this.farSpaces[space] && !this.spaceHolds(space * spaces.stride)) return false;
    }
    return true;
  }

  private spaceHolds(s: number): boolean {
    const { width, height } = this.scene.viewport;
    const now = this.scene.spaces.data;
    const then = this.spaces;
    // prettier-ignore
    const a = now[s]!, b = now[s + 1]!, c = now[s + 4]!, d = now[s + 5]!, x = width / 2 - now[s + 2]!, y = height / 2 - now[s + 6]!;
    for (let row = s; row <= s + 4; row += 4) {
      // One row of the matrix that takes a point of the canvas back to where it was then.
      const across = (then[row]! * d - then[row + 1]! * c) / (a * d - b * c);
      const down = (then[row + 1]! * a - then[row]! * b) / (a * d - b * c);
      const half = (row === s ? width : height) / 2;
      const reach = Math.abs(across) * (width / 2 + SLACK) + Math.abs(down) * (height / 2 + SLACK);
      if (!(Math.abs(across * x + down * y + then[row + 2]! - half) + reach < half + this.margin)) return false;
    }
    return now[s + 7] === 0;
  }
}
