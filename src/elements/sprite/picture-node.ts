import type { Texture } from '../../assets/texture.js';
import { Box } from '../../math/box.js';
import { grow } from '../../math/clip.js';
import type { Matrix } from '../../math/matrix.js';
import * as Dirty from '../../scene/dirty.js';
import * as Follows from '../../scene/follows.js';
import type { Footprint } from '../../scene/footprint.js';
import type { Rasterization } from '../../scene/primitives.js';
import { boolean, number, optional, prop, type ValuesOf } from '../../scene/prop.js';
import type { BareSink, QuadSink } from '../../scene/quad.js';
import { aNumber, oneOf, rule } from '../../validate/rules.js';
import { commonProps } from '../common.js';
import { cornerRadiusProp } from '../corners.js';
import { followNormalMap, type NormalMapProps } from '../normal-map.js';
import { type PaintDefaults, type PaintProps, paintProps } from '../paint.js';
import { reachOfShadow, type Shadow, shadowProp } from '../paints/shadow.js';
import { anAnchor, type Anchor, anchored, QuadNode } from '../quad-node.js';
import { shaderProp } from '../shader/rule.js';
import type { Shader, SpriteShader } from '../shader/shader.js';
import { aPicture, type Source } from '../source.js';
import { boxOf, type Corners, cornersOf, cutTo, fitInto, FITS, pastCorners, type SpriteFit } from './framing.js';
import { map } from './mapped.js';
import { emitPicture, type Insets } from './picture.js';
import { isReducible, reduce, reductionOf } from './reduction.js';
import { emitShadow } from './shadow.js';
import { withQuickTints } from './tint.js';
import { cutToWindow, enlarge, enlargementOf, fittingOf, isScalable, type Rescaling, sameRescaling } from './vector.js';

/** The props that `Sprite` and `AnimatedSprite` share. */
export interface PictureProps extends PaintProps, NormalMapProps {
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
  /** How a picture of another aspect fills `width` and `height`, as by CSS's `object-fit`. @default 'fill' */
  fit?: SpriteFit | undefined;
  /** One radius for all corners, or four in CSS order. @default 0 */
  cornerRadius?: number | readonly [number, number, number, number] | undefined;
  /** A shadow that follows the picture's alpha, as CSS's `drop-shadow` does. */
  shadow?: Shadow | undefined;
  /** Works out its pixels in place of the picture: the result of calling a function from `createShader`. */
  shader?: Shader | undefined;
}

export type PictureDefaults =
  PaintDefaults | 'alpha' | 'width' | 'height' | 'tile' | 'tileOffsetX' | 'tileOffsetY' | 'fit' | 'cornerRadius';

const isInset = (value: unknown) => typeof value === 'number' && !(value < 0);
export const someInsets = /* @__PURE__ */ rule<Insets>(
  'a number, or up to four as [top, right, bottom, left], none below 0',
  (value) => isInset(value) || (Array.isArray(value) && value.length > 0 && value.length <= 4 && value.every(isInset)),
);

