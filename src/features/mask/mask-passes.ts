import { type BlendState, ERASE, MIX, NO_COLOR, OVER } from '../../frame/blend-modes.js';
import * as record from '../../frame/quad-record.js';
import { FAINT } from '../../frame/tables.js';
import type { Box } from '../../math/box.js';
import { narrow } from '../../math/clip.js';
import type { PipelineState } from '../../render/pipeline-state.js';
import type { RenderTarget } from '../../render/render-target.js';
import type { Capture } from '../capture/capture.js';
import { CaptureKind } from '../capture/capture-kind.js';
import { plainClipOf } from './clip-rect.js';

/** In place of texel bounds, a quad has the way from its pixel to the shape's, then `a` and `b` of its weight, `a + b alpha`. */
export const MASKED = {
  cost: 0.5,
  glsl: `
uniform sampler2D maskShape;
uniform vec2 target;
vec4 material() {
  vec2 at = gl_FragCoord.xy + vec2(texelBounds.x, float(textureSize(maskShape, 0).y) - target.y - texelBounds.y);
  float weight = texelBounds.z + texelBounds.w * texelFetch(maskShape, ivec2(at), 0).a;
  return rules.x > 1.5 ? texelFetch(capture, ivec2(uv), 0) * weight : vec4(weight);
}`,
};

/** Encodes the masks of one view. */
export class MaskPasses extends CaptureKind {
  /** How many shapes are being measured only for their outer bounds, one within another. */
  private outlining = 0;
  /** From a pixel of the target to that of the shape that was drawn last. */
  private shiftX = 0;
  private shiftY = 0;

  /** An upright rectangle needs no more than this. */
  override clip(capture: Capture, outer: Box): Box {
    const { maskSource: shape } = capture;
    const clipRect = super.clip(capture, outer);
    const { invert } = capture.grouping.mask!;
    capture.clipped = true;
    capture.masked = false;
    if (!shape) return invert ? clipRect : clipRect.clear();
    const plain = !invert && plainClipOf(shape.item);
    if (plain) return narrow(clipRect, plain);
    capture.masked = true;
    if (invert) return clipRect;
    return narrow(clipRect, this.outlineOf(shape, outer));
  }

  /**
   * The pixels that a shape may touch. A shape is measured for these once in a frame, and once more when the contents are
   * known. Those within it are not measured twice each time, or the work would double with each level.
   */
  private outlineOf(shape: Capture, outer: Box): Box {
    const { frame } = this.host.bounds;
    if (shape.outlinedIn !== frame) {
      shape.outlinedIn = frame;
      this.outlining++;
      this.host.measure(shape, outer);
      this.outlining--;
    }
    return shape.pixels;
  }

  /** Cuts the shape down to where the contents are. */
  override settleBounds(capture: Capture): void {
    if (!capture.masked || this.outlining > 0) return;
    this.host.measure(capture.maskSource!, capture.contentBounds);
    // A hole that misses them changes nothing.
    if (capture.grouping.mask!.invert) capture.masked = !capture.maskSource!.pixels.empty;
  }

  protected override composite(capture: Capture, onto: RenderTarget): void {
    if (!capture.masked) return super.composite(capture, onto);
    const { contentBounds } = capture;
    const scratch = onto.scratch!;
    const slot = this.host.compositeQuads.take(contentBounds, onto, scratch);
    scratch.offsetX += contentBounds.right - contentBounds.left;
    this.drawShape(capture, onto, scratch);
    this.stateFor(onto, OVER).source = scratch;
    this.drawWeighted(capture, slot, onto, 0, capture.opacity);
  }

  override restoreBackdrop(capture: Capture, target: RenderTarget, backdrop: number): void {
    if (!capture.masked) return super.restoreBackdrop(capture, target, backdrop);
    const { opaque } = target.info;
    const { contentBounds, opacity } = capture;
    const { compositeQuads, packer } = this.host;
    this.drawShape(capture, target, packer.pack(target, contentBounds, 1));
    if (!opaque) {
      this.stateFor(target, ERASE);
      this.drawWeighted(capture, compositeQuads.take(contentBounds, target, null), target, 1, -opacity);
    }
    const state = this.stateFor(target, opaque ? OVER : MIX);
    state.blendConstant = opaque ? 0 : 1;
    state.source = target;
    state.backdrop = backdrop;
    this.drawWeighted(capture, compositeQuads.take(contentBounds, target, target), target, 1, -opacity);
  }

  /** Those are where the contents do not show in full, or with `depthWrite` at all. */
  override markHidden(capture: Capture, target: RenderTarget): void {
    const { compositeQuads, packer, context } = this.host;
    const { records } = context.quads;
    this.drawShape(capture, target, packer.pack(target, capture.contentBounds, 1));
    const slot = compositeQuads.take(capture.contentBounds, target, null);
    records.data[records.edit(slot) + record.CUT] = capture.grouping.depthWrite ? 1 - FAINT : FAINT;
    this.stateFor(target, NO_COLOR).stencil = 'mark';
    this.drawWeighted(capture, slot, target, 1, -1);
  }

  private drawShape({ maskSource: shape }: Capture, onto: RenderTarget, scratch: RenderTarget): void {
    // This comes first, since a shape may have masks in it.
    if (!shape!.pixels.empty) this.host.drawContents(shape!, scratch);
    this.shiftX = scratch.offsetX - onto.offsetX;
    this.shiftY = scratch.offsetY - onto.offsetY;
  }

  private stateFor(onto: RenderTarget, blend: BlendState): PipelineState {
    const state = this.host.context.encoder.state.reset(onto, blend);
    state.classes = this.host.context.quads.materials.classOf(MASKED).bit;
    state.mask = onto.scratch;
    return state;
  }

  /** Draws a composite quad with each pixel multiplied by `base + slope m`, where `m` is the mask there. */
  private drawWeighted(capture: Capture, slot: number, onto: RenderTarget, base: number, slope: number): void {
    const { quads, encoder } = this.host.context;
    const { invert } = capture.grouping.mask!;
    const at = quads.records.edit(slot);
    const { data } = quads.records;
    quads.setMaterial(slot, MASKED);
    data[at + record.PARAMS] = 0;
    data[at + record.TEXEL_BOUNDS] = this.shiftX;
    data[at + record.TEXEL_BOUNDS + 1] = this.shiftY;
    data[at + record.TEXEL_BOUNDS + 2] = invert ? base + slope : base;
    data[at + record.TEXEL_BOUNDS + 3] = invert ? -slope : slope;
    encoder.drawSlot(onto, slot);
  }
}
