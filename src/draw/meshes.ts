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
import { Pool } from './pool.js';
import type { Sheet, Sheets } from './sheets.js';
import { MeshStep } from './steps.js';

const box = /* @__PURE__ */ new Box();

/** Keeps each mesh true to its node, and turns runs of meshes into instanced draws. */
export class Meshes implements PictureSink {
  readonly instances = new Instances();
  private taken: Copy[] = [];
  private readonly steps = new Pool(() => new MeshStep());
  private drawings: Drawings | undefined;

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
    const { instances, sheets } = this;
    const { width, height } = this.scene.viewport;
    const { pen } = sheets;
    const meshes = run.meshes!;
    run.regrouped ??= regroup(run);
    instances.placement = pen.placement >= 0 ? pen.placement : (run.owner?.placement ?? 0);
    // Mirrored copies cull the other face, so in a regrouped run they wait for a second sweep.
    for (let sweep = 0, again = true; again && sweep < 2; sweep++) {
      again = false;
      for (let i = 0; i < meshes.length; i++) {
        const mesh = meshes[i]!;
        const space = mesh.node.space!;
        const mirrored = determinant(space.view) < 0 !== mesh.mirrored;
        again ||= run.regrouped && mirrored;
        if (run.regrouped && mirrored !== (sweep === 1)) continue;
        mesh.node.prepare(mesh);
        box.clear().addProjected(mesh.ink, space.matrix);
        // On a sheet, what is off screen may be about to be blurred onto it.
        if (sheet.index === 0 && !(box.right > 0 && box.bottom > 0 && box.left < width && box.top < height)) continue;
        if (mesh.drawing) {
          (this.drawings ??= new kit.Drawings!(sheets)).draw(mesh, run, sheet, area);
          continue;
        }
        const first = instances.records.length / INSTANCE.size;
        mesh.node.writeInstances(mesh, instances);
        const count = instances.records.length / INSTANCE.size - first;
        if (count > 0) this.addStep(sheet, mesh, mirrored, first, count, area);
      }
    }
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

/** A run that would take this many batches is worth regrouping. */
const MANY_BATCHES = 8;

/**
 * Brings copies of one model together, in a run where the depth buffer alone decides what shows. Only faces of
 * different models that lie in the very same plane can tell, so a short run is left as it is. Returns whether the order is free.
 */
function regroup(run: Run): boolean {
  const meshes = run.meshes!;
  let batches = 0;
  for (let i = 0; i < meshes.length; i++) {
    if (meshes[i]!.pass !== 'solid' || meshes[i]!.flat) return false;
    if (meshes[i]!.calls !== meshes[i - 1]?.calls) batches++;
  }
  if (!run.depthTest || !run.depthWrite || meshes.length <= MANY_BATCHES) return false;
  if (batches <= MANY_BATCHES) return true;
  const groups = new Map<unknown, Mesh[]>();
  for (const mesh of meshes) {
    const group = groups.get(mesh.calls);
    if (group) group.push(mesh);
    else groups.set(mesh.calls, [mesh]);
  }
  meshes.length = 0;
  for (const group of groups.values()) for (const mesh of group) meshes.push(mesh);
  return true;
}
