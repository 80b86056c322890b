import type { Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import * as Dirty from '../../scene/dirty.js';
import * as Follows from '../../scene/follows.js';
import type { Footprint } from '../../scene/footprint.js';
import type { Rasterization } from '../../scene/primitives.js';
import { boolean, number, optional, type Prop, type ValuesOf } from '../../scene/prop.js';
import type { QuadSink } from '../../scene/quad.js';
import { aNumber, rule } from '../../validate/rules.js';
import { commonProps } from '../common.js';
import { type PaintDefaults, type PaintProps, paintProps } from '../paint.js';
import { anAnchor, type Anchor, anchored, QuadNode } from '../quad-node.js';
import { aShader, vetoColors } from '../shader/rule.js';
import type { Shader, SpriteShader } from '../shader/shader.js';
import { emitPicture, type Insets } from './picture.js';
import { isReducible, reduce, reductionOf } from './reduction.js';
import { withQuickTints } from './tint.js';
import { cutToWindow, enlarge, enlargementOf, fittingOf, isScalable, type Rescaling, sameRescaling } from './vector.js';

/** The props that `Sprite` and `AnimatedSprite` share. */
export interface PictureProps extends PaintProps {
  /**
   * In logical pixels. With only one side given, the other keeps the aspect. Children are not scaled.
   * @default the texture's
   */
  width?: number | undefined;
  /** In logical pixels. @default the texture's */
  height?: number | undefined;
  /**
   * The point of the picture that sits at its position: 0 is the top left, and 1 the bottom right.
   * @default the frame's pivot, or 0.5
   */
  anchor?: Anchor | undefined;
  /**
   * The borders of a nine-slice, which keep their size: one to four insets, in CSS order.
   * @default the frame's, or none
   */
  slice?: Insets | undefined;
  /** Repeats the picture in place of stretching it. With `slice`, it repeats between the corners. @default false */
  tile?: boolean | undefined;
  /** Moves the tiles to the right. @default 0 */
  tileOffsetX?: number | undefined;
  /** Moves the tiles down. @default 0 */
  tileOffsetY?: number | undefined;
  /** Works out its pixels in place of the picture: the result of calling a function from `createShader`. */
  shader?: Shader | undefined;
}

export type PictureDefaults = PaintDefaults | 'alpha' | 'width' | 'height' | 'tile' | 'tileOffsetX' | 'tileOffsetY';

const isInset = (value: unknown) => typeof value === 'number' && !(value < 0);
export const someInsets = /* @__PURE__ */ rule<Insets>(
  'a number, or up to four as [top, right, bottom, left], none below 0',
  (value) => isInset(value) || (Array.isArray(value) && value.length > 0 && value.length <= 4 && value.every(isInset)),
);

const vetoShader = (value: unknown) =>
  aShader.accepts(value) && value.variant.code.readsBackdrop ? 'Only an <Effect> has a backdrop().' : vetoColors(value);

export const pictureProps = () => ({
  ...withQuickTints({ ...commonProps(), ...paintProps() }),
  width: optional(aNumber, Dirty.Geometry),
  height: optional(aNumber, Dirty.Geometry),
  anchor: optional(anAnchor, Dirty.Geometry),
  slice: optional(someInsets, Dirty.Geometry),
  tile: boolean(false, Dirty.Geometry),
  tileOffsetX: number(0, Dirty.Geometry),
  tileOffsetY: number(0, Dirty.Geometry),
  shader: { rule: aShader, initial: undefined, change: Dirty.Geometry, veto: vetoShader } as Prop<
    SpriteShader | undefined
  >,
});

const BLANK_SIZE = 32;
const box = /* @__PURE__ */ new Box();

/** Sets `out` to where a texture goes. `null` is plain white. A negative size mirrors it. */
export function areaOf(
  out: Box,
  texture: Texture | null,
  { width, height, anchor }: Pick<PictureProps, 'width' | 'height' | 'anchor'>,
): Box {
  const naturalWidth = texture ? texture.width : BLANK_SIZE;
  const naturalHeight = texture ? texture.height : BLANK_SIZE;
  const fit = Math.abs(width !== undefined ? width / naturalWidth : height !== undefined ? height / naturalHeight : 1);
  return anchored(
    out,
    width ?? naturalWidth * fit,
    height ?? naturalHeight * fit,
    anchor ?? texture?.frame?.pivot ?? 0.5,
  );
}

/** The `width` or `height` that a picture is drawn at. It is 0 while there is nothing to draw. */
export function impliedSide(
  name: string,
  texture: Texture | null | undefined,
  size: Pick<PictureProps, 'width' | 'height'>,
): number | undefined {
  if (name !== 'width' && name !== 'height') return undefined;
  if (texture === undefined) return 0;
  areaOf(box, texture, size);
  return (name === 'width' ? box.right - box.left : box.bottom - box.top) || 0;
}

export abstract class PictureNode<Values extends ValuesOf<ReturnType<typeof pictureProps>>> extends QuadNode<Values> {
  /** `null` is plain white, and with `undefined` there is nothing to draw. */
  protected abstract get texture(): Texture | null | undefined;

  override onMount(): void {
    this.installFeatures();
  }

  override onChange(name: string, _old: unknown): void {
    if (name === 'shader') this.installFeatures();
  }

  /** A shader brings its feature, so that an app with none ships none. */
  private installFeatures(): void {
    if (this.values.shader) this.scene.host.install(this.values.shader.feature);
  }

  protected override get composite(): boolean {
    return (this.values.slice ?? this.texture?.frame?.slice) !== undefined;
  }

  get filled(): boolean {
    const { alpha, alphaTest, shader } = this.values;
    const { texture } = this;
    return !shader && (texture === null || (!alpha && alphaTest === undefined && !texture?.frame));
  }

  get blank(): boolean {
    const { texture } = this;
    if (!texture) return texture === undefined;
    return !texture.bitmap.isDrawable(this.scene.textureLimit) && !this.reduces(texture);
  }

  /** A picture that has yet to come may turn out any size. */
  override inkBounds(out: Box): Box {
    const { texture } = this;
    if (texture) this.scene.bitmapSizes.watch(texture.bitmap);
    return texture && this.blank ? out.setEverywhere() : this.extent(out);
  }

  override extent(out: Box): Box {
    const { texture } = this;
    out.clear();
    if (texture !== undefined) {
      areaOf(box, texture, this.values);
      out.addPoint(box.left, box.top, 0);
      out.addPoint(box.right, box.bottom, 0);
    }
    return out;
  }

  override impliedValue(name: string): unknown {
    return impliedSide(name, this.texture, this.values);
  }

  get repaintable(): boolean {
    return true;
  }

  emitQuads(sink: QuadSink): Rasterization | undefined {
    const { texture } = this;
    if (texture === undefined) return undefined;
    if (texture && (isScalable(texture.bitmap, sink.footprint.viewport.pixelArt) || this.reduces(texture)))
      return this.emitRescaled(sink, texture);
    this.emitTexture(sink, texture, areaOf(box, texture, this.values));
    return undefined;
  }

  private emitRescaled(sink: QuadSink, texture: Texture): Rasterization {
    const rescaling = this.rescalingFor(sink.footprint, texture);
    const { vector } = texture.bitmap;
    areaOf(box, texture, this.values);
    if (rescaling) cutToWindow(box, texture, rescaling);
    if (rescaling && vector) sink.quad.maxReduction = rescaling.fits ? 1 : 2;
    this.emitTexture(sink, rescaling ? (vector ? enlarge : reduce)(texture, rescaling, sink.painted) : texture, box);
    const isStale = (footprint: Footprint) => !sameRescaling(rescaling, this.rescalingFor(footprint, texture));
    return { follows: Follows.Window, isStale };
  }

  private emitTexture(sink: QuadSink, texture: Texture | null, area: Box): void {
    const { values } = this;
    if (values.shader) sink = values.shader.wrap(sink, area);
    // A bitmap with no size yet still needs a quad, which is how the canvas hears that it has come.
    if (texture && texture.bitmap.width > 0 && !this.isStretched(texture))
      return emitPicture(sink, texture, area, values);
    sink.quad.setImage(texture && texture.bitmap, area.left, area.top, area.right, area.bottom);
    sink.add();
  }

  /** Whether the whole of its bitmap is simply stretched over its area. */
  private isStretched({ frame }: Texture): boolean {
    return !frame && !this.values.tile && this.values.slice === undefined;
  }

  /** Whether a smaller copy of its picture may be drawn in place of that. */
  private reduces(texture: Texture): boolean {
    const { alpha, tile, slice, shader } = this.values;
    return isReducible(texture, alpha, this.scene.textureLimit) && !tile && slice === undefined && !shader;
  }

  private rescalingFor(footprint: Footprint, texture: Texture): Rescaling | null {
    const { values, scene } = this;
    const area = areaOf(new Box(), texture, values);
    if (!texture.bitmap.vector) return reductionOf(footprint, texture, area, scene.textureLimit);
    const cuttable = this.isStretched(texture) && !values.shader;
    const stretches = !values.tile && !this.composite;
    const isBareTile = values.tile && !this.composite && !texture.frame;
    return (
      (isBareTile && fittingOf(footprint, texture)) ||
      enlargementOf(this, footprint, texture, area, { cuttable, stretches })
    );
  }
}
