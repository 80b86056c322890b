import type { Animation } from '../../assets/atlas.js';
import type { Texture } from '../../assets/texture.js';
import * as Dirty from '../../scene/dirty.js';
import { boolean, handler, optional, prop, type ValuesOf } from '../../scene/prop.js';
import type { Ticker } from '../../scene/tickers.js';
import { aBoolean, aSize, rule } from '../../validate/rules.js';
import type { NodeOf, TreeProps } from '../common.js';
import { defineElement, type SceneElement } from '../element.js';
import { someTextures } from '../source.js';
import { spriteFeature } from './materials.js';
import { PictureNode, pictureProps, type PictureDefaults, type PictureProps } from './picture-node.js';

export interface AnimatedSpriteProps extends PictureProps, TreeProps<AnimatedSpriteNode> {
  /** An animation of an atlas, or a list of textures. Other frames start from their first. */
  frames: Animation | undefined;
  /** Frames a second. @default the animation's own, or 12 */
  fps?: number | undefined;
  /** Multiplies its rate. Below 0 it plays backwards. @default 1 */
  speed?: number | undefined;
  /** Goes to this frame, from which it plays on. A ref reads the frame that is shown. @default 0 */
  currentFrame?: number | undefined;
  /** Whether it moves on. Turned on again after the end, it starts over. @default true */
  playing?: boolean | undefined;
  /** Whether it starts again at the end. @default true, unless its file says how often it plays */
  loop?: boolean | undefined;
  /** Runs with each frame that playing comes to, also those that a long step skips. */
  onFrame?: ((index: number) => void) | undefined;
  /** Runs when the last frame of an animation that does not loop has had its time. */
  onComplete?: (() => void) | undefined;
}

export interface AnimatedSpriteNode extends NodeOf<
  AnimatedSpriteProps,
  PictureDefaults | 'playing' | 'loop' | 'speed' | 'currentFrame'
> {}

const aFiniteNumber = /* @__PURE__ */ rule<number>('a finite number', Number.isFinite);
const anIndex = /* @__PURE__ */ rule<number>(
  'a whole number, 0 or more',
  (value) => Number.isInteger(value) && (value as number) >= 0,
);

const animatedProps = () => ({
  ...pictureProps(),
  frames: optional(someTextures, Dirty.Geometry),
  fps: optional(aSize, 0),
  speed: prop(aFiniteNumber, 1, 0),
  currentFrame: prop(anIndex, 0, Dirty.Geometry),
  playing: boolean(true, 0),
  loop: optional(aBoolean, 0),
  onFrame: handler<[number]>(),
  onComplete: handler<[]>(),
});

const DEFAULT_FPS = 12;
/** Steps that add up to a frame's time, but for rounding, have reached it. */
const NEARLY = 1 - 1e-9;
/** Past this many frames in one step, `onFrame` hears of no more whole cycles. */
const MOST_TOLD = 10_000;

class AnimatedElement extends PictureNode<ValuesOf<ReturnType<typeof animatedProps>>> implements Ticker {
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
    const { frames, playing, speed } = this.values;
    const resumes = this.ended && (name === 'playing' ? playing : name === 'loop' && this.loops);
    if (name === 'frames' ? frames !== old : resumes) {
      this.values.currentFrame = speed < 0 ? this.lastFrame : 0;
      this.markDirty(Dirty.Geometry);
      this.restartFrame();
    } else if (name === 'currentFrame' || (name === 'speed' && speed * (old as number) < 0)) this.restartFrame();
    if (this.moving) this.scene.animate(this);
  }

  get moving(): boolean {
    const { frames, fps, playing, speed } = this.values;
    return playing && !this.ended && fps !== 0 && speed !== 0 && (frames?.length ?? 0) > (this.loops ? 1 : 0);
  }

  tick(seconds: number): void {
    const { values, lastFrame } = this;
    const { onFrame, onComplete, speed } = values;
    const length = lastFrame + 1;
    const reached: number[] = [];
    let index = Math.min(values.currentFrame, lastFrame);
    let time = this.share * this.secondsOf(index) + seconds * Math.abs(speed);
    for (let turn = 0, cycle = 0; time >= this.secondsOf(index) * NEARLY;) {
      if (!this.loops && index === (speed < 0 ? 0 : lastFrame)) {
        this.ended = true;
        break;
      }
      time -= this.secondsOf(index);
      cycle += this.secondsOf(index);
      index = (index + length + Math.sign(speed)) % length;
      if (onFrame) reached.push(index);
      if (++turn % length === 0 && (!onFrame || turn >= MOST_TOLD)) time %= cycle / (turn / length);
    }
    this.share = time / this.secondsOf(index);
    if (index !== values.currentFrame) this.markDirty(Dirty.Geometry);
    values.currentFrame = index;
    const { ended } = this;
    for (const frame of reached) onFrame!(frame);
    if (ended) onComplete?.();
  }

  override impliedValue(name: string): unknown {
    return name === 'loop' ? this.loops : super.impliedValue(name);
  }

  protected get texture(): Texture | undefined {
    return this.values.frames?.[Math.min(this.values.currentFrame, this.lastFrame)];
  }

  private get lastFrame(): number {
    return Math.max((this.values.frames?.length ?? 0) - 1, 0);
  }

  private restartFrame(): void {
    this.share = 0;
    this.ended = false;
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
  [spriteFeature],
);
