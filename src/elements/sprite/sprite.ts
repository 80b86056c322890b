import { textureLoader } from '../../assets/load-texture.js';
import type { Texture } from '../../assets/texture.js';
import * as Dirty from '../../scene/dirty.js';
import { handler, optional, type ValuesOf } from '../../scene/prop.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { aPicture, Source, type SourceProps } from '../source.js';
import { spriteFeature } from './materials.js';
import { PictureNode, pictureProps, type PictureDefaults, type PictureProps } from './picture-node.js';

export interface SpriteProps extends PictureProps, SourceProps<Texture>, TreeProps<SpriteNode> {
  /** A URL or a texture. With none, the sprite is a white 32 x 32. */
  src?: string | Texture | undefined;
}

export interface SpriteNode extends NodeOf<SpriteProps, PictureDefaults> {}

const spriteProps = () => ({
  ...pictureProps(),
  src: optional(aPicture, Dirty.Geometry),
  onLoad: handler<[Texture]>(),
  onError: handler<[Error]>(),
});

class SpriteElement extends PictureNode<ValuesOf<ReturnType<typeof spriteProps>>> {
  /** Made only for a URL. */
  private source: Source<Texture> | null = null;

  override onMount(): void {
    super.onMount();
    this.follow();
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    if (name === 'src') this.follow(old as Texture | undefined);
  }

  override onUnmount(): void {
    super.onUnmount();
    this.source?.drop();
  }

  protected get texture(): Texture | null | undefined {
    const { src } = this.values;
    return typeof src === 'string' ? this.source?.asset : (src ?? null);
  }

  /** `before` stays while a first URL loads. After that, the source knows it. */
  private follow(before?: Texture): void {
    const { src } = this.values;
    if (typeof src === 'string' && !this.source) (this.source = new Source(this, textureLoader, true)).asset = before;
    this.source?.follow(src);
  }
}

/** A picture, or a plain rectangle of colour. Both of its faces are drawn. */
export const Sprite: SceneElement<SpriteProps> = /* @__PURE__ */ defineElement(
  'Sprite',
  SpriteElement,
  /* @__PURE__ */ spriteProps(),
  [spriteFeature],
);
