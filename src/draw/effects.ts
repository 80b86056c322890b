import { Box } from '../math/box.js';
import { grow, narrow } from '../math/clip.js';
import { identity, invert } from '../math/matrix.js';
import { reachOf, type Filters } from '../scene/filters.js';
import type { Capture } from './capture.js';
import type { CapturePlan } from './capture-plan.js';
import { addExtent, planeOf, sizeOf } from './effect-space.js';
import { modeOf } from './entries.js';
import { Pool } from './pool.js';
import type { Sheet } from './sheets.js';
import { DrawStep, NO_CAPTURE } from './steps.js';

export { BLUR_REACH, reachOf, type Filters } from '../scene/filters.js';

/** Contents further off the canvas than this many device pixels spread nothing onto it. */
const MARGIN = 512;
const FAR = 1e6;

/** Filters a rectangle of the next sheet, and lays the result down. Its boxes are in device pixels of the canvas. */
export class EffectStep extends DrawStep {
  readonly kind = 'effect';
  /** Names it in errors, if it has a shader. */
  label = '';
  filters!: Filters;
  /** Where the contents are, and all that their blurs reach and need. */
  readonly ink = new Box();
  readonly field = new Box();
  /** Past these sides, a blur repeats the pixels inside them: the canvas's, along each axis that the contents span. */
  readonly edges = new Box();

  /** From the canvas to the next sheet, and to the target. */
  readonly from = { x: 0, y: 0 };
  readonly to = { x: 0, y: 0 };
  /** For a shader: from the effect's own space to logical pixels of the canvas and back, and its contents' box there. */
  readonly toCanvas = identity();
  readonly toOwn = identity();
  readonly bounds = new Box();
  /** Device pixels to one of its own. */
  density = 1;
  opacity = 1;
  adds = false;
  /** The backdrop of the target that holds `area`, if the shader reads it. */
  backdrop = NO_CAPTURE;
}

/** In device pixels. */
const spreadOf = ({ grouping, density }: Capture) => Math.ceil(reachOf(grouping.filters!) * density);

const contents = /* @__PURE__ */ new Box();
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
    const { width, height, deviceWidth, deviceHeight } = viewport;
    const ratio = Math.sqrt(((deviceWidth / width) * deviceHeight) / height);
    capture.density = sizeOf(capture.item.node, this.contentsOf(capture)) * ratio;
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
    const { grouping } = capture;
    const { node } = capture.item;
    const filters = grouping.filters!;
    const backdrop = filters.shader?.variant.code.readsBackdrop ? onto.backdrops : NO_CAPTURE;
    if (backdrop !== NO_CAPTURE) plan.copy(onto, backdrop, capture.pixels);
    plan.resetPen(onto, modeOf(grouping.blend));
    const step = plan.sheets.takePen(onto, this.steps.take(), capture.pixels, 0);
    if (filters.shader) {
      step.label = node.label;
      invert(step.toOwn, planeOf(node, this.contentsOf(capture), step.toCanvas));
      if (filters.shader.variant.code.readsBounds) addExtent(capture.item, step.toOwn, step.bounds.clear());
    }
    step.filters = filters;
    this.findEdges(capture, step.edges);
    step.ink.clear().add(capture.ink);
    narrow(grow(step.field.clear().add(capture.ink), spreadOf(capture)), capture.window);
    step.from.x = sheet.offsetX;
    step.from.y = sheet.offsetY;
    step.to.x = onto.offsetX;
    step.to.y = onto.offsetY;
    step.density = capture.density;
    step.opacity = capture.opacity;
    step.adds = grouping.blend === 'add';
    step.backdrop = backdrop;
  }

  private findEdges(capture: Capture, edges: Box): void {
    const { deviceWidth, deviceHeight } = this.plan.planner.scene.viewport;
    this.addRuns(capture, contents.clear());
    const wide = contents.left <= 0 && contents.right >= deviceWidth;
    const high = contents.top <= 0 && contents.bottom >= deviceHeight;
    edges.set(wide ? 0 : -FAR, high ? 0 : -FAR, wide ? deviceWidth : FAR, high ? deviceHeight : FAR);
  }

  /** About where they are, in logical pixels. The box holds until the next call. */
  private contentsOf(capture: Capture): Box {
    const { width, height, deviceWidth, deviceHeight } = this.plan.planner.scene.viewport;
    this.addRuns(capture, contents.clear());
    contents.left *= width / deviceWidth;
    contents.right *= width / deviceWidth;
    contents.top *= height / deviceHeight;
    contents.bottom *= height / deviceHeight;
    return contents;
  }

  private addRuns({ entries }: Capture, box: Box): void {
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry.kind === 'capture') this.addRuns(entry, box);
      else if (entry.kind === 'run') box.add(this.plan.measure.run(entry));
    }
  }
}
