import { Box } from '../math/box.js';
import { identity, rotateZ, translate } from '../math/matrix.js';
import type { Scene } from '../scene/scene.js';
import { SPACE_TEXELS } from '../scene/space.js';
import type { Run } from './entries.js';
import type { Indices } from './indices.js';
import { KEY_STEPS } from './order.js';
import { EXTENT } from './record.js';
import type { Slots } from './slots.js';

/** In device pixels. It covers the difference between our doubles and the GPU's floats. */
const MARGIN = 0.25;
/** In logical pixels: how far `pixelArt` can move an edge, by its position and then by itself. */
const SNAP_REACH = 1.25;

const box = /* @__PURE__ */ new Box();
const quad = /* @__PURE__ */ new Box();
const scratch = /* @__PURE__ */ identity();
/** For each element of a matrix, where it is in a record of the space table. */
const STORED_AT = [0, 4, 8, 12, 1, 5, 9, 13, 16, 17, 10, 14, 2, 6, 11, 15];

/** Of -1..1 quarter turns, to within 1e-7. It is inlined, where `Math.sin` is a call out of the loop. */
function sine(quarters: number): number {
  const a = quarters * (Math.PI / 2);
  const b = a * a;
  return a * (1 - b * (1 / 6 - b * (1 / 120 - b * (1 / 5040 - b * (1 / 362880 - b * (1 / 39916800))))));
}

/** Finds the device pixels that runs may touch. */
export class Measure {
  private frame = 0;

  constructor(
    private readonly scene: Scene,
    private readonly slots: Slots,
    private readonly indices: Indices,
  ) {}

  nextFrame(): void {
    this.frame++;
  }

  run(run: Run): Box {
    const { pixels, meshes } = run;
    if (run.measured === this.frame) return pixels;
    run.measured = this.frame;
    this.measureQuads(run.first, run.count);
    for (let i = 0; meshes && i < meshes.length; i++) {
      const mesh = meshes[i]!;
      mesh.node.prepare(mesh);
      box.addProjected(mesh.ink, mesh.node.space!.matrix);
    }
    return this.toPixels(pixels);
  }

  /** The same for a stretch of the index buffer. */
  quads(first: number, count: number, out: Box): Box {
    this.measureQuads(first, count);
    return this.toPixels(out);
  }

  private toPixels(pixels: Box): Box {
    const { width, height, deviceWidth, deviceHeight, pixelArt } = this.scene.viewport;
    const snap = pixelArt ? SNAP_REACH : 0;
    pixels.left = Math.floor(((box.left - snap) * deviceWidth) / width - MARGIN);
    pixels.top = Math.floor(((box.top - snap) * deviceHeight) / height - MARGIN);
    pixels.right = Math.ceil(((box.right + snap) * deviceWidth) / width + MARGIN);
    pixels.bottom = Math.ceil(((box.bottom + snap) * deviceHeight) / height + MARGIN);
    pixels.far = Math.round(box.far * KEY_STEPS) / KEY_STEPS;
    pixels.near = Math.round(box.near * KEY_STEPS) / KEY_STEPS;
    return pixels;
  }

  /** Sets `box`. It reads the tables, as the vertex shader does. Visiting the nodes took five times as long. */
  private measureQuads(first: number, count: number): void {
    const { indices } = this;
    const { extents } = this.slots;
    const hot = this.scene.hot.data;
    const m = this.scene.spaces.data;
    // prettier-ignore
    let left = Infinity, top = Infinity, far = Infinity, right = -Infinity, bottom = -Infinity, near = -Infinity;
    box.clear();
    // Where the space of the last flat quad is in the table, and its matrix. The next quad mostly has the same.
    // prettier-ignore
    let space = -1, m0 = 0, m1 = 0, m4 = 0, m5 = 0, m10 = 0, m12 = 0, m13 = 0, m14 = 0;
    for (let i = first; i < first + count; i++) {
      const slot = indices.slotAt(i);
      const at = slot * EXTENT;
      const s = (extents[at + 4]! | 0) * SPACE_TEXELS * 4;
      if (s < 0 || m[s + 7] !== 0) {
        this.addUnusual(slot, s);
        continue;
      }
      if (s !== space) {
        space = s;
        m0 = m[s]!;
        m4 = m[s + 1]!;
        m12 = m[s + 2]!;
        m1 = m[s + 4]!;
        m5 = m[s + 5]!;
        m13 = m[s + 6]!;
        m10 = m[s + 10]!;
        m14 = m[s + 11]!;
      }
      // prettier-ignore
      let a = m0, b = m1, c = m4, d = m5;
      const quarters = hot[slot * 4 + 2]!;
      if (quarters !== 0) {
        const cos = sine(1 - Math.abs(quarters));
        const sin = sine(Math.abs(quarters) > 1 ? Math.sign(quarters) * 2 - quarters : quarters);
        a = m0 * cos + m4 * sin;
        b = m1 * cos + m5 * sin;
        c = m4 * cos - m0 * sin;
        d = m5 * cos - m1 * sin;
      }
      // prettier-ignore
      const x = hot[slot * 4]!, y = hot[slot * 4 + 1]!, level = m10 * hot[slot * 4 + 3]! + m14,
        midX = extents[at]!, midY = extents[at + 1]!, halfX = extents[at + 2]!, halfY = extents[at + 3]!,
        centreX = a * midX + c * midY + m0 * x + m4 * y + m12, reachX = Math.abs(a * halfX) + Math.abs(c * halfY),
        centreY = b * midX + d * midY + m1 * x + m5 * y + m13, reachY = Math.abs(b * halfX) + Math.abs(d * halfY);
      if (centreX - reachX < left) left = centreX - reachX;
      if (centreX + reachX > right) right = centreX + reachX;
      if (centreY - reachY < top) top = centreY - reachY;
      if (centreY + reachY > bottom) bottom = centreY + reachY;
      if (level < far) far = level;
      if (level > near) near = level;
    }
    if (!(left <= right)) return;
    box.addPoint(left, top, far);
    box.addPoint(right, bottom, near);
  }

  /** A quad whose space, at `s` in the table, is not flat, or that has none since it covers the canvas. */
  private addUnusual(slot: number, s: number): void {
    const { extents } = this.slots;
    const { hot, spaces } = this.scene;
    const at = slot * EXTENT;
    // prettier-ignore
    const midX = extents[at]!, midY = extents[at + 1]!, halfX = extents[at + 2]!, halfY = extents[at + 3]!;
    quad.set(midX - halfX, midY - halfY, midX + halfX, midY + halfY);
    if (s < 0) return void box.add(quad);
    for (let i = 0; i < 16; i++) scratch[i] = spaces.data[s + STORED_AT[i]!]!;
    translate(scratch, hot.data[slot * 4]!, hot.data[slot * 4 + 1]!, hot.data[slot * 4 + 3]!);
    rotateZ(scratch, (hot.data[slot * 4 + 2]! * Math.PI) / 2);
    box.addProjected(quad, scratch);
  }
}
