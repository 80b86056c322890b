import { wholeOf } from '../../assets/frames.js';
import { frameOf } from '../../assets/texture.js';
import { type Mutable, NONE } from '../../frame/frame.js';
import { DETAIL_TEXELS } from '../../frame/lights.js';
import * as record from '../../frame/quad-record.js';
import type { Box } from '../../math/box.js';
import { rgbOf } from '../../math/color.js';
import { identity } from '../../math/matrix.js';
import { isFlat } from '../../math/pixel-grid.js';
import { Pool } from '../../math/pool.js';
import type { Batch } from '../../render/batch.js';
import type { CommandEncoder } from '../../render/command-encoder.js';
import type { Instance } from '../../render/instance.js';
import type { QuadHost } from '../../render/pass-builder.js';
import { newDrawCommand } from '../../render/pipeline-state.js';
import type { PrimitiveType, RenderContext } from '../../render/primitive-type.js';
import type { RenderTarget } from '../../render/render-target.js';
import type { PaintValues } from '../../scene/primitives.js';
import { type ShaderUse, type ShaderVariant, writeUniforms } from '../../scene/shader.js';
import { writeNormals } from '../lights/normal-maps.js';
import { ArrayCache } from '../mesh/array-cache.js';
import type { MeshCommand, PlainCall } from '../mesh/commands.js';
import { INSTANCE, Instances } from '../mesh/instances.js';
import { placeGuest } from './guests.js';
import { TrianglesPrimitive } from './primitive.js';
import { MEMBER_TEXELS, MODE, programFor } from './shader.js';
import { TRIANGLES } from './source.js';
import { texelRowsOf, TriangleStreams } from './streams.js';

const world = /* @__PURE__ */ identity();

/** In a view with this many batches of meshes, short batches of quads may join their draws. */
const MANY_BATCHES = 16;
const SHORT_BATCH = 32;

const guests = /* @__PURE__ */ new Float32Array(SHORT_BATCH * 16);
// prettier-ignore
const GUEST_PAINT: PaintValues = {
  blend: 'normal', alpha: true, alphaTest: undefined, color: 0, flash: 0, flashColor: 0, lit: false, depthTest: false, depthWrite: false,
};

const WRAPS = ['clamp', 'repeat', 'mirror'];

const clash = (a: number, b: number) => a !== b && a !== NONE && b !== NONE;

const normalPageOf = ({ normals, paint }: TrianglesPrimitive) =>
  paint.lit && normals?.region.width ? normals.region.page.id : NONE;

function storeRect(data: Float32Array, at: number, left: number, top: number, width: number, height: number): void {
  data[at] = left;
  data[at + 1] = top;
  data[at + 2] = left + width;
  data[at + 3] = top + height;
}

/** A `MeshCommand` of one call, which is being filled. */
class Draft {
  // prettier-ignore
  readonly call: Mutable<Required<PlainCall>> = {
    program: NONE, primitive: 'triangles', attributes: {}, uniforms: {}, pictures: { page: 0, normalPage: 1 }, indices: NONE, first: 0, count: 0,
    doubleSided: true, cuts: true,
  };
  // prettier-ignore
  readonly command = {
    kind: 'mesh' as const, ...newDrawCommand(), calls: [this.call], textures: [NONE, NONE], mirrored: false,
    firstInstance: 0, instanceCount: 1, records: NONE, extras: NONE, shader: NONE, samplers: [] as number[], record: null,
  } satisfies MeshCommand;
  painted = false;
  framed = false;
  shader: ShaderVariant | undefined;
}

/** Joins the triangles of neighbours into one draw, for as long as they agree in state and in page. */
export class TrianglesEncoder implements PrimitiveType {
  private readonly streams = new TriangleStreams();
  private readonly instances = new Instances();
  private readonly drafts = new Pool(() => new Draft());
  private readonly arrays: ArrayCache;
  /** For each view's batches, whether many are of meshes. */
  private readonly crowded = new WeakMap<readonly Batch[], boolean>();

  constructor(private readonly context: RenderContext) {
    this.arrays = new ArrayCache(context.frame);
  }

  create(instance: Instance): TrianglesPrimitive {
    return new TrianglesPrimitive(instance, this.context);
  }

  beginFrame(): void {
    this.streams.restart();
    this.instances.restart();
    this.drafts.length = 0;
  }

