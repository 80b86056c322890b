import { FILTERED, MIX } from '../../frame/blend-modes.js';
import type { CopyCommand, DrawCommand } from '../../frame/commands.js';
import type { Command } from '../../frame/frame.js';
import { Box, EVERYWHERE } from '../../math/box.js';
import { grow, holds, narrow, roundOut, shift } from '../../math/clip.js';
import { Pool } from '../../math/pool.js';
import type { Batch } from '../../render/batch.js';
import type { BackdropEncoder, PassBuilder, PassContext } from '../../render/pass-builder.js';
import type { Primitive } from '../../render/primitive.js';
import type { RenderTarget } from '../../render/render-target.js';
import { MAX_SPREAD } from '../../scene/filters.js';
import { Chain } from '../filter/chain.js';
import type { CommandDraft } from '../filter/command-draft.js';
import { FilterEncoder } from '../filter/encoder.js';
import { canvasOf, screenInPixels } from '../filter/plane.js';

/** Each shape is compared with all that share its passes, so those serve no more than this. */
const MOST_SHARING = 256;

const viewport = /* @__PURE__ */ new Box();
const screen = /* @__PURE__ */ new Box();
const logical = /* @__PURE__ */ new Box();
const wanted = /* @__PURE__ */ new Box();

/** Copies what is behind a batch, filters the copy, and draws that back. Shapes that follow each other and do not overlap share their passes. */
export class BackdropPasses implements BackdropEncoder {
  private readonly context: PassContext;
  private readonly chain: Chain;
  private readonly copies = new Pool(
    () => ({ kind: 'copy' as const, scissored: true, scissor: new Box(), backdrop: 0 }) satisfies CopyCommand,
  );
  /** The last command, and the pixels of its target that it filters. */
  private draft: CommandDraft | undefined;
  private readonly fields = new Pool(() => new Box());
  /** Those of the view's batches that have filters, and the list that they were taken from. */
  private batches: Batch[] = [];
  private listed: readonly Batch[] = [];

  constructor(private readonly passes: PassBuilder) {
    this.context = passes.context;
    this.chain = new Chain(passes.context);
  }

  /** Whatever a filter reads must have been drawn in this frame. */
  beginFrame(): void {
    const { batcher, encoder } = this.context;
    const { info } = encoder.target;
    this.copies.length = 0;
    this.draft = undefined;
    if (this.listed !== batcher.batches)
      this.batches = (this.listed = batcher.batches).filter(({ backdrop }) => backdrop);
    if (!info.damage || this.batches.length === 0) return;
    const damage = new Box().set(info.damage.left, info.damage.top, info.damage.right, info.damage.bottom);
    const boxes = this.batches.map((batch) => this.passes.bounds.of(batch));
    for (let box; (box = boxes.find((each) => each.overlaps(damage) && !holds(damage, each)));) damage.add(box);
    info.damage = holds(damage, viewport.set(0, 0, info.width, info.height)) ? null : narrow(damage, viewport);
  }

  encode(batch: Batch, target: RenderTarget): void {
    const { context, chain } = this;
    const { encoder, view } = context;
    const { state } = encoder;
    const primitive = batch.backdrop!;
    const { cover, node, backdropFilters } = primitive;
    const whole = this.place(primitive);
    const origin = cover ? { x: screen.left, y: screen.top } : { x: whole.left, y: whole.top };
    if (!target.isScratch && ((view.crop?.isOnScreen ?? true) || (cover && view.drawsRoot))) narrow(whole, screen);
    if (view.crop) this.noteOverreach(primitive, whole);
    const field = narrow(narrow(whole, this.passes.bounds.of(batch)), target.isScratch ? state.clipRect! : viewport);
    const { damage } = target.info;
    if (field.empty || (damage && !field.overlaps(damage))) return;

    const { offsetX, offsetY } = target;
    const draft = this.draftFor(target, shift(new Box().add(field), offsetX, offsetY), !!cover, primitive.wholeOpacity);
    chain.run(
      draft,
      { field, contents: field, offsetX, offsetY, edges: cover ? 'repeat' : 'mirror', origin, node },
      backdropFilters!,
    );
    if (cover)
      return this.replace(narrow(new Box().add(field), state.clipRect ?? EVERYWHERE), target, primitive.wholeOpacity);
    chain.putBack();
    state.mixesWith = target.backdrops;
    encoder.drawRange(target, batch, null);
  }

