import { DEPTH_STEPS } from '../frame/tables.js';
import { Box } from '../math/box.js';
import { identity, rotateZ, translate } from '../math/matrix.js';
import type { View } from '../scene/view.js';
import type { Batch } from './batch.js';
import type { IndexBuffer } from './index-buffer.js';
import type { RenderContext } from './primitive-type.js';
import { SUMMARY_POSE, SUMMARY_SIZE, SUMMARY_TRANSFORM } from './quad-store.js';

/** In device pixels. It covers the difference between our doubles and the GPU's floats. */
const MARGIN = 0.25;
/** In logical pixels: how far `pixelArt` can move an edge, by its position and then by itself. */
const SNAP_REACH = 1.25;

/** Stands for all of space, and keeps sums finite. */
const ANYWHERE = /* @__PURE__ */ Object.assign(/* @__PURE__ */ new Box().set(-1e7, -1e7, 1e7, 1e7), {
  far: -1e7,
  near: 1e7,
});

const box = /* @__PURE__ */ new Box();
const near = /* @__PURE__ */ new Box();
const one = /* @__PURE__ */ new Box();
const quad = /* @__PURE__ */ new Box();
const scratch = /* @__PURE__ */ identity();
/** For each element of a matrix, where it is in a record of the table of transforms. */
const STORED_AT = [0, 4, 8, 12, 1, 5, 9, 13, 16, 17, 10, 14, 2, 6, 11, 15];

/** Finds the device pixels that batches may touch, once in each frame. */
export class BatchBounds {
  /** Counts the frames. */
  frame = 0;

  constructor(protected readonly context: RenderContext & { readonly view: View; readonly indices: IndexBuffer }) {}

  beginFrame(): void {
    this.frame++;
  }

  /** They may be off the canvas. The box has its range of z too. */
  of(batch: Batch): Box {
    const pixels = (batch.pixels ??= new Box());
    if (batch.measuredIn === this.frame) return pixels;
    batch.measuredIn = this.frame;
    this.addAll(batch, 0, batch.count + batch.customs.length);
    return this.toPixels(pixels);
  }

  /** The same for only those of its quads and meshes that touch some pixels. The box holds until the next call. */
  within(batch: Batch, area: Box): Box {
    near.clear();
    for (let i = 0; i < batch.count + batch.customs.length; i++) {
      this.addAll(batch, i, i + 1);
      if (this.toPixels(one).overlaps(area)) near.add(one);
    }
    return near;
  }

  /** Sets `box` to the logical pixels of a stretch of a batch. */
  private addAll({ first, customs }: Batch, from: number, to: number): void {
    const { indices, quads } = this.context;
    box.clear();
    for (let i = from; i < to; i++) {
      if (customs.length === 0) this.addQuad(quads.summaries, indices.slotAt(first + i) * SUMMARY_SIZE);
      else customs[i]!.addBoundsTo(box);
    }
    if (box.isEverywhere) box.clear().add(ANYWHERE);
  }

  /** Sets `out` to the pixels of one quad, by its summary. */
  protected ofSummary(summaries: Float32Array, at: number, out: Box): Box {
    box.clear();
    this.addQuad(summaries, at);
    return this.toPixels(out);
  }

  private toPixels(pixels: Box): Box {
    const { width, height, deviceWidth, deviceHeight, pixelArt } = this.context.view.viewport;
    const snap = pixelArt ? SNAP_REACH : 0;
    pixels.left = Math.floor(((box.left - snap) * deviceWidth) / width - MARGIN);
    pixels.top = Math.floor(((box.top - snap) * deviceHeight) / height - MARGIN);
    pixels.right = Math.ceil(((box.right + snap) * deviceWidth) / width + MARGIN);
    pixels.bottom = Math.ceil(((box.bottom + snap) * deviceHeight) / height + MARGIN);
    pixels.far = Math.round(box.far * DEPTH_STEPS) / DEPTH_STEPS;
    pixels.near = Math.round(box.near * DEPTH_STEPS) / DEPTH_STEPS;
    return pixels;
  }

  /** It reads the tables, as the vertex shader does: visiting the nodes takes five times as long. */
  private addQuad(summaries: Float32Array, at: number): void {
    const { table } = this.context.transforms;
    const { table: poses } = this.context.poses;
    const m = table.data;
    const s = (summaries[at + SUMMARY_TRANSFORM]! | 0) * table.stride;
    const pose = (summaries[at + SUMMARY_POSE]! | 0) * poses.stride;
    // prettier-ignore
    const midX = summaries[at]!, midY = summaries[at + 1]!, halfX = summaries[at + 2]!, halfY = summaries[at + 3]!,
      x = poses.data[pose]!, y = poses.data[pose + 1]!, angle = (poses.data[pose + 2]! * Math.PI) / 2, z = poses.data[pose + 3]!;

    if (s < 0 || m[s + 7] !== 0) {
      // It is in canvas space, or its transform is not flat.
      quad.set(midX - halfX, midY - halfY, midX + halfX, midY + halfY);
      if (s < 0) return void box.add(quad);
      for (let i = 0; i < 16; i++) scratch[i] = m[s + STORED_AT[i]!]!;
      translate(scratch, x, y, z);
      rotateZ(scratch, angle);
      return void box.addProjected(quad, scratch);
    }

    // prettier-ignore
    const cos = angle === 0 ? 1 : Math.cos(angle), sin = angle === 0 ? 0 : Math.sin(angle),
      m0 = m[s]!, m4 = m[s + 1]!, m1 = m[s + 4]!, m5 = m[s + 5]!,
      a = m0 * cos + m4 * sin, b = m1 * cos + m5 * sin, c = m4 * cos - m0 * sin, d = m5 * cos - m1 * sin,
      centreX = a * midX + c * midY + m0 * x + m4 * y + m[s + 2]!, reachX = Math.abs(a * halfX) + Math.abs(c * halfY),
      centreY = b * midX + d * midY + m1 * x + m5 * y + m[s + 6]!, reachY = Math.abs(b * halfX) + Math.abs(d * halfY),
      level = m[s + 10]! * z + m[s + 11]!;
    box.addPoint(centreX - reachX, centreY - reachY, level);
    box.addPoint(centreX + reachX, centreY + reachY, level);
  }
}
