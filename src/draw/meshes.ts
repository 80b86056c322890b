import { filterOf, type Bitmap } from '../assets/bitmap.js';
import { Box } from '../math/box.js';
import { determinant } from '../math/matrix.js';
import { INSTANCE, Instances, type PictureSink } from '../scene/mesh.js';
import type { Mesh } from '../scene/primitives.js';
import type { Scene } from '../scene/scene.js';
import type { Atlas, Copy } from './atlas.js';
import type { Drawings } from './drawings.js';
import type { Run } from './entries.js';
import { kit } from './kit.js';
import { KEY_STEPS } from './order.js';
import { Pool } from './pool.js';
import type { Sheet, Sheets } from './sheets.js';
import { MeshStep } from './steps.js';
import { Ties } from './ties.js';

const box = /* @__PURE__ */ new Box();

/** Keeps each mesh true to its node, and turns runs of meshes into instanced draws. */
export class Meshes implements PictureSink {
  readonly instances = new Instances();
  private taken: Copy[] = [];
  private readonly steps = new Pool(() => new MeshStep());
  private drawings: Drawings | undefined;
  private readonly ties = new Ties();
  // Of the run being drawn: each mesh's batch, and each batch's meshes.
  private batches = new Int32Array(0);
  private readonly members: number[][] = [];
  private readonly batchesByModel = [new Map<unknown, number>(), new Map<unknown, number>()];

  constructor(
    private readonly scene: Scene,
    private readonly atlas: Atlas,
    private readonly sheets: Sheets,
  ) {}

  write(mesh: Mesh): void {
    const { node, calls, pictures } = mesh;
    this.scene.spaceOf(node);
    mesh.pictures = this.taken = [];
    node.describe(mesh, this);
    const changed = mesh.calls !== calls || this.taken.some((copy, i) => copy !== pictures[i]);
    this.scene.orderStale = mesh.noteOrder() || changed || this.scene.orderStale;
    for (const copy of pictures as Copy[]) copy.users--;
  }

  release(mesh: Mesh): void {
    for (const copy of mesh.pictures as Copy[]) copy.users--;
    mesh.pictures = [];
  }

  take(bitmap: Bitmap, premultiplied: boolean, alone: boolean): Copy {
    const filter = filterOf(bitmap, this.scene.viewport.pixelArt);
    const copy = this.atlas.acquire(bitmap, premultiplied, alone || bitmap.sampling.mipmaps ? filter : null);
    this.taken.push(copy);
    return copy;
  }

  nextFrame(): void {
    this.instances.records.restart();
    this.instances.extras.restart();
    this.steps.length = 0;
    this.drawings?.nextFrame();
  }

  /** Draws what is on screen of a run with the pen. */
  draw(run: Run, sheet: Sheet, area: Box | null): void {
    const { instances, sheets, ties } = this;
    const { pen } = sheets;
    const meshes = run.meshes!;
    instances.placement = pen.placement >= 0 ? pen.placement : (run.owner?.placement ?? 0);
    instances.setback = 0;
    if (!isOrderFree(run)) {
      for (let i = 0; i < meshes.length; i++) this.drawMesh(meshes[i]!, run, sheet, area);
      return;
    }
    const count = this.assignBatches(meshes);
    const { batches, members } = this;
    const canTie = meshes.length > 1 && (count > 1 || meshes[0]!.calls.length > 1);
    if (canTie) ties.settle(meshes, batches);
    for (let batch = 0; batch < count; batch++) {
      for (const i of members[batch]!) {
        if (canTie) instances.setback = ties.setbacks[i]! / KEY_STEPS;
        this.drawMesh(meshes[i]!, run, sheet, area);
      }
    }
  }

  /** Copies of one model are a batch, and its mirrored copies another, since they cull the other face. Returns how many. */
  private assignBatches(meshes: readonly Mesh[]): number {
    const { members, batchesByModel } = this;
    if (this.batches.length < meshes.length) this.batches = new Int32Array(meshes.length * 2);
    let count = 0;
    for (let i = 0; i < meshes.length; i++) {
      const mesh = meshes[i]!;
      const known = batchesByModel[Number(isMirrored(mesh))]!;
      let batch = known.get(mesh.calls);
      if (batch === undefined) {
        known.set(mesh.calls, (batch = count++));
        (members[batch] ??= []).length = 0;
      }
      members[(this.batches[i] = batch)]!.push(i);
    }
    for (const known of batchesByModel) known.clear();
    return count;
  }

  private drawMesh(mesh: Mesh, run: Run, sheet: Sheet, area: Box | null): void {
    const { instances } = this;
    const { width, height } = this.scene.viewport;
    mesh.node.prepare(mesh);
    box.clear().addProjected(mesh.ink, mesh.node.space!.matrix);
    // On a sheet, what is off screen may be about to be blurred onto it.
    if (sheet.index === 0 && !(box.right > 0 && box.bottom > 0 && box.left < width && box.top < height)) return;
    if (mesh.drawing) return (this.drawings ??= new kit.Drawings!(this.sheets)).draw(mesh, run, sheet, area);
    const first = instances.records.length / INSTANCE.size;
    mesh.node.writeInstances(mesh, instances);
    const count = instances.records.length / INSTANCE.size - first;
    if (count > 0) this.addStep(sheet, mesh, isMirrored(mesh), first, count, area);
  }

  /** Instances join the last step where that keeps the picture. */
  private addStep(sheet: Sheet, mesh: Mesh, mirrored: boolean, first: number, count: number, area: Box | null): void {
    const { sheets } = this;
    const last = sheet.steps.last;
    // prettier-ignore
    if (
      last?.kind === 'mesh' && last.calls === mesh.calls && last.mirrored === mirrored &&
      last.first + last.count === first && sheets.matchesPen(last, sheet, area) &&
      (mesh.calls.length === 1 || (mesh.pass === 'solid' && last.depthTest && last.depthWrite))
    ) {
      last.count += count;
      last.cropped ||= sheets.pen.cropped;
      return;
    }
    const step = sheets.takePen(sheet, this.steps.take(), area, first);
    step.count = count;
    step.calls = mesh.calls;
    step.copies = mesh.pictures as Copy[];
    step.mirrored = mirrored;
  }
}

const isMirrored = (mesh: Mesh) => determinant(mesh.node.space!.view) < 0 !== mesh.mirrored;
const isSolidModel = (mesh: Mesh) => mesh.pass === 'solid' && !mesh.flat;

/** Whether the depth buffer decides what shows of a run, whatever order its meshes are drawn in. */
const isOrderFree = ({ depthTest, depthWrite, meshes }: Run) => depthTest && depthWrite && meshes!.every(isSolidModel);
