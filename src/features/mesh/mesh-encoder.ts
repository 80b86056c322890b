import { GpuArray } from '../../assets/gpu-array.js';
import { NONE } from '../../frame/frame.js';
import { DEPTH_STEPS } from '../../frame/tables.js';
import type { Box } from '../../math/box.js';
import { copy, identity, IDENTITY, multiply } from '../../math/matrix.js';
import { IntList, Pool, withRoom } from '../../math/pool.js';
import type { Batch } from '../../render/batch.js';
import type { CommandEncoder } from '../../render/command-encoder.js';
import type { DataTexture } from '../../render/data-texture.js';
import type { Instance } from '../../render/instance.js';
import { newDrawCommand } from '../../render/pipeline-state.js';
import type { PrimitiveType, RenderContext } from '../../render/primitive-type.js';
import type { RenderTarget } from '../../render/render-target.js';
import type { AtlasRegion } from '../../render/texture-page.js';
import { ArrayCache } from './array-cache.js';
import type { ArrayRef, ArrayUsage, MeshCommand, PlainCall } from './commands.js';
import { DepthTies } from './depth-ties.js';
import { INSTANCE, Instances } from './instances.js';
import type { MeshCall, MeshSource } from './mesh.js';
import { MeshPrimitive } from './mesh-primitive.js';
import { RigidTable, RunSpace } from './rigid-table.js';
import { Runs } from './runs.js';

/** A `MeshCommand` that is being filled. */
class MeshDraft {
  // prettier-ignore
  readonly command = {
    kind: 'mesh' as const, ...newDrawCommand(), calls: [] as PlainCall[], textures: [] as number[], mirrored: false as boolean,
    firstInstance: 0, instanceCount: 0, records: NONE, extras: NONE, shader: NONE, samplers: [] as number[], record: null as Float32Array | null,
  } satisfies MeshCommand;
  source: readonly MeshCall[] = [];
}

const toCanvas = /* @__PURE__ */ identity();

/** Turns batches of meshes into instanced draws. */
export class MeshEncoder implements PrimitiveType {
  readonly instances = new Instances();
  private readonly arrays: ArrayCache;
  private readonly rigids: RigidTable;
  private readonly runs = new WeakMap<Batch, Runs>();
  private readonly space = new RunSpace();
  private readonly ties = new DepthTies();
  private readonly drafts = new Pool(() => new MeshDraft());
  /** The calls of this frame, as plain data. */
  private readonly plainCalls = new Map<readonly MeshCall[], PlainCall[]>();
  // Of the batch being encoded: each mesh's group of copies, and each group's runs.
  private groups = new Int32Array(0);
  private readonly members: IntList[] = [];
  private readonly groupsByModel = [new Map<unknown, number>(), new Map<unknown, number>()];

  constructor(private readonly context: RenderContext) {
    this.arrays = new ArrayCache(context.frame);
    this.rigids = new RigidTable(context.scene.changes);
  }

  create(instance: Instance): MeshPrimitive {
    const node = instance.node as MeshSource;
    const drawer = node.createDrawer();
    const parts = Array.from(
      { length: node.meshCount },
      (_, part) => new MeshPrimitive(instance, drawer, part, this.context, this.rigids),
    );
    for (const [i, part] of parts.entries()) part.next = parts[i + 1] ?? null;
    return parts[0]!;
  }

  beginFrame(): void {
    this.instances.restart();
    this.drafts.length = 0;
    this.plainCalls.clear();
  }

  endFrame(everything: boolean): void {
    this.arrays.flush(everything);
  }

  rest(): void {
    this.arrays.sweep(1);
  }

  encode(batch: Batch, encoder: CommandEncoder, target: RenderTarget, area: Box | null): void {
    const { instances, ties } = this;
    const meshes = batch.customs as MeshPrimitive[];
    if (!this.runs.has(batch)) this.runs.set(batch, new Runs(meshes));
    const runs = this.runs.get(batch)!;
    instances.placement = encoder.state.placement === NONE ? batch.placement : encoder.state.placement;
    // Solid models are drawn model by model, since the depth buffer decides what shows of them.
    if (!batch.pipeline.depthTest || !batch.pipeline.depthWrite || batch.pass !== 'solid' || runs.anyPlanar) {
      for (let run = 0; run < runs.count; run++) this.encodeInOrder(meshes, runs, run, encoder, target, area);
      return;
    }
    const count = this.groupCopies(meshes, runs);
    const canTie = meshes.length > 1 && (count > 1 || meshes[0]!.calls.length > 1);
    if (canTie) ties.settle(meshes, this.groups);
    for (let group = 0; group < count; group++) {
      const { items, length } = this.members[group]!;
      const first = instances.count;
      for (let i = 0; i < length; i++)
        this.writeRun(meshes, runs.rows, runs.starts[items[i]!]!, runs.starts[items[i]! + 1]!, canTie);
      this.draw(meshes[runs.starts[items[0]!]!]!, first, encoder, target, area);
    }
  }

  /** A command for another target, with the default state, of the instances from `first` on. */
  commandFor(calls: readonly MeshCall[], pictures: readonly AtlasRegion[], first: number): MeshCommand {
    const { arrays, instances } = this;
    return Object.assign(new MeshDraft().command, {
      calls: this.plainCallsOf(calls),
      textures: pictures.map(({ page }) => page.id),
      firstInstance: first,
      instanceCount: instances.count - first,
      records: arrays.use(instances.records, 'texture'),
      extras: arrays.use(instances.extras, 'texture'),
    });
  }