  /** An opaque canvas stays so, as if the result lay over black. */
  private replace(pixels: Box, target: RenderTarget, opacity: number): void {
    const { opaque } = target.info;
    this.chain.layDown(
      pixels.empty ? pixels.set(0, 0, 0, 0) : pixels,
      target,
      opacity,
      opaque ? 0 : opacity,
      opaque ? opacity : 0,
    );
  }

  /** Sets the chain's scale and plane, and `viewport` and `screen`. Returns all the device pixels that it would filter, in any view. */
  private place(primitive: Primitive): Box {
    const { view } = this.context;
    const { scale, plane } = this.chain;
    const { width, height, deviceWidth, deviceHeight } = view.viewport;
    const [x, y] = [deviceWidth / width, deviceHeight / height];
    const { cover, node, transform, backdropFilters } = primitive;
    viewport.set(0, 0, deviceWidth, deviceHeight);
    screenInPixels(view, screen, canvasOf(view));
    const { left, top, right, bottom } = node.addOwnBounds(logical.clear(), transform.matrix);
    scale.set(cover ? null : transform, logical, x, y);
    if (cover) plane.setToScreen(view);
    else if (backdropFilters!.some(({ inPlane }) => inPlane)) plane.set(view, transform, logical, primitive);
    return cover ? new Box().setEverywhere() : roundOut(new Box().set(left * x, top * y, right * x, bottom * y));
  }

  private noteOverreach({ backdropFilters }: Primitive, whole: Box): void {
    const readsAnywhere = backdropFilters!.some(({ shader }) => shader);
    this.chain.scale.spreadAll(wanted.clear().add(viewport), backdropFilters!);
    if (narrow(grow(wanted, readsAnywhere ? MAX_SPREAD : 0), whole).empty) return;
    const { left, top, right, bottom } = roundOut(wanted);
    const excess = Math.max(-left, -top, right - viewport.right, bottom - viewport.bottom);
    const { encoder } = this.context;
    encoder.overreach = Math.max(encoder.overreach, Math.min(excess, MAX_SPREAD));
  }

  /** The command that is to filter some pixels of a target, after one that copies them. */
  private draftFor(target: RenderTarget, pixels: Box, replaces: boolean, opacity: number): CommandDraft {
    const { extensions } = this.context;
    const { copies, fields } = this;
    if (replaces || !this.canShare(target, pixels)) {
      const copy = copies.take();
      copy.scissor.clear();
      copy.backdrop = target.backdrops;
      target.commands.push(copy);
      this.draft = extensions.instanceOf(FilterEncoder).start(target, target.backdrops);
      target.commands.push(Object.assign(this.draft.command, { blend: MIX, blendConstant: 1 - opacity }));
      fields.length = 0;
    }
    copies.last!.scissor.add(pixels);
    fields
      .take()
      .clear()
      .add(replaces ? EVERYWHERE : pixels);
    return this.draft!;
  }

  /** Whether the last copy is still true of some pixels: only the shapes that it was made for have followed it, and none was there. */
  private canShare({ commands, backdrops }: RenderTarget, pixels: Box): boolean {
    const { fields, draft } = this;
    let at = commands.length - 1;
    while (at >= 0 && (commands.at(at) as Command & Partial<DrawCommand>).blend === FILTERED) at--;
    if (!draft || commands.at(at) !== draft.command || draft.command.backdrop !== backdrops) return false;
    return (
      fields.length < MOST_SHARING && !fields.items.slice(0, fields.length).some((field) => field.overlaps(pixels))
    );
  }
}
