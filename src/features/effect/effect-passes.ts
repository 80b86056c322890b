import { batchStateOf, BLEND_MODES } from '../../frame/blend-modes.js';
import { Box } from '../../math/box.js';
import { grow, narrow, roundOut } from '../../math/clip.js';
import type { RenderTarget } from '../../render/render-target.js';
import { MAX_SPREAD, readsBackdrop } from '../../scene/filters.js';
import { Capture, OwnedBatch } from '../capture/capture.js';
import { CaptureKind } from '../capture/capture-kind.js';
import { Chain, isSmall } from '../filter/chain.js';
import type { CommandDraft } from '../filter/command-draft.js';
import { FilterEncoder } from '../filter/encoder.js';
import { screenInPixels } from '../filter/plane.js';
import { KeptPictures } from './kept-pictures.js';

const contents = /* @__PURE__ */ new Box();
const screen = /* @__PURE__ */ new Box();
const read = /* @__PURE__ */ new Box();
const around = /* @__PURE__ */ new Box();
const furthest = /* @__PURE__ */ new Box();

/** Grows a box by as much as some filters spread a point. With -1, it gives what they spread into that box. */
function growBy(box: Box, { left, top, right, bottom }: Box, way: 1 | -1): Box {
  box.left += way > 0 ? left : -right;
  box.top += way > 0 ? top : -bottom;
  box.right += way > 0 ? right : -left;
  box.bottom += way > 0 ? bottom : -top;
  return box;
}

/**
 * Encodes the effects of one view. Small ones are filtered where they lie in their scratch target, all in the same passes,
 * and come back as plain quads. A large one has passes of its own, the last of which lays it down.
 */
export class EffectPasses extends CaptureKind {
  private readonly chain = new Chain(this.host.context);
  private readonly filters = this.host.context.extensions.instanceOf(FilterEncoder);
  private readonly kept = new KeptPictures(this.host, this.chain);
  /** By command, for those of this frame that filter a scratch target in place. */
  private readonly epilogues = new Map<unknown, CommandDraft>();

  override beginFrame(): void {
    this.epilogues.clear();
    this.kept.beginFrame();
  }

  override endFrame(): void {
    this.kept.endFrame();
  }

  override release(): void {
    this.kept.release();
  }

  /** Those are the pixels from which something can spread into `outer`. */
  override clip(capture: Capture, outer: Box): Box {
    const { view, scene, encoder } = this.host.context;
    const { deviceWidth, deviceHeight } = view.viewport;
    const { scale } = this.chain;
    const spread = (capture.spread ??= new Box()).set(0, 0, 0, 0);
    this.setScale(capture);
    read.set(0, 0, 0, 0);
    for (const filter of capture.grouping.filters!) {
      roundOut(scale.spread(spread, filter));
      // What is moved is blurred where it lands, so it needs room around that too.
      grow(around.clear().add(read), scale.reachOf(filter));
      roundOut(scale.spread(read, filter).add(around));
    }
    const reach = Math.max(-read.left, -read.top, read.right, read.bottom);
    encoder.overreach = Math.max(encoder.overreach, reach - MAX_SPREAD);
    const margin = Math.min(MAX_SPREAD, Math.floor((scene.textureLimit - Math.max(deviceWidth, deviceHeight)) / 2));
    grow(furthest.set(0, 0, deviceWidth, deviceHeight), margin);
    return narrow(growBy(super.clip(capture, outer), read, -1), furthest);
  }

  override settleBounds({ pixels, spread }: Capture, outer: Box): void {
    narrow(growBy(pixels, spread!, 1), outer);
  }

  override draw(capture: Capture, onto: RenderTarget): void {
    const { host, chain, kept } = this;
    const sheet = kept.find(capture);
    if (sheet) return this.drawQuad(capture, capture.pixels, sheet, onto);

    const field = narrow(growBy(new Box().add(capture.contentBounds), capture.spread!, 1), capture.clipRect);
    const scratch = host.packer.pack(onto, field, 1);
    host.drawContents(capture, scratch);
    // A sheet that read two levels of scratch targets could have to come both before and after one of them.
    const keeps = !onto.isScratch && kept.wants(capture);
    if (!keeps && (!isSmall(field) || readsBackdrop(capture.grouping.filters!)))
      return this.filterAndLayDown(capture, field, onto);
    this.filter(capture, field, scratch, this.epilogueOf(scratch));
    chain.putBack();
    this.drawQuad(capture, capture.pixels, scratch, onto);
    if (keeps) kept.add(capture, scratch);
  }

  private epilogueOf(scratch: RenderTarget): CommandDraft {
    const pass = scratch.pass!;
    const draft = this.epilogues.get(pass.epilogue) ?? this.filters.start(scratch);
    this.epilogues.set((pass.epilogue = draft.command), draft);
    return draft;
  }

  private filterAndLayDown(capture: Capture, field: Box, onto: RenderTarget): void {
    const { host, chain } = this;
    const { encoder } = host.context;
    const { grouping, pixels, opacity } = capture;
    const draft = this.filters.start(onto.scratch!);
    if (readsBackdrop(grouping.filters!)) {
      host.copyBackdrop(onto, (draft.command.behind = onto.backdrops), pixels);
      chain.behind = [pixels.left, pixels.top, pixels.right, pixels.bottom, onto.offsetX, onto.offsetY];
    }
    encoder.state.reset(onto, batchStateOf(grouping.blend));
    encoder.prepareMix(onto, pixels);
    encoder.pushDraw(onto, draft.command, null);
    encoder.read(onto, onto.scratch!);
    this.filter(capture, field, onto.scratch!, draft);
    chain.layDown(pixels, onto, opacity, BLEND_MODES[grouping.blend].adds ? 0 : opacity);
  }

  private filter(capture: Capture, field: Box, { offsetX, offsetY }: RenderTarget, draft: CommandDraft): void {
    const { view } = this.host.context;
    const { item, contentBounds } = capture;
    const filters = capture.grouping.filters!;
    const { left: x, top: y } = growBy(screenInPixels(view, screen), capture.spread!, 1);
    this.setScale(capture);
    if (filters.some(({ inPlane }) => inPlane))
      this.chain.plane.set(
        view,
        item.transform,
        contents,
        filters.some(({ readsBounds }) => readsBounds) ? item : undefined,
      );
    const job = {
      field,
      contents: contentBounds,
      offsetX,
      offsetY,
      edges: 'clear',
      origin: { x, y },
      node: item.node,
    } as const;
    this.chain.run(draft, job, filters);
  }

  /** It also leaves in `contents` about where those are, in logical pixels. */
  private setScale(capture: Capture): void {
    const { width, height, deviceWidth, deviceHeight } = this.host.context.view.viewport;
    const [ratioX, ratioY] = [deviceWidth / width, deviceHeight / height];
    this.addBatches(capture, contents.clear());
    contents.left /= ratioX;
    contents.right /= ratioX;
    contents.top /= ratioY;
    contents.bottom /= ratioY;
    this.chain.scale.set(capture.item.transform, contents, ratioX, ratioY);
  }

  private addBatches({ entries }: Capture, box: Box): void {
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]!;
      if (entry instanceof Capture) this.addBatches(entry, box);
      else if (entry instanceof OwnedBatch) box.add(this.host.bounds.of(entry.batch));
    }
  }
}
