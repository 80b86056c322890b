import type { Box } from '../math/box.js';
import type { Entry, Run } from './entries.js';
import { Lightings } from './lighting.js';
import type { Planner } from './planner.js';
import type { Sheet, Sheets } from './sheets.js';
import { NO_CAPTURE, type Mode, type Stencil } from './steps.js';

/** Turns entries into the steps of one frame. */
export class Plan {
  /** How many translucents needed a capture. */
  captures = 0;
  readonly sheets: Sheets;
  private readonly lightings: Lightings;

  constructor(readonly planner: Planner) {
    this.sheets = planner.sheets;
    this.lightings = new Lightings(planner.scene);
    // The first placement is the canvas's: no offset, full opacity, and no edges.
    planner.placements.data.set([0, 0, 1, 0, -1e9, -1e9, 1e9, 1e9]);
  }

  /** `opaque` says whether the background is. */
  update(entries: readonly Entry[], _opaque: boolean): void {
    this.lightings.nextFrame();
    this.drawList(entries, this.sheets.canvas);
  }

  /** For a frame with the same runs as the last, all unlit. Returns whether the steps can stay as they are. */
  keep(): boolean {
    return true;
  }

  protected drawList(entries: readonly Entry[], sheet: Sheet): void {
    for (let i = 0; i < entries.length; i++) this.draw(entries[i]!, sheet);
  }

  protected draw(entry: Entry, sheet: Sheet): void {
    if (entry.kind === 'run') this.drawRun(entry, sheet, entry.mode, entry.depthWrite, null);
    else this.sheets.clear(sheet, false, true, null);
  }

  protected drawRun(
    run: Run,
    sheet: Sheet,
    mode: Mode,
    depthWrite: boolean,
    area: Box | null,
    stencil: Stencil = 'ignore',
  ): void {
    const pen = this.resetPen(sheet, mode);
    pen.stencil = stencil;
    pen.shader = run.shader;
    pen.page = run.page;
    pen.shadings = run.shadings;
    pen.depthTest = run.depthTest;
    pen.depthWrite = depthWrite;
    this.confine(run, sheet);
    if (run.lens !== undefined) pen.lighting = this.lightings.of(run.lens);
    if (run.meshes) this.planner.meshes!.draw(run, sheet, area);
    else if (run.nearFirst >= 0 && !area) this.sheets.drawRun(sheet, run.nearFirst, run.nearCount, area);
    else this.sheets.drawRun(sheet, run.first, run.count, area);
  }

  /** Sets the parts of the pen that depend on the translucents around a run. */
  protected confine(_run: Run, _sheet: Sheet): void {}

  resetPen(sheet: Sheet, mode: Mode) {
    const { pen } = this.sheets;
    pen.mode = mode;
    pen.stencil = 'ignore';
    pen.mix = pen.shadings = 0;
    pen.depthTest = pen.depthWrite = pen.cropped = false;
    pen.page = pen.lighting = null;
    pen.capture = NO_CAPTURE;
    pen.shader = undefined;
    pen.placed = sheet.index > 0;
    pen.placement = -1;
    return pen;
  }
}
