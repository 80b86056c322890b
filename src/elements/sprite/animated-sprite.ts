import type { Animation } from '../../assets/atlas.js';
import type { Texture } from '../../assets/texture.js';
import * as Dirty from '../../scene/dirty.js';
import { boolean, handler, optional, type ValuesOf } from '../../scene/prop.js';
import type { Ticker } from '../../scene/tickers.js';
import { aBoolean, aSize } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { someTextures } from '../source.js';
import { PictureNode, pictureProps, type PictureDefaults, type PictureProps } from './picture-node.js';

export interface AnimatedSpriteProps extends PictureProps, TreeProps<AnimatedSpriteNode> {
  /** An animation of an atlas, or a list of textures. Other frames start from their first. */
  frames: Animation | undefined;
  /** By default the durations that the animation has, or else 12. */
  fps?: number | undefined;
  /** True by default. Turned on again after the end, it starts over. */
  playing?: boolean | undefined;
  /** True by default, unless the animation's file says how often it plays. */
  loop?: boolean | undefined;
  /** Runs when the last frame of an animation that does not loop has had its time. */
  onComplete?: (() => void) | undefined;
}

export interface AnimatedSpriteNode extends NodeOf<AnimatedSpriteProps, PictureDefaults | 'playing' | 'loop'> {
  /** The index of the frame that is shown. */
  readonly currentFrame: number;
}

const animatedProps = () => ({
  ...pictureProps(),
  frames: optional(someTextures, Dirty.Geometry),
  fps: optional(aSize, 0),
  playing: boolean(true, 0),
  loop: optional(aBoolean, 0),
  onComplete: handler<[]>(),
});

const DEFAULT_FPS = 12;
/** Steps that add up to a frame's time, but for rounding, have reached it. */
const NEARLY = 1 - 1e-9;

class AnimatedElement extends PictureNode<ValuesOf<ReturnType<typeof animatedProps>>> implements Ticker {
  currentFrame = 0;
  /** How much of the frame's time has passed, from 0 to 1. */
  private share = 0;
  private ended = false;

  override check(): void {
    if (!this.values.frames) throw this.propError('frames', undefined, someTextures.expected);
  }

  override onMount(): void {
    super.onMount();
    if (this.moving) this.scene.animate(this);
  }

  override onChange(name: string, old: unknown): void {
    super.onChange(name, old);
    const { frames, playing } = this.values;
    if (
      name === 'frames' ? frames !== old : this.ended && (name === 'playing' ? playing : name === 'loop' && this.loops)
    ) {
      this.currentFrame = this.share = 0;
      this.ended = false;
      this.markDirty(Dirty.Geometry);
    }
    if (this.moving) this.scene.animate(this);
  }

  get moving(): boolean {
    const { frames, fps, playing } = this.values;
    return playing && !this.ended && fps !== 0 && (frames?.length ?? 0) > (this.loops ? 1 : 0);
  }

  tick(seconds: number): void {
    const { onComplete } = this.values;
    const { length } = this.values.frames!;
    let index = this.currentFrame % length;
    let time = this.share * this.secondsOf(index) + seconds;
    for (let turn = 0, cycle = 0; time >= this.secondsOf(index) * NEARLY;) {
      if (!this.loops && index === length - 1) {
        this.ended = true;
        break;
      }
      time -= this.secondsOf(index);
      cycle += this.secondsOf(index);
      index = (index + 1) % length;
      if (++turn === length) time %= cycle;
    }
    this.share = time / this.secondsOf(index);
    if (index !== this.currentFrame) this.markDirty(Dirty.Geometry);
    this.currentFrame = index;
    if (this.ended) onComplete?.();
  }

  override impliedValue(name: string): unknown {
    return name === 'loop' ? this.loops : super.impliedValue(name);
  }

  protected get texture(): Texture | undefined {
    return this.values.frames?.[this.currentFrame];
  }

  private get loops(): boolean {
    return this.values.loop ?? this.values.frames?.loop ?? true;
  }

  private secondsOf(index: number): number {
    const { frames, fps } = this.values;
    return fps ? 1 / fps : Math.max(frames!.durations?.[index] || 1 / DEFAULT_FPS, 1e-6);
  }
}

/** A sprite that plays a list of frames, by the nearest `<Clock>`. */
export const AnimatedSprite: SceneElement<AnimatedSpriteProps> = /* @__PURE__ */ defineElement(
  'AnimatedSprite',
  AnimatedElement,
  /* @__PURE__ */ animatedProps(),
);
