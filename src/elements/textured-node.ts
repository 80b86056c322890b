import { textureLoader } from '../assets/load-texture.js';
import type { Texture } from '../assets/texture.js';
import type { Box } from '../math/box.js';
import { SceneNode } from '../scene/node.js';
import type { ValuesOf } from '../scene/prop.js';
import type { commonProps } from './common.js';
import { Source } from './source.js';

type TexturedValues = ValuesOf<ReturnType<typeof commonProps>> & { src: string | Texture | undefined };

/** A node that follows the picture in its `src` while it is mounted. */
export abstract class TexturedNode<Values extends TexturedValues> extends SceneNode<Values> {
  protected readonly source = new Source(this, textureLoader, true);

  override onMount(): void {
    this.source.follow(this.values.src);
  }

  override onChange(name: string, _old: unknown): void {
    if (name === 'src') this.source.follow(this.values.src);
  }

  /** Its size may follow from that of its picture. */
  override inkBounds(out: Box): Box {
    const bitmap = this.source.asset?.bitmap;
    if (bitmap) this.scene.bitmapSizes.watch(bitmap);
    return bitmap?.width === 0 ? out.setEverywhere() : this.extent(out);
  }

  override onUnmount(): void {
    this.source.drop();
  }
}
