import type { Box } from '../math/box.js';
import type { Capture } from './capture.js';
import type { Indices } from './indices.js';
import { List, Pool } from './pool.js';
import { ClearStep, NO_CAPTURE, QuadsStep, ResolveStep, type DrawStep, type SheetNeeds, type Step } from './steps.js';

/** A run of this many quads has a draw to itself. Shorter ones are joined up, by copying if they are not neighbours. */
const LONG_RUN = 512;

/** One target, and the steps that are waiting to be drawn into it. */
export class Sheet implements SheetNeeds {
  width = 0;
  height = 0;
  depth = false;

  /** The packed translucent being drawn into it, and how far that is from its place on the canvas. */
  tenant: Capture | null = null;
  offsetX = 0;
  offsetY = 0;
  /** How many of its backdrops are in use. */
  backdrops = 0;

  readonly steps = new List<Step>();
  /** The slots of its `passing` steps. */
  readonly slots = new List<number>();
  open = false;
  x = 0;
  y = 0;
  rowHeight = 0;

  constructor(readonly index: number) {}
}

/**
 * Collects the steps of a frame. Those of a sheet are held back and go out before the steps that read it, so that
 * all its rectangles are drawn in one go.
 */
export class Sheets {
  readonly steps = new List<Step>();
  readonly list = [new Sheet(0)];
  /** The state of the next draw. Its `sheet`, `first` and `count` are not read. */
  readonly pen = new QuadsStep();
  private readonly clears = new Pool(() => new ClearStep());
  private readonly draws = new Pool(() => new QuadsStep());

  private readonly resolves = new Pool(() => new ResolveStep());
  /** The first free position in the index buffer. */
  private position = 0;

  constructor(private readonly indices: Indices) {}

  get canvas(): Sheet {
    return this.list[0]!;
  }

  start(width: number, height: number, lastingQuads: number): void {
    this.steps.length = this.clears.length = this.draws.length = this.resolves.length = 0;
    this.position = lastingQuads;
    for (let i = 0; i < this.list.length; i++) {
      const sheet = this.list[i]!;
      sheet.width = i === 0 ? width : 0;
      sheet.height = i === 0 ? height : 0;
      sheet.depth = false;
    }
    this.clear(this.canvas, true, false, null);
  }

  finish(): void {
    this.flush(1);
  }

  // Boxes given to the methods below are in device pixels of the canvas.

  clear(sheet: Sheet, color: boolean, depth: boolean, area: Box | null, stencil = false): void {
    const step = this.add(sheet, this.clears.take(), area);
    step.color = color;
    step.depth = depth;
    step.stencil = stencil;
  }

  /** Draws a stretch of the lasting part of the index buffer with the pen. */
  drawRun(sheet: Sheet, first: number, count: number, area: Box | null): void {
    const step = count >= LONG_RUN ? this.startDraw(sheet, area, false) : this.sharedDraw(sheet, area);
    if (step.count === 0 && !step.passing) step.first = first;
    if (step.passing || step.first + step.count !== first) {
      this.pass(step, sheet);
      for (let i = 0; i < count; i++) sheet.slots.push(this.indices.slotAt(first + i));
    }
    step.count += count;
  }

  drawSlot(sheet: Sheet, slot: number): void {
    const step = this.sharedDraw(sheet, null);
    this.pass(step, sheet);
    sheet.slots.push(slot);
    step.count++;
  }

  matchesPen(step: DrawStep, sheet: Sheet, area: Box | null): boolean {
    const { mode, depthTest, depthWrite, stencil, lighting } = this.pen;
    // prettier-ignore
    return (
      step.mode === mode && step.depthTest === depthTest && step.depthWrite === depthWrite &&
      step.stencil === stencil && step.lighting === lighting && isArea(step.area, sheet, area)
    );
  }

  /** Adds a step that has the pen's state. */
  takePen<T extends Step & DrawStep>(sheet: Sheet, step: T, area: Box | null, first: number): T {
    const { pen } = this;
    step.first = first;
    step.count = 0;
    step.mode = pen.mode;
    step.mix = pen.mix;
    step.depthTest = pen.depthTest;
    step.depthWrite = pen.depthWrite;
    step.stencil = pen.stencil;
    step.cropped = pen.cropped;
    step.lighting = pen.lighting;
    sheet.depth ||= pen.depthTest || pen.depthWrite;
    return this.add(sheet, step, area);
  }

  /** Moves a step's quads to its sheet's own part of the index buffer, where any others can follow them. */
  private pass(step: QuadsStep, { slots }: Sheet): void {
    if (step.passing) return;
    for (let i = 0; i < step.count; i++) slots.push(this.indices.slotAt(step.first + i));
    step.first = slots.length - step.count;
    step.passing = true;
  }

  /** The sheet's last step if the pen can join it, or else a new one. */
  private sharedDraw(sheet: Sheet, area: Box | null): QuadsStep {
    const { pen } = this;
    const { last } = sheet.steps;
    // prettier-ignore
    if (
      last?.kind !== 'quads' || !last.shared || last.mix !== pen.mix || last.placement !== pen.placement ||
      last.shader !== pen.shader || (last.page && pen.page && last.page !== pen.page) ||
      (last.capture !== NO_CAPTURE && pen.capture !== NO_CAPTURE && last.capture !== pen.capture) ||
      !this.matchesPen(last, sheet, area)
    ) {
      return this.startDraw(sheet, area, true);
    }
    last.page ??= pen.page;
    last.shadings |= pen.shadings;
    if (pen.capture !== NO_CAPTURE) last.capture = pen.capture;
    last.placed ||= pen.placed;
    last.cropped ||= pen.cropped;
    return last;
  }

  private startDraw(sheet: Sheet, area: Box | null, shared: boolean): QuadsStep {
    const { pen } = this;
    const step = this.takePen(sheet, this.draws.take(), area, 0);
    step.shared = shared;
    step.passing = false;
    step.shader = pen.shader;
    step.page = pen.page;
    step.shadings = pen.shadings;
    step.capture = pen.capture;
    step.placed = pen.placed;
    step.placement = pen.placement;
    return step;
  }

  add<T extends Step>(sheet: Sheet, step: T, area: Box | null): T {
    const { offsetX: x, offsetY: y } = sheet;
    step.sheet = sheet.index;
    if (area) step.area.set(area.left + x, area.top + y, area.right + x, area.bottom + y);
    else step.area.clear();
    sheet.steps.push(step);
    return step;
  }

  /** Completes the sheets from `index` on, and sends out the steps that read them, so that they can be used again. */
  flush(index: number): void {
    for (let i = this.list.length - 1; i >= index - 1; i--) {
      const sheet = this.list[i]!;
      if (i >= index && sheet.open) {
        sheet.open = false;
        this.add(sheet, this.resolves.take(), null);
      }
      const { steps, slots } = sheet;
      for (let s = 0; s < steps.length; s++) {
        const step = steps.at(s);
        if (step.kind === 'quads' && step.passing) {
          step.first += this.position;
          step.passing = false;
        }
        this.steps.push(step);
      }
      for (let s = 0; s < slots.length; s++) this.indices.write(this.position++, slots.at(s));
      steps.length = slots.length = 0;
    }
  }
}

function isArea(box: Box, { offsetX: x, offsetY: y }: Sheet, area: Box | null): boolean {
  if (!area) return box.empty;
  return (
    box.left === area.left + x &&
    box.top === area.top + y &&
    box.right === area.right + x &&
    box.bottom === area.bottom + y
  );
}