export const pictureProps = () => ({
  ...withQuickTints({ ...commonProps(), ...paintProps() }),
  width: optional(aNumber, Dirty.Geometry),
  height: optional(aNumber, Dirty.Geometry),
  anchor: optional(anAnchor, Dirty.Geometry),
  slice: optional(someInsets, Dirty.Geometry),
  tile: boolean(false, Dirty.Geometry),
  tileOffsetX: number(0, Dirty.Geometry),
  tileOffsetY: number(0, Dirty.Geometry),
  fit: prop(oneOf(FITS), 'fill', Dirty.Geometry),
  cornerRadius: cornerRadiusProp(),
  shadow: shadowProp(),
  normalMap: optional(aPicture, Dirty.Geometry),
  shader: shaderProp(Dirty.Geometry),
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
  declare normals?: Source<Texture>;

  /** `null` is plain white, and with `undefined` there is nothing to draw. */
  protected abstract get texture(): Texture | null | undefined;

  override onMount(): void {
    this.installFeatures();
    followNormalMap(this);
  }

  override onChange(name: string, _old: unknown): void {
    if (name === 'shader') this.installFeatures();
    if (name === 'normalMap') followNormalMap(this);
  }

  override onUnmount(): void {
    this.normals?.drop();
  }

  /** A shader brings its feature, so that an app with none ships none. */
  private installFeatures(): void {
    if (this.values.shader) this.scene.host.install(this.values.shader.feature);
  }

  protected override get composite(): boolean {
    return this.isSliced || this.fades;
  }

  override get overlap(): number {
    return this.fades ? 2 : 1;
  }

  get fades(): boolean {
    return this.values.shadow !== undefined;
  }

  get filled(): boolean {
    const { alpha, alphaTest, shader, shadow, cornerRadius, fit } = this.values;
    const { texture } = this;
    if (shader || shadow || cornerRadius !== 0 || fit === 'contain') return false;
    return texture === null || (!alpha && alphaTest === undefined && !texture?.frame);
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
    return texture && this.blank ? out.setEverywhere() : grow(this.extent(out), reachOfShadow(this.values.shadow));
  }

  override covers(x: number, y: number, m: Readonly<Matrix>): boolean {
    const { fit, cornerRadius } = this.values;
    if (!super.covers(x, y, m)) return false;
    if (fit !== 'contain' && cornerRadius === 0) return true;
    const { corners } = this;
    return boxOf(corners).contains(x, y) && pastCorners(corners, x, y) <= 0;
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
    const { texture, values } = this;
    if (texture === undefined) return undefined;
    if (values.shadow && !this.blank) this.emitShadow(sink, values.shadow, texture);
    return this.emitInView(sink, texture);
  }

  private get isSliced(): boolean {
    return (this.values.slice ?? this.texture?.frame?.slice) !== undefined;
  }

  /** Of the part of its box that its picture shows in. */
  private get corners(): Corners {
    return cornersOf(this.shownArea(), this.values.cornerRadius);
  }

  /** Sets `out` to where its whole picture goes. Tiles and nine-slices fill any box by themselves. */
  private pictureArea(out: Box): Box {
    const { values } = this;
    const texture = this.texture!;
    areaOf(out, texture, values);
    const isFitted = values.fit !== 'fill' && texture && !values.tile && !this.isSliced;
    return isFitted ? fitInto(out, texture.width / texture.height, values.fit === 'cover') : out;
  }

  private shownArea(): Box {
    return this.values.fit === 'cover' ? areaOf(new Box(), this.texture!, this.values) : this.pictureArea(new Box());
  }

  private emitShadow(sink: QuadSink, shadow: Shadow, texture: Texture | null): void {
    const { alpha, alphaTest, slice, tile, tileOffsetX, tileOffsetY, cornerRadius, shader, fit } = this.values;
    const { corners } = this;
    const area = this.pictureArea(new Box());
    const stretches = !tile && !this.isSliced && cornerRadius === 0 && fit !== 'cover';
    emitShadow(sink, shadow, {
      texture: alpha || alphaTest !== undefined ? texture : null,
      corners,
      stretches,
      layout: stretches
        ? [area.left < area.right, area.top < area.bottom]
        : [area, corners, slice, tile, tileOffsetX, tileOffsetY],
      rounded: cornerRadius !== 0 && !shader,
      limit: this.scene.textureLimit,
      emit: (into, standIn) => this.emitTexture(into, standIn, area),
      draw: (into, standIn) => this.emitInView(into, standIn),
    });
  }

  private emitInView(sink: QuadSink, texture: Texture | null): Rasterization | undefined {
    if (texture && (isScalable(texture.bitmap, sink.footprint.viewport.pixelArt) || this.reduces(texture)))
      return this.emitRescaled(sink, texture);
    this.emitTexture(sink, texture, this.pictureArea(box), this.values.shader);
    return undefined;
  }

  private emitRescaled(sink: QuadSink, texture: Texture): Rasterization {
    const rescaling = this.rescalingFor(sink.footprint, texture);
    const { vector } = texture.bitmap;
    this.pictureArea(box);
    if (rescaling) cutToWindow(box, texture, rescaling);
    if (rescaling && vector) sink.quad.maxReduction = rescaling.fits ? 1 : 2;
    this.emitTexture(
      sink,
      rescaling ? (vector ? enlarge : reduce)(texture, rescaling, sink.painted) : texture,
      box,
      this.values.shader,
    );
    const isStale = (footprint: Footprint) => !sameRescaling(rescaling, this.rescalingFor(footprint, texture));
    return { follows: Follows.Window, isStale };
  }

  private emitTexture(sink: BareSink, texture: Texture | null, area: Box, shader?: SpriteShader): void {
    const { values } = this;
    if (shader || values.cornerRadius !== 0 || values.fit === 'cover') sink = this.framing(sink, shader);
    // A bitmap with no size yet still needs a quad, which is how the canvas hears that it has come.
    if (texture && texture.bitmap.width > 0 && !this.isStretched(texture))
      return emitPicture(sink, texture, area, values);
    sink.quad.setImage(texture && texture.bitmap, area.left, area.top, area.right, area.bottom);
    sink.add();
  }

  /** A sink that cuts, rounds and shades each quad, on its way into `sink`. */
  private framing(sink: BareSink, shader: SpriteShader | undefined): BareSink {
    const { fit, cornerRadius } = this.values;
    const { quad } = sink;
    const shown = this.shownArea();
    const corners = cornersOf(shown, cornerRadius);
    function add(): void {
      if (fit === 'cover') cutTo(quad, shown);
      if (shader || cornerRadius !== 0) map(quad, corners);
      shader?.shadeQuad(quad, shown);
      sink.add();
    }
    return { quad, add };
  }

  /** Whether the whole of its bitmap is simply stretched over its area. */
  private isStretched({ frame }: Texture): boolean {
    return !frame && !this.values.tile && this.values.slice === undefined;
  }

  /** Whether a smaller copy of its picture may be drawn in place of that. */
  private reduces(texture: Texture): boolean {
    const { alpha, tile, slice, shader } = this.values;
    return (
      isReducible(texture, alpha, this.scene.textureLimit) &&
      !tile &&
      slice === undefined &&
      !shader &&
      !this.normals &&
      !texture.bitmap.normals
    );
  }

  private rescalingFor(footprint: Footprint, texture: Texture): Rescaling | null {
    const { values, scene } = this;
    const area = this.pictureArea(new Box());
    if (!texture.bitmap.vector) return reductionOf(footprint, texture, area, scene.textureLimit);
    const cuttable = this.isStretched(texture) && !values.shader && !this.normals;
    const stretches = !values.tile && !this.isSliced;
    const isBareTile = values.tile && !this.isSliced && !texture.frame;
    return (
      (isBareTile && fittingOf(footprint, texture)) ||
      enlargementOf(this, footprint, texture, area, { cuttable, stretches })
    );
  }
}