  private encodeInOrder(
    meshes: readonly MeshPrimitive[],
    { starts, rows }: Runs,
    run: number,
    encoder: CommandEncoder,
    target: RenderTarget,
    area: Box | null,
  ): void {
    const end = starts[run + 1]!;
    // One draw of several calls makes each for all its instances before the next.
    const step = meshes[starts[run]!]!.calls.length === 1 ? end - starts[run]! : 1;
    for (let from = starts[run]!; from < end; from += step) {
      const first = this.instances.count;
      this.writeRun(meshes, rows, from, from + step, false);
      this.draw(meshes[from]!, first, encoder, target, area);
    }
  }

  /** Copies of one model are a group, and its mirrored copies another, since they cull the other face. Returns how many. */
  private groupCopies(meshes: readonly MeshPrimitive[], runs: Runs): number {
    const { members, groupsByModel } = this;
    const groups = (this.groups = withRoom(this.groups, meshes.length));
    let count = 0;
    for (let run = 0; run < runs.count; run++) {
      const mesh = meshes[runs.starts[run]!]!;
      const known = groupsByModel[Number(mesh.insideOut)]!;
      let group = known.get(mesh.calls);
      if (group === undefined) {
        known.set(mesh.calls, (group = count++));
        (members[group] ??= new IntList()).length = 0;
      }
      members[group]!.push(run);
      for (let i = runs.starts[run]!; i < runs.starts[run + 1]!; i++) groups[i] = group;
    }
    for (const known of groupsByModel) known.clear();
    return count;
  }

  /** The first mesh of a run that shows is asked for its instances. The rest come from their rows. */
  private writeRun(meshes: readonly MeshPrimitive[], rows: Int32Array, from: number, to: number, tied: boolean): void {
    const { instances, rigids, ties, space } = this;
    const like = instances.records.length;
    let i = from;
    while (i < to && !meshes[i]!.touchesWindow) i++;
    if (i === to) return;
    const first = meshes[i]!;
    instances.setback = tied ? ties.setbacks[i]! / DEPTH_STEPS : 0;
    first.drawer.writeInstances(first, instances);
    if (++i < to) space.set(first.transform);
    for (; i < to; i++) {
      if (tied) instances.setback = ties.setbacks[i]! / DEPTH_STEPS;
      if (rigids.isInWindow(rows[i]!, space) || meshes[i]!.touchesWindow)
        rigids.addInstance(rows[i]!, space, instances, like);
    }
  }

  /** Draws the instances from `first` on, which are of a mesh or its copies. */
  private draw(
    mesh: MeshPrimitive,
    first: number,
    encoder: CommandEncoder,
    target: RenderTarget,
    area: Box | null,
  ): void {
    const { instances } = this;
    if (instances.count === first) return;

    // Instances join the last draw where that keeps the picture.
    const mirrored = mesh.insideOut;
    const { last } = this.drafts;
    // prettier-ignore
    if (
      last && last.command === target.commands.last && last.source === mesh.calls && last.command.mirrored === mirrored &&
      last.command.firstInstance + last.command.instanceCount === first && encoder.matchesState(last.command, target, area) &&
      (mesh.calls.length === 1 || (mesh.pass === 'solid' && last.command.depthTest && last.command.depthWrite))
    ) {
      last.command.instanceCount += instances.count - first;
      last.command.cropped ||= encoder.state.cropped;
      return;
    }
    const draft = this.drafts.take();
    const command = encoder.pushDraw(target, draft.command, area);
    const { single } = mesh.calls[0]!.program;
    draft.source = mesh.calls;
    command.calls = this.plainCallsOf(mesh.calls);
    command.textures = mesh.pictures.map(({ page }) => page.id);
    encoder.bindShader(command, mesh.paint.shader?.variant);
    command.mirrored = mirrored;
    command.firstInstance = first;
    command.instanceCount = instances.count - first;
    command.records = single ? NONE : this.arrays.use(instances.records, 'texture');
    command.extras = single ? NONE : this.arrays.use(instances.extras, 'texture');
    command.record = single ? this.uniformRecord(command, encoder.placements) : null;
  }

  private uniformRecord({ firstInstance, camera, record: reused }: MeshCommand, placements: DataTexture): Float32Array {
    const out = reused ?? new Float32Array(64);
    const { stride } = placements;
    const { data } = this.instances.records;
    for (let i = 0; i < INSTANCE.size; i++) out[i] = data[firstInstance * INSTANCE.size + i]!;
    for (let i = 0; i < stride; i++) out[INSTANCE.size + i] = placements.data[out[INSTANCE.rules]! * stride + i]!;
    copy(toCanvas, IDENTITY);
    for (let i = 0; i < 12; i++) toCanvas[(i % 4) * 4 + (i >> 2)] = out[i]!;
    out.set(multiply(toCanvas, camera!.projection, toCanvas), 48);
    return out;
  }

  private plainCallsOf(calls: readonly MeshCall[]): PlainCall[] {
    if (!this.plainCalls.has(calls)) this.plainCalls.set(calls, calls.map(this.toPlain));
    return this.plainCalls.get(calls)!;
  }

  private readonly toPlain = ({ program, attributes, uniforms, indices, ...rest }: MeshCall): PlainCall => ({
    ...rest,
    program: this.context.frame.addResource(program),
    attributes: this.withIds(attributes, 'vertices'),
    uniforms: this.withIds(uniforms, 'texture'),
    indices: this.arrays.use(indices, 'indices'),
  });

  private withIds<Value>(
    values: Readonly<Record<string, Value | GpuArray>>,
    usage: ArrayUsage,
  ): Record<string, Value | ArrayRef> {
    const plain: Record<string, Value | ArrayRef> = {};
    for (const name in values) {
      const value = values[name]!;
      plain[name] = value instanceof GpuArray ? { array: this.arrays.use(value, usage) } : (value as Value);
    }
    return plain;
  }
}
