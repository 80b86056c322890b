import { wholeOf } from '../../assets/frames.js';
import { frameOf } from '../../assets/texture.js';
import { type Mutable, NONE } from '../../frame/frame.js';
import type { Box } from '../../math/box.js';
import { rgbOf } from '../../math/color.js';
import { identity } from '../../math/matrix.js';
import { Pool } from '../../math/pool.js';
import type { Batch } from '../../render/batch.js';
import type { CommandEncoder } from '../../render/command-encoder.js';
import type { Instance } from '../../render/instance.js';
import { newDrawCommand } from '../../render/pipeline-state.js';
import type { PrimitiveType, RenderContext } from '../../render/primitive-type.js';
import type { RenderTarget } from '../../render/render-target.js';
import { ArrayCache } from '../mesh/array-cache.js';
import type { MeshCommand, PlainCall } from '../mesh/commands.js';
import { INSTANCE, Instances } from '../mesh/instances.js';
import { TrianglesPrimitive } from './primitive.js';
import { MEMBER_TEXELS, MODE, programFor } from './shader.js';
import { TriangleStreams } from './streams.js';

const world = /* @__PURE__ */ identity();

const WRAPS = ['clamp', 'repeat', 'mirror'];

/** A `MeshCommand` of one call, which is being filled. */
class Draft {
  // prettier-ignore
  readonly call: Mutable<Required<PlainCall>> = {
    program: NONE, primitive: 'triangles', attributes: {}, uniforms: {}, pictures: { page: 0 }, indices: NONE, first: 0, count: 0,
    doubleSided: true, cuts: true,
  };
  // prettier-ignore
  readonly command = {
    kind: 'mesh' as const, ...newDrawCommand(), calls: [this.call], textures: [NONE], mirrored: false,
    firstInstance: 0, instanceCount: 1, records: NONE, extras: NONE, record: null,
  } satisfies MeshCommand;
  painted = false;
  framed = false;
}

/** Joins the triangles of neighbours into one draw, for as long as they agree in state and in page. */
export class TrianglesEncoder implements PrimitiveType {
  private readonly streams = new TriangleStreams();
  private readonly instances = new Instances();
  private readonly drafts = new Pool(() => new Draft());
  private readonly arrays: ArrayCache;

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
    }
  }

  endFrame(everything: boolean): void {
    for (let i = 0; i < this.drafts.length; i++) this.finish(this.drafts.at(i));
    this.arrays.flush(everything);
  }

  rest(): void {
    this.arrays.sweep(1);
  }

  private draftFor(
    primitive: TrianglesPrimitive,
    encoder: CommandEncoder,
    target: RenderTarget,
    area: Box | null,
  ): Draft {
    const page = primitive.pictures[0]?.page.id ?? NONE;
    let draft = this.drafts.last;
    const known = draft?.command.textures[0];
    // prettier-ignore
    if (
      !draft || draft.command !== target.commands.last || !encoder.matchesState(draft.command, target, area) ||
      (page !== known && page !== NONE && known !== NONE)
    ) {
      draft = this.drafts.take();
      encoder.pushDraw(target, draft.command, area).textures[0] = NONE;
      draft.call.first = this.streams.indices.length;
      draft.painted = draft.framed = false;
    }
    draft.command.cropped ||= encoder.state.cropped;
    if (page !== NONE) draft.command.textures[0] = page;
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

    const { x, y } = primitive.pictures[0]!;
    const { wrap = 'clamp', mipmaps } = texture.bitmap.sampling;
    const frame = frameOf(texture);
    const { left, top, right, bottom } = wholeOf(frame);
    const stored = [frame.x, frame.y, frame.x + frame.width, frame.y + frame.height, left, top, right, bottom];
    for (let i = 0; i < stored.length; i++) data[first + i] = stored[i]! + (i & 1 ? y : x);
    data[first + 8]! += MODE.textured | (nearest ? MODE.nearest : 0) | (!nearest || mipmaps ? MODE.averaged : 0);
    data[first + 9] = WRAPS.indexOf(wrap);
    draft.framed ||= wrap !== 'clamp' || frame.fullWidth * frame.fullHeight > frame.width * frame.height;
  }

  private finish({ command, call, painted, framed }: Draft): void {
    const { arrays, streams, instances } = this;
    call.program = this.context.frame.addResource(programFor(painted, framed));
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