  encode(batch: Batch, encoder: CommandEncoder, target: RenderTarget, area: Box | null): void {
    const { streams } = this;
    this.instances.placement = encoder.state.placement === NONE ? batch.placement : encoder.state.placement;
    for (const primitive of batch.customs as TrianglesPrimitive[]) {
      if (!primitive.touchesWindow) continue;
      const draft = this.draftFor(primitive, encoder, target, area);
      streams.add(primitive);
      draft.call.count = streams.indices.length - draft.call.first;
      this.addMember(primitive, draft);
      if (primitive.paint.shader) this.addShaderInputs(primitive, primitive.paint.shader);
      if (normalPageOf(primitive) !== NONE) this.addNormals(primitive);
    }
  }

  /** Adds a batch of quads to the last draw, if that is one of its own and can take them all. */
  readonly host: QuadHost = (batch, context, target, area) => {
    const { encoder, indices, batcher, view } = context;
    const { state } = encoder;
    const draft = this.drafts.last;
    if (!draft || draft.shader || draft.command !== target.commands.last || batch.count > SHORT_BATCH) return false;
    const { command } = draft;
    const pages = new Set([...batch.pages, command.textures[0]].filter((page) => page !== NONE));
    const isPlain = batch.classes === 0 && !state.shader && !state.camera && !state.depthTest && !state.depthWrite;
    if (!isPlain || state.fog || pages.size > 1 || view.viewport.pixelArt || !isFlat(command.camera!.inverse))
      return false;
    if (!this.isCrowded(batcher.batches) || !encoder.matchesState({ ...command, camera: null }, target, area))
      return false;
    const slots = Array.from({ length: batch.count }, (_, i) => indices.slotAt(batch.first + i));
    if (!slots.every((slot, i) => placeGuest(slot, context, guests, i * 16))) return false;

    this.instances.placement = state.placement === NONE ? batch.placement : state.placement;
    for (const [i, slot] of slots.entries()) this.addGuest(slot, guests.subarray(i * 16, i * 16 + 16), draft);
    draft.call.count = this.streams.indices.length - draft.call.first;
    command.cropped ||= state.cropped;
    return true;
  };

  endFrame(everything: boolean): void {
    for (let i = 0; i < this.drafts.length; i++) this.finish(this.drafts.at(i));
    this.arrays.flush(everything);
  }

  rest(): void {
    this.arrays.sweep(1);
  }

  private isCrowded(batches: readonly Batch[]): boolean {
    if (!this.crowded.has(batches))
      this.crowded.set(batches, batches.filter(({ pipeline }) => pipeline.type === TRIANGLES).length >= MANY_BATCHES);
    return this.crowded.get(batches)!;
  }

  private addGuest(slot: number, corners: Float32Array, { command }: Draft): void {
    const { quads, transforms } = this.context;
    const { records, extras } = this.instances;
    const own = quads.records.data.subarray(slot * quads.records.stride);
    const is = (flag: number) => (own[record.FLAGS]! & flag) !== 0;
    const opacity = own[record.OPACITY]! * transforms.table.data[own[record.TRANSFORM]! * transforms.table.stride + 3]!;
    const paint = is(record.ADDS) ? { ...GUEST_PAINT, blend: 'add' as const } : GUEST_PAINT;
    // Its corners are on the canvas, so its matrix undoes the camera's.
    const at = this.instances.add(command.camera!.inverse, paint, own[record.COLOR]!, opacity, false);
    const first = extras.append(MEMBER_TEXELS * 4);
    const data = extras.data.fill(0, first, first + MEMBER_TEXELS * 4);
    this.streams.addQuad(corners);
    records.data[at + INSTANCE.own] = first / 4;
    for (let i = 0; i < 8; i++) data[first + i] = own[record.TEXEL_BOUNDS + (i & 3)]! + (i & 2 ? 0.5 : -0.5);
    data[first + 8] =
      MODE.alpha |
      (is(record.TEXTURED) ? MODE.textured : 0) |
      (is(record.NEAREST) ? MODE.nearest : 0) |
      (is(record.AVERAGED) ? MODE.averaged : 0);
    if (is(record.TEXTURED)) command.textures[0] = own[record.PAGE]!;
  }

