import { Box, Z_LIMIT } from '../math/box.js';
import { narrow } from '../math/clip.js';
import { identity } from '../math/matrix.js';
import { SHADING_IDS, type ShadingCode } from '../scene/shading.js';
import type { Capture } from './capture.js';
import type { CapturePlan } from './capture-plan.js';
import { opacityOf } from './draw-list.js';
import type { GroupItem } from './order.js';
import { pack } from './packing.js';
import * as record from './record.js';
import type { Sheet } from './sheets.js';
import { NEXT_SHEET, NO_CAPTURE, type Mode } from './steps.js';

/** A patch's window is the way from its pixel to the shape's, then `a` and `b` of its weight, `a + b alpha`. */
const MASKED: ShadingCode = {
  id: SHADING_IDS.mask,
  glsl: `
uniform sampler2D stencil;
uniform vec2 target;
vec4 shading${SHADING_IDS.mask}() {
  vec2 at = gl_FragCoord.xy + vec2(window.x, float(textureSize(stencil, 0).y) - target.y - window.y);
  float weight = window.z + window.w * texelFetch(stencil, ivec2(at), 0).a;
  return rules.x > 1.5 ? texelFetch(capture, ivec2(uv), 0) * weight : vec4(weight);
}`,
};

const matrix = /* @__PURE__ */ identity();
const local = /* @__PURE__ */ new Box();
const block = /* @__PURE__ */ new Box();

/** If a shape is one opaque upright rectangle, the device pixels whose centres it covers. */
export function blockOf({ items }: GroupItem): Box | undefined {
  const leaf = items[0]!;
  if (items.length > 1 || leaf.kind !== 'flat' || !leaf.node.filled || leaf.blend !== 'normal') return undefined;
  const { node } = leaf;
  const m = node.matrixToCanvas(matrix);
  const upright = Math.abs(m[1]) + Math.abs(m[4]) < 1e-9 || Math.abs(m[0]) + Math.abs(m[5]) < 1e-9;
  if (!upright || !(Math.abs(leaf.level) <= Z_LIMIT) || opacityOf(leaf) < 1 || leaf.paint.alphaTest) return undefined;
  const { width, height, deviceWidth, deviceHeight, pixelArt } = node.scene.viewport;
  const snap = (at: number, ratio: number) => Math.ceil((pixelArt ? Math.floor(at + 0.501) : at) * ratio - 0.501);
  const { left, top, right, bottom } = block.clear().addProjected(node.extent(local), m);
  const x = deviceWidth / width;
  const y = deviceHeight / height;
  return block.set(snap(left, x), snap(top, y), snap(right, x), snap(bottom, y));
}

/** The part of a plan that masks need. A shape is packed like a translucent, and weighs the patch that is laid down. */
export class Masks {
  /** From a pixel of the target to that of the shape that was drawn last. */
  private shiftX = 0;
  private shiftY = 0;

  constructor(private readonly plan: CapturePlan) {
    plan.planner.slots.details.shadings[MASKED.id] = MASKED;
  }

  /** The pixels of `outer` where the contents can show. An upright rectangle needs no more than that. */
  windowOf(capture: Capture, outer: Box): Box {
    const { shape, window } = capture;
    const { invert } = capture.grouping.mask!;
    capture.clipped = true;
    capture.masked = false;
    window.clear().add(outer);
    if (!shape) return invert ? window : window.clear();
    const crop = !invert && blockOf(shape.item);
    if (crop) return narrow(window, crop);
    capture.masked = true;
    if (invert) return window;
    this.plan.paths.measure(shape, outer);
    return narrow(window, shape.pixels);
  }

  /** Cuts the shape down to where the contents are. */
  fit(capture: Capture): void {
    if (!capture.masked) return;
    this.plan.paths.measure(capture.shape!, capture.ink);
    // A hole that misses them changes nothing.
    if (capture.grouping.mask!.invert) capture.masked = !capture.shape!.pixels.empty;
  }

  /** Draws the shape beside the packed contents, and then the patch of those. */
  layDown(capture: Capture, onto: Sheet, sheet: Sheet): void {
    const slot = this.plan.patches.take(capture.ink, onto, sheet);
    sheet.offsetX += capture.ink.right - capture.ink.left;
    this.drawShape(capture, onto, sheet);
    this.weigh(capture, slot, 0, capture.opacity);
    this.draw(slot, onto, 'over', NEXT_SHEET);
  }

  /** Mixes the backdrop into contents that were drawn in place. Where it is `opaque`, that is a plain blend. */
  layBack(capture: Capture, sheet: Sheet, backdrop: number, opaque: boolean): void {
    const { ink, opacity } = capture;
    const { patches, sheets } = this.plan;
    this.drawShape(capture, sheet, pack(sheets, sheet, ink, 1));
    if (!opaque) {
      const eraser = this.weigh(capture, patches.take(ink, sheet, null), 1, -opacity);
      this.draw(eraser, sheet, 'erase', NO_CAPTURE);
    }
    const slot = this.weigh(capture, patches.take(ink, sheet, sheet), 1, -opacity);
    this.draw(slot, sheet, opaque ? 'over' : 'mix', backdrop);
  }

  /** Marks the pixels of the stencil buffer where the contents do not show in full, or with `depthWrite` at all. */
  markHidden(capture: Capture, sheet: Sheet): void {
    const { patches, planner, sheets } = this.plan;
    this.drawShape(capture, sheet, pack(sheets, sheet, capture.ink, 1));
    const slot = this.weigh(capture, patches.take(capture.ink, sheet, null), 1, -1);
    const { cold } = planner.slots;
    cold.data[cold.edit(slot) + record.CUT] = capture.grouping.depthWrite ? 1 - record.FAINT : record.FAINT;
    this.draw(slot, sheet, 'depth', NO_CAPTURE);
  }

  private drawShape({ shape }: Capture, onto: Sheet, sheet: Sheet): void {
    // This comes first, since a shape may have masks in it.
    if (!shape!.pixels.empty) this.plan.fill(shape!, sheet);
    this.shiftX = sheet.offsetX - onto.offsetX;
    this.shiftY = sheet.offsetY - onto.offsetY;
  }

  /** Has each pixel of a patch multiplied by `base + slope m`, where `m` is the mask there. */
  private weigh(capture: Capture, slot: number, base: number, slope: number): number {
    const { cold } = this.plan.planner.slots;
    const { invert } = capture.grouping.mask!;
    const at = cold.edit(slot);
    cold.data[at + record.SHADING] = MASKED.id;
    cold.data[at + record.WINDOW] = this.shiftX;
    cold.data[at + record.WINDOW + 1] = this.shiftY;
    cold.data[at + record.WINDOW + 2] = invert ? base + slope : base;
    cold.data[at + record.WINDOW + 3] = invert ? -slope : slope;
    return slot;
  }

  private draw(slot: number, onto: Sheet, mode: Mode, capture: number): void {
    const pen = this.plan.resetPen(onto, mode);
    pen.capture = capture;
    pen.shadings = 1 << MASKED.id;
    pen.mix = mode === 'mix' ? 1 : 0;
    if (mode === 'depth') pen.stencil = 'mark';
    this.plan.sheets.drawSlot(onto, slot);
  }
}
