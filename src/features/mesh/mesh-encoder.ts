import { GpuArray } from '../../assets/gpu-array.js';
import { NONE } from '../../frame/frame.js';
import { DEPTH_STEPS } from '../../frame/tables.js';
import type { Box } from '../../math/box.js';
import { copy, identity, IDENTITY, multiply } from '../../math/matrix.js';
import { Pool, withRoom } from '../../math/pool.js';
import type { Batch } from '../../render/batch.js';
import type { CommandEncoder } from '../../render/command-encoder.js';
import type { DataTexture } from '../../render/data-texture.js';
import type { Instance } from '../../render/instance.js';
import { newDrawCommand } from '../../render/pipeline-state.js';
import type { PrimitiveType, RenderContext } from '../../render/primitive-type.js';
import type { RenderTarget } from '../../render/render-target.js';
import { ArrayCache } from './array-cache.js';
import type { ArrayRef, ArrayUsage, MeshCommand, PlainCall } from './commands.js';
import { DepthTies } from './depth-ties.js';
import { INSTANCE, Instances } from './instances.js';
import { isMirrored, type Mesh, type MeshCall, type MeshSource } from './mesh.js';
import { MeshPrimitive } from './mesh-primitive.js';

/** A `MeshCommand` that is being filled. */
class MeshDraft {
  // prettier-ignore
  readonly command = {
    kind: 'mesh' as const, ...newDrawCommand(), calls: [] as PlainCall[], textures: [] as number[], mirrored: false as boolean,
    firstInstance: 0, instanceCount: 0, records: NONE, extras: NONE, record: null as Float32Array | null,
  } satisfies MeshCommand;
  source: readonly MeshCall[] = [];
}

const toCanvas = /* @__PURE__ */ identity();

/** Turns batches of meshes into instanced draws. */
export class MeshEncoder implements PrimitiveType {
  private readonly instances = new Instances();
  private readonly arrays: ArrayCache;
  private readonly ties = new DepthTies();
  private readonly drafts = new Pool(() => new MeshDraft());
  /** The calls of this frame, as plain data. */
  private readonly plainCalls = new Map<readonly MeshCall[], PlainCall[]>();
  // Of the batch being encoded: each mesh's group of copies, and each group's meshes.
  private groups = new Int32Array(0);
  private readonly members: number[][] = [];
  private readonly groupsByModel = [new Map<unknown, number>(), new Map<unknown, number>()];

  constructor(private readonly context: RenderContext) {
    this.arrays = new ArrayCache(context.frame);
  }

  create(instance: Instance): MeshPrimitive {
    const node = instance.node as MeshSource;
    const drawer = node.createDrawer();
    const parts = Array.from(
      { length: node.meshCount },
      (_, part) => new MeshPrimitive(instance, drawer, part, this.context),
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
    instances.placement = encoder.state.placement === NONE ? batch.placement : encoder.state.placement;
    instances.setback = 0;
    // Solid models are drawn model by model, since the depth buffer decides what shows of them.
    if (!batch.pipeline.depthTest || !batch.pipeline.depthWrite || batch.pass !== 'solid' || meshes.some(isPlanar)) {
      for (let i = 0; i < meshes.length; i++) this.encodeMesh(meshes[i]!, encoder, target, area);
      return;
    }
    const count = this.groupCopies(meshes);
    const canTie = meshes.length > 1 && (count > 1 || meshes[0]!.calls.length > 1);
    if (canTie) ties.settle(meshes, this.groups);
    for (let group = 0; group < count; group++) {
      for (const i of this.members[group]!) {
        if (canTie) instances.setback = ties.setbacks[i]! / DEPTH_STEPS;
        this.encodeMesh(meshes[i]!, encoder, target, area);
      }
    }
  }

  /** Copies of one model are a group, and its mirrored copies another, since they cull the other face. Returns how many. */
  private groupCopies(meshes: readonly MeshPrimitive[]): number {
    const { members, groupsByModel } = this;
    const groups = (this.groups = withRoom(this.groups, meshes.length));
    let count = 0;
    for (let i = 0; i < meshes.length; i++) {
      const mesh = meshes[i]!;
      const known = groupsByModel[Number(isMirrored(mesh))]!;
      let group = known.get(mesh.calls);
      if (group === undefined) {
        known.set(mesh.calls, (group = count++));
        (members[group] ??= []).length = 0;
      }
      members[(groups[i] = group)]!.push(i);
    }
    for (const known of groupsByModel) known.clear();
    return count;
  }

  private encodeMesh(mesh: MeshPrimitive, encoder: CommandEncoder, target: RenderTarget, area: Box | null): void {
    const { instances } = this;
    if (!mesh.touchesWindow) return;
    const first = instances.count;
    mesh.drawer.writeInstances(mesh, instances);
    if (instances.count === first) return;

    // Instances join the last draw where that keeps the picture.
    const mirrored = isMirrored(mesh);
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

const isPlanar = (mesh: Mesh) => mesh.planar;