  private draftFor(
    primitive: TrianglesPrimitive,
    encoder: CommandEncoder,
    target: RenderTarget,
    area: Box | null,
  ): Draft {
    const page = primitive.picture?.page.id ?? NONE;
    const normalPage = normalPageOf(primitive);
    const shader = primitive.paint.shader?.variant;
    let draft = this.drafts.last;
    // prettier-ignore
    if (
      !draft || draft.command !== target.commands.last || !encoder.matchesState(draft.command, target, area) ||
      draft.shader !== shader || clash(page, draft.command.textures[0]!) || clash(normalPage, draft.command.textures[1]!)
    ) {
      draft = this.drafts.take();
      encoder.pushDraw(target, draft.command, area).textures.fill(NONE);
      draft.call.first = this.streams.indices.length;
      draft.painted = draft.framed = false;
      encoder.bindShader(draft.command, (draft.shader = shader));
    }
    draft.command.cropped ||= encoder.state.cropped;
    if (page !== NONE) draft.command.textures[0] = page;
    if (normalPage !== NONE) draft.command.textures[1] = normalPage;
    return draft;
  }

  private addMember(primitive: TrianglesPrimitive, draft: Draft): void {
    const { records, extras } = this.instances;
    const { paint, alpha, transform, opacity, nearest } = primitive;
    const { texture } = primitive.triangles!;
    const at = this.instances.add(
      transform.rebasedWorld(world),
      paint,
      rgbOf(paint.color),
      opacity * transform.opacity,
      !!paint.lit,
    );
    const first = extras.append(MEMBER_TEXELS * 4);
    const data = extras.data.fill(0, first, first + MEMBER_TEXELS * 4);
    records.data[at + INSTANCE.own] = first / 4;
    data[first + 8] = (alpha ? MODE.alpha : 0) | (transform.facing ? MODE.facing : 0);
    draft.painted ||= !alpha || !!paint.lit || paint.flash > 0 || paint.alphaTest !== undefined;
    if (!texture) return;

    const { x, y } = primitive.picture!;
    const { wrap = 'clamp', mipmaps } = texture.bitmap.sampling;
    const frame = frameOf(texture);
    const { left, top, right, bottom } = wholeOf(frame);
    storeRect(data, first, x + frame.x, y + frame.y, frame.width, frame.height);
    storeRect(data, first + 4, x + left, y + top, right - left, bottom - top);
    data[first + 8]! += MODE.textured | (nearest ? MODE.nearest : 0) | (!nearest || mipmaps ? MODE.averaged : 0);
    data[first + 9] = WRAPS.indexOf(wrap);
    draft.framed ||= wrap !== 'clamp' || frame.fullWidth * frame.fullHeight > frame.width * frame.height;
  }

  /** They follow its member's texels. */
  private addShaderInputs({ triangles, picture, transform: { origin } }: TrianglesPrimitive, shader: ShaderUse): void {
    const { extras } = this.instances;
    const { left, top, right, bottom } = triangles!.bounds;
    const {
      frameX: [a, c, u],
      frameY: [b, d, v],
    } = texelRowsOf(triangles!.texture);
    const area = a * d - b * c;
    // prettier-ignore
    const inputs = [
      left, top, right - left, bottom - top,
      d / area, -b / area, -c / area, a / area,
      u + (picture?.x ?? 0), v + (picture?.y ?? 0), origin.x, origin.y,
    ];
    const first = extras.append(writeUniforms(shader, inputs, inputs.length));
    extras.data.set(inputs, first);
  }

  /** The last member is told where they are. */
  private addNormals({ normals, picture }: TrianglesPrimitive): void {
    const { records, extras } = this.instances;
    const first = extras.append(DETAIL_TEXELS * 4);
    writeNormals(extras.data, first, normals!, picture ?? { x: 0, y: 0 }, normals!.region);
    extras.data[records.data[records.length - INSTANCE.size + INSTANCE.own]! * 4 + 10] = first / 4;
  }

  private finish({ command, call, painted, framed, shader }: Draft): void {
    const { arrays, streams, instances } = this;
    call.program = this.context.frame.addResource(
      programFor({ painted, framed, bumpy: command.textures[1] !== NONE, shaded: !!shader }),
    );
    call.indices = arrays.use(streams.indices, 'indices');
    call.attributes = {
      corner: { array: arrays.use(streams.corners, 'vertices') },
      cornerTint: { array: arrays.use(streams.tints, 'vertices') },
      owner: { array: arrays.use(streams.owners, 'vertices') },
    };
    command.records = arrays.use(instances.records, 'texture');
    command.extras = arrays.use(instances.extras, 'texture');
  }
}
