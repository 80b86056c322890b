import { textureLoader } from '../assets/load-texture.js';
import { aNumber } from '../assets/rules.js';
import type { Texture } from '../assets/texture.js';
import { Box } from '../math/box.js';
import { LOOK } from '../scene/node.js';
import type { QuadSink } from '../scene/quad.js';
import { commonProps, type NodeOf, type TreeProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { anAnchor, anchored, FlatNode, type Anchor } from './flat.js';
import { paintProps, type PaintDefaults, type PaintProps } from './paint.js';
import { handler, optional, type ValuesOf } from './prop.js';
import { aPicture, Source, type SourceProps } from './source.js';

export interface SpriteProps extends PaintProps, SourceProps<Texture>, TreeProps<SpriteNode> {
  /** A URL or a texture. With none, the sprite is a white 32 x 32. */
  src?: string | Texture | undefined;
  /** The texture's by default. With only one side given, the other keeps the aspect. Children are not scaled. */
  width?: number | undefined;
  height?: number | undefined;
  /** The centre by default. */
  anchor?: Anchor | undefined;
}

export interface SpriteNode extends NodeOf<SpriteProps, PaintDefaults | 'alpha'> {}

const spriteProps = () => ({
  ...commonProps(),
  ...paintProps(),
  src: optional(aPicture, LOOK),
  width: optional(aNumber, LOOK),
  height: optional(aNumber, LOOK),
  anchor: optional(anAnchor, LOOK),
  onLoad: handler<[Texture]>(),
  onError: handler<[Error]>(),
});

const BLANK_SIZE = 32;
const box = /* @__PURE__ */ new Box();

class SpriteElement extends FlatNode<ValuesOf<ReturnType<typeof spriteProps>>> {
  /** Made only for a URL. */
  private source: Source<Texture> | null = null;

  override onMount(): void {
    this.follow();
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'src') this.follow(old as Texture | undefined);
  }

  /** `before` stays while a first URL loads. */
  private follow(before?: Texture): void {
    const { src } = this.values;
    if (typeof src === 'string' && !this.source) (this.source = new Source(this, textureLoader, true)).asset = before;
    this.source?.follow(src);
  }

  private get asset(): Texture | undefined {
    const { src } = this.values;
    return typeof src === 'string' ? this.source?.asset : src;
  }

  override onUnmount(): void {
    this.source?.drop();
  }

  override extent(out: Box): Box {
    const { rectangle } = this;
    out.clear();
    if (rectangle) {
      out.addPoint(rectangle.left, rectangle.top, 0);
      out.addPoint(rectangle.right, rectangle.bottom, 0);
    }
    return out;
  }

  layOut(sink: QuadSink): void {
    const { rectangle } = this;
    if (!rectangle) return;
    sink.quad.setImage(this.asset ?? null, rectangle.left, rectangle.top, rectangle.right, rectangle.bottom);
    sink.add();
  }

  /** Where the picture goes, once there is one. A negative size mirrors it. */
  private get rectangle(): Box | null {
    const { asset, values } = this;
    if (!asset && values.src !== undefined) return null;
    const naturalWidth = asset ? asset.width : BLANK_SIZE;
    const naturalHeight = asset ? asset.height : BLANK_SIZE;
    const { width, height, anchor = 0.5 } = values;
    const fit = width !== undefined ? width / naturalWidth : height !== undefined ? height / naturalHeight : 1;
    return anchored(box, width ?? naturalWidth * Math.abs(fit), height ?? naturalHeight * Math.abs(fit), anchor);
  }
}

/** A picture, or a plain rectangle of colour. Both of its faces are drawn. */
export const Sprite: SceneElement<SpriteProps> = /* @__PURE__ */ defineElement(
  'Sprite',
  SpriteElement,
  /* @__PURE__ */ spriteProps(),
);
