import type { ReactNode, Ref } from 'react';
import type { Bitmap } from '../assets/bitmap.js';
import { Texture } from '../assets/texture.js';
import type { PixelSink } from '../features/render-texture/command.js';
import { renderTextureFeature } from '../features/render-texture/index.js';
import type { TextureTarget } from '../features/render-texture/texture-target.js';
import type { Rgba, Viewport } from '../frame/frame.js';
import type { Box } from '../math/box.js';
import { type Color, premultiplied, unpremultiply } from '../math/color.js';
import * as Dirty from '../scene/dirty.js';
import { SceneNode } from '../scene/node.js';
import { aColor, boolean, optional, prop, type ValuesOf } from '../scene/prop.js';
import type { QuadSink } from '../scene/quad.js';
import type { View } from '../scene/view.js';
import { rule } from '../validate/rules.js';
import { type CommonProps, commonProps } from './common.js';
import { defineElement, type SceneElement } from './element.js';
import { paintProps, type PaintProps } from './paint.js';
import { QuadNode } from './quad-node.js';

export interface RenderTextureProps extends Pick<CommonProps, 'name'> {
  /** What it draws into, from `useRenderTexture`. */
  texture: Texture;
  /** Any colour. A change starts an accumulating texture afresh. @default 'transparent' */
  background?: Color | undefined;
  /**
   * Draws its children over what the texture holds, each time that they change: for paint and decals.
   * @default false
   */
  accumulate?: boolean | undefined;
  /** While it is false, the texture keeps its picture. @default true */
  visible?: boolean | undefined;
  /** Gets its node, which has `clear()` and `readPixels()`. */
  ref?: Ref<RenderTextureNode> | undefined;
  /** Scene elements, whose canvas is the texture. */
  children?: ReactNode;
}

export interface RenderTextureNode {
  /** What it draws into. */
  readonly texture: Texture;
  /** What it starts each picture from. */
  background: Color;
  /** While it is false, the texture keeps its picture. */
  visible: boolean;
  /** Starts an accumulating texture afresh: its next picture is its background and its children. */
  clear(): void;
  /** What the texture holds now: its texels, top row first, with straight alpha. */
  readPixels(): ImageData;
}

export const aRenderTexture = /* @__PURE__ */ rule<Texture>(
  'a texture from useRenderTexture()',
  (value) => value instanceof Texture && !!value.bitmap.sampling.rendered && !value.frame,
);

const CLEAR: Rgba = [0, 0, 0, 0];

const renderTextureProps = () => ({
  ...commonProps(),
  texture: optional(aRenderTexture, Dirty.Picture),
  background: prop(aColor, 'transparent', Dirty.Picture),
  accumulate: boolean(false, Dirty.Picture),
});

/** The view of a render texture: a canvas of the texture's size, with the options of the real one. */
class TextureCanvas implements View {
  private known: { viewport: Viewport; texture: Texture; canvas: Viewport } | undefined;

  constructor(readonly root: RenderTextureElement) {}

  get viewport(): Viewport {
    const texture = this.root.values.texture!;
    const canvas = this.root.scene.viewport;
    if (this.known?.texture !== texture || this.known.canvas !== canvas) {
      const { width, height, bitmap } = texture;
      const viewport = { ...canvas, width, height, deviceWidth: bitmap.width, deviceHeight: bitmap.height };
      this.known = { viewport, texture, canvas };
    }
    return this.known.viewport;
  }

  get background(): Rgba {
    return this.root.accumulates ? CLEAR : this.root.blank;
  }
}

class RenderTextureElement extends SceneNode<ValuesOf<ReturnType<typeof renderTextureProps>>> implements TextureTarget {
  readonly node = this;
  override readonly view: View = new TextureCanvas(this);
  blank!: Rgba;
  clearedAfter = -1;
  reader: PixelSink | undefined;

  get bitmap(): Bitmap {
    return this.values.texture!.bitmap;
  }

  get accumulates(): boolean {
    return this.values.accumulate;
  }

  override onMount(): void {
    this.restart();
  }

  override onChange(name: string): void {
    if (name === 'texture') this.scene.markAllDirty(this);
    if (name === 'texture' || name === 'background' || name === 'accumulate') this.restart();
  }

  clear(): void {
    this.clearedAfter = this.scene.commits;
    this.restart();
  }

  readPixels(): ImageData {
    const { width, height } = this.bitmap;
    const data = new Uint8ClampedArray(width * height * 4);
    if (!this.mounted) throw new Error(`readPixels() was called on a ${this.label} that is not mounted.`);
    this.scene.host.refresh();
    this.reader = (pixels) => data.set(pixels);
    try {
      this.scene.host.drawTextures();
    } finally {
      this.reader = undefined;
    }
    unpremultiply(data);
    return typeof ImageData === 'undefined' ? ({ data, width, height } as ImageData) : new ImageData(data, width);
  }

  private restart(): void {
    this.blank = premultiplied(this.values.background);
    this.markDirty(Dirty.Picture);
  }
}

const underlayProps = () => ({ ...commonProps(), ...paintProps() });

/** Lays down what its parent's texture holds, before all else. */
class UnderlayElement extends QuadNode<ValuesOf<ReturnType<typeof underlayProps>>> {
  readonly cover = 'under';
  readonly blank = false;

  /** It is in the first priority, whichever that is by now. */
  override onMount(): void {
    Object.defineProperty(this.values, 'priority', { get: () => this.scene.priorities[0]!.name });
  }

  override inkBounds(out: Box): Box {
    return out.setEverywhere();
  }

  emitQuads(sink: QuadSink): undefined {
    const { bitmap, viewport } = this.parentNode as RenderTextureElement;
    sink.quad.setImage(bitmap, 0, 0, viewport.width, viewport.height);
    sink.add();
  }
}

/** The node of a `<RenderTexture>`. If it accumulates, its first child is an `Underlay`. */
export const RenderTextureHost: SceneElement<RenderTextureProps> = /* @__PURE__ */ defineElement(
  'RenderTexture',
  RenderTextureElement,
  /* @__PURE__ */ renderTextureProps(),
  [renderTextureFeature],
);

export const Underlay: SceneElement<PaintProps> = /* @__PURE__ */ defineElement(
  'Underlay',
  UnderlayElement,
  /* @__PURE__ */ underlayProps(),
);
