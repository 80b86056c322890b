import { Box } from '../math/box.js';
import * as matrix from '../math/matrix.js';
import type { Primitive } from '../scene/primitives.js';
import type { Scene } from '../scene/scene.js';
import type { Capture, Run } from './entries.js';

/** In device pixels. It covers the difference between our doubles and the GPU's floats. */
const MARGIN = 0.25;

const box = /* @__PURE__ */ new Box();
const scratch = /* @__PURE__ */ matrix.identity();

/** Finds the device pixels that runs and captures may touch. */
export class Measure {
  private frame = 0;

  constructor(private readonly scene: Scene) {}

  nextFrame(): void {
    this.frame++;
  }

  run(run: Run): Box {
    const { pixels, leaves } = run;
    if (run.measured === this.frame) return pixels;
    run.measured = this.frame;
    box.clear();
    for (let i = 0; i < leaves.length; i++) addInk(box, leaves[i]!);

    const { width, height, deviceWidth, deviceHeight, pixelArt } = this.scene.viewport;
    const snap = pixelArt ? 0.5 : 0;
    const left = Math.floor(((box.left - snap) * deviceWidth) / width - MARGIN);
    const top = Math.floor(((box.top - snap) * deviceHeight) / height - MARGIN);
    const right = Math.ceil(((box.right + snap) * deviceWidth) / width + MARGIN);
    const bottom = Math.ceil(((box.bottom + snap) * deviceHeight) / height + MARGIN);
    run.cropped = left < 0 || top < 0 || right > deviceWidth || bottom > deviceHeight;
    if (!(right > 0 && bottom > 0 && left < deviceWidth && top < deviceHeight)) return pixels.clear();
    pixels.set(Math.max(left, 0), Math.max(top, 0), Math.min(right, deviceWidth), Math.min(bottom, deviceHeight));
    pixels.far = box.far;
    pixels.near = box.near;
    return pixels;
  }

  /** Measures the captures inside it too. */
  capture(capture: Capture): Box {
    const { pixels, entries } = capture;
    pixels.clear();
    capture.cropped = false;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry.kind === 'clear-depth') continue;
      pixels.add(entry.kind === 'capture' ? this.capture(entry) : this.run(entry));
      capture.cropped ||= entry.cropped;
    }
    return pixels;
  }
}

/** Adds the box on the canvas of what an item covers. */
function addInk(out: Box, leaf: Primitive): void {
  if (leaf.kind === 'mesh') leaf.node.prepare(leaf);
  const { node, ink } = leaf;
  if (leaf.cover) {
    out.add(ink);
    return;
  }
  if (leaf.ownSpace) {
    out.addProjected(ink, node.space!.matrix);
    return;
  }
  const { matrix: m, flat } = node.up!.space!;
  const { x, y, rotation } = node;
  if (!flat) {
    matrix.translate(matrix.copy(scratch, m), x, y, node.values.z);
    matrix.rotateZ(scratch, rotation);
    out.addProjected(ink, scratch);
    return;
  }
  const cos = rotation === 0 ? 1 : Math.cos(rotation);
  const sin = rotation === 0 ? 0 : Math.sin(rotation);
  // prettier-ignore
  const a = m[0] * cos + m[4] * sin, b = m[1] * cos + m[5] * sin,
    c = m[4] * cos - m[0] * sin, d = m[5] * cos - m[1] * sin,
    midX = (ink.left + ink.right) / 2, midY = (ink.top + ink.bottom) / 2,
    halfX = ink.right - midX, halfY = ink.bottom - midY;
  const centreX = a * midX + c * midY + m[0] * x + m[4] * y + m[12];
  const centreY = b * midX + d * midY + m[1] * x + m[5] * y + m[13];
  const reachX = Math.abs(a) * halfX + Math.abs(c) * halfY;
  const reachY = Math.abs(b) * halfX + Math.abs(d) * halfY;
  out.addPoint(centreX - reachX, centreY - reachY, leaf.level);
  out.addPoint(centreX + reachX, centreY + reachY, leaf.level);
}
