import { Box } from '../math/box.js';
import { identity, rotateZ, translate } from '../math/matrix.js';
import type { Scene } from '../scene/scene.js';
import { SPACE_TEXELS } from '../scene/space.js';
import type { Table } from '../scene/table.js';
import type { Run } from './entries.js';
import type { Indices } from './indices.js';
import { KEY_STEPS } from './order.js';
import { COLD_TEXELS, COVERS, FLAGS, SPACE_INDEX } from './record.js';

/** In device pixels. It covers the difference between our doubles and the GPU's floats. */
const MARGIN = 0.25;

const box = /* @__PURE__ */ new Box();
const quad = /* @__PURE__ */ new Box();
const scratch = /* @__PURE__ */ identity();
/** For each element of a matrix, where it is in a record of the space table. */
const STORED_AT = [0, 4, 8, 12, 1, 5, 9, 13, 16, 17, 10, 14, 2, 6, 11, 15];

/** Finds the device pixels that runs may touch. */
export class Measure {
  private frame = 0;

  constructor(
    private readonly scene: Scene,
    private readonly cold: Table,
    private readonly indices: Indices,
  ) {}

  nextFrame(): void {
    this.frame++;
  }

  run(run: Run): Box {
    const { pixels, meshes } = run;
    if (run.measured === this.frame) return pixels;
    run.measured = this.frame;
    box.clear();
    for (let i = 0; i < run.count; i++) this.addQuad(this.indices.slotAt(run.first + i));
    for (let i = 0; meshes && i < meshes.length; i++) {
      const mesh = meshes[i]!;
      mesh.node.prepare(mesh);
      box.addProjected(mesh.ink, mesh.node.space!.matrix);
    }

    const { width, height, deviceWidth, deviceHeight, pixelArt } = this.scene.viewport;
    const snap = pixelArt ? 0.5 : 0;
    pixels.left = Math.floor(((box.left - snap) * deviceWidth) / width - MARGIN);
    pixels.top = Math.floor(((box.top - snap) * deviceHeight) / height - MARGIN);
    pixels.right = Math.ceil(((box.right + snap) * deviceWidth) / width + MARGIN);
    pixels.bottom = Math.ceil(((box.bottom + snap) * deviceHeight) / height + MARGIN);
    pixels.far = Math.round(box.far * KEY_STEPS) / KEY_STEPS;
    pixels.near = Math.round(box.near * KEY_STEPS) / KEY_STEPS;
    return pixels;
  }

  /** It reads the tables, as the vertex shader does. Visiting the nodes took five times as long. */
  private addQuad(slot: number): void {
    const cold = this.cold.data;
    const hot = this.scene.hot.data;
    const m = this.scene.spaces.data;
    const at = slot * COLD_TEXELS * 4;
    const s = cold[at + SPACE_INDEX]! * SPACE_TEXELS * 4;
    // prettier-ignore
    const left = cold[at]!, top = cold[at + 1]!, right = cold[at + 12]!, bottom = cold[at + 13]!,
      x = hot[slot * 4]!, y = hot[slot * 4 + 1]!, angle = (hot[slot * 4 + 2]! * Math.PI) / 2, z = hot[slot * 4 + 3]!;
    if (cold[at + FLAGS]! & COVERS) {
      box.add(quad.set(left, top, right, bottom));
    } else if (m[s + 7]! > 0) {
      for (let i = 0; i < 16; i++) scratch[i] = m[s + STORED_AT[i]!]!;
      translate(scratch, x, y, z);
      rotateZ(scratch, angle);
      quad.set(Math.min(left, right), Math.min(top, bottom), Math.max(left, right), Math.max(top, bottom));
      box.addProjected(quad, scratch);
    } else {
      const cos = angle === 0 ? 1 : Math.cos(angle);
      const sin = angle === 0 ? 0 : Math.sin(angle);
      // prettier-ignore
      const a = m[s]! * cos + m[s + 1]! * sin, b = m[s + 4]! * cos + m[s + 5]! * sin,
        c = m[s + 1]! * cos - m[s]! * sin, d = m[s + 5]! * cos - m[s + 4]! * sin,
        midX = (left + right) / 2, midY = (top + bottom) / 2, halfX = right - midX, halfY = bottom - midY;
      const centreX = a * midX + c * midY + m[s]! * x + m[s + 1]! * y + m[s + 2]!;
      const centreY = b * midX + d * midY + m[s + 4]! * x + m[s + 5]! * y + m[s + 6]!;
      const reachX = Math.abs(a * halfX) + Math.abs(c * halfY);
      const reachY = Math.abs(b * halfX) + Math.abs(d * halfY);
      const level = m[s + 10]! * z + m[s + 11]!;
      box.addPoint(centreX - reachX, centreY - reachY, level);
      box.addPoint(centreX + reachX, centreY + reachY, level);
    }
  }
}
