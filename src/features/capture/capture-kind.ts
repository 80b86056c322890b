import { batchStateOf, BLEND_MODES, MIX, OVER } from '../../frame/blend-modes.js';
import type { Box } from '../../math/box.js';
import type { BatchBounds } from '../../render/batch-bounds.js';
import type { Lighting } from '../../render/lighting.js';
import type { PassContext } from '../../render/pass-builder.js';
import type { RenderTarget } from '../../render/render-target.js';
import type { Grouping } from '../../scene/grouping.js';
import type { Capture } from './capture.js';
import type { CompositeQuads } from './composite-quads.js';
import type { ScratchPacker } from './packing.js';

/** What the kinds of capture can ask of the encoder that draws them. Boxes are in device pixels of the canvas. */
export interface CaptureHost {
  readonly context: PassContext;
  readonly compositeQuads: CompositeQuads;
  readonly packer: ScratchPacker;
  readonly bounds: BatchBounds;
  readonly lighting: Lighting;
  /** Finds the pixels of `outer` that a capture may touch, and the same for those inside it. */
  measure(capture: Capture, outer: Box): void;
  /** Draws the contents of a capture where `target` is aimed. */
  drawContents(capture: Capture, target: RenderTarget): void;
  /** Copies `area` of a target to the same place in one of its backdrops. */
  copyBackdrop(target: RenderTarget, backdrop: number, area: Box): void;
}

/** How the plain translucents of one view are drawn. Masks and effects override what they do differently. */
export class CaptureKind {
  constructor(protected readonly host: CaptureHost) {}

  beginFrame(): void {}

  /** Sets its `clipRect` to the pixels in which its contents matter, if the result is to be right within `outer`. */
  clip(capture: Capture, outer: Box): Box {
    return capture.clipRect.clear().add(outer);
  }

  /** Runs once its `contentBounds` are known, and may change its `pixels`. */
  settleBounds(_capture: Capture, _outer: Box): void {}

  /** Gives back what it holds. */
  release(): void {}

  /** Runs when the view's captures have all been drawn. */
  endFrame(): void {}

  /** Draws a capture that is packed. */
  draw(capture: Capture, onto: RenderTarget): void {
    this.host.drawContents(capture, this.host.packer.pack(onto, capture.contentBounds, capture.masked ? 2 : 1));
    this.composite(capture, onto);
  }

  /** Lays its contents, which are in the scratch target of `onto`, on `onto`. */
  protected composite(capture: Capture, onto: RenderTarget): void {
    this.drawQuad(capture, capture.contentBounds, onto.scratch!, onto);
  }

  /** Lays some pixels of a capture's picture on `onto`. `from` is aimed at that picture. */
  protected drawQuad({ grouping, opacity }: Capture, pixels: Box, from: RenderTarget, onto: RenderTarget): void {
    const { context, compositeQuads } = this.host;
    const { encoder } = context;
    const { adds } = BLEND_MODES[grouping.blend];
    encoder.state.reset(onto, batchStateOf(grouping.blend)).source = from;
    encoder.prepareMix(onto, pixels);
    encoder.drawSlot(onto, compositeQuads.take(pixels, onto, from, opacity, adds));
  }

  /** Mixes a backdrop into contents that were drawn in place. */
  restoreBackdrop({ pixels, opacity }: Capture, target: RenderTarget, backdrop: number): void {
    const { context, compositeQuads } = this.host;
    // Over an opaque backdrop a plain blend is the same mix, and it needs no draw for each opacity.
    const { opaque } = target.info;
    const state = context.encoder.state.reset(target, opaque ? OVER : MIX);
    state.source = target;
    state.backdrop = backdrop;
    if (!opaque) state.blendConstant = opacity;
    context.encoder.drawSlot(target, compositeQuads.take(pixels, target, target, 1 - opacity));
  }

  /** Marks the pixels of the stencil buffer where its contents leave no depth. */
  markHidden(_capture: Capture, _target: RenderTarget): void {}
}

/** The kinds of capture that a root can draw, beside plain ones. */
export class CaptureKinds {
  readonly list: { readonly takes: (grouping: Grouping) => boolean; readonly Kind: typeof CaptureKind }[] = [];
}
