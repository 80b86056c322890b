import { Box } from '../math/box.js';
import { grow, narrow } from '../math/clip.js';
import { copy, identity } from '../math/matrix.js';
import { densityOf } from '../scene/density.js';
import { reachOf, type Filters } from '../scene/filters.js';
import type { SceneNode } from '../scene/node.js';
import type { Capture } from './capture.js';
import type { CapturePlan } from './capture-plan.js';
import { modeOf } from './entries.js';
import { Pool } from './pool.js';
import type { Sheet } from './sheets.js';
import { DrawStep, NO_CAPTURE } from './steps.js';

export { BLUR_REACH, reachOf, type Filters, type Halo } from '../scene/filters.js';

/** Contents further off the canvas than this many device pixels spread nothing onto it. */
const MARGIN = 512;

/** Filters a rectangle of the next sheet, and lays the result down. Its boxes are in device pixels of the canvas. */
export class EffectStep extends DrawStep {
  readonly kind = 'effect';
  /** Names it in errors, if it has a shader. */
  label = '';
  filters!: Filters;
  /** Where the contents are, and all that their blurs reach and need. */
  readonly ink = new Box();
  readonly field = new Box();
  /** The box around the contents, also where they are off the canvas. */
  readonly whole = new Box();
  /** From the canvas to the next sheet, and to the target. */
  readonly from = { x: 0, y: 0 };
  readonly to = { x: 0, y: 0 };
  /** From the effect's own space onto the canvas. */
  readonly matrix = identity();
  /** Device pixels to one of its own. */
  density = 1;
  opacity = 1;
  adds = false;
  /** The backdrop of the target that holds `area`, if the shader reads it. */
  backdrop = NO_CAPTURE;
}

/** Filters are round, so a stretched effect takes the mean of its two axes. */
export const meanDensityOf = (node: SceneNode): number => Math.sqrt(densityOf(node, 0) * densityOf(node, 1));

/** In device pixels. */
const spreadOf = ({ item }: Capture) => Math.ceil(reachOf(item.grouping.filters!) * meanDensityOf(item.node));

const furthest = /* @__PURE__ */ new Box();

/** The part of a plan that effects need. Their contents are packed like those of any isolated translucent. */
export class Effects {
  private readonly steps = new Pool(() => new EffectStep());

  constructor(private readonly plan: CapturePlan) {}

  nextFrame(): void {
    this.steps.length = 0;
  }

  /** The pixels from which something can spread into `outer`. */
  windowOf(capture: Capture, outer: Box): Box {
    const { viewport, textureLimit } = this.plan.planner.scene;
    const { deviceWidth, deviceHeight } = viewport;
    const margin = Math.min(MARGIN, Math.floor((textureLimit - Math.max(deviceWidth, deviceHeight)) / 2));
    grow(furthest.set(0, 0, deviceWidth, deviceHeight), margin);
    return narrow(grow(capture.window.clear().add(outer), spreadOf(capture)), furthest);
  }

  /** Sets the pixels of `outer` that the result covers. */
  spread(capture: Capture, outer: Box): void {
    narrow(grow(capture.pixels.clear().add(capture.ink), spreadOf(capture)), outer);
  }

  layDown(capture: Capture, onto: Sheet, sheet: Sheet): void {
    const { plan } = this;
    const { node, grouping } = capture.item;
    const filters = grouping.filters!;
    const backdrop = filters.shader?.variant.code.readsBackdrop ? onto.backdrops : NO_CAPTURE;
    if (backdrop !== NO_CAPTURE) plan.copy(onto, backdrop, capture.pixels);
    plan.resetPen(onto, modeOf(grouping.blend));
    const step = plan.sheets.takePen(onto, this.steps.take(), capture.pixels, 0);
    if (filters.shader) {
      step.label = node.label;
      this.addWhole(capture, step.whole.clear());
      step.whole.far = step.whole.near = 0;
    }
    step.filters = filters;
    step.ink.clear().add(capture.ink);
    narrow(grow(step.field.clear().add(capture.ink), spreadOf(capture)), capture.window);
    step.from.x = sheet.offsetX;
    step.from.y = sheet.offsetY;
    step.to.x = onto.offsetX;
    step.to.y = onto.offsetY;
    copy(step.matrix, node.space!.matrix);
    step.density = meanDensityOf(node);
    step.opacity = capture.opacity;
    step.adds = grouping.blend === 'add';
    step.backdrop = backdrop;
  }

  private addWhole({ entries }: Capture, box: Box): void {
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry.kind === 'capture') this.addWhole(entry, box);
      else if (entry.kind === 'run') box.add(this.plan.measure.exactly(entry));
    }
  }
}
