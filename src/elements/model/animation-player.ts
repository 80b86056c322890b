import type { Clip, ModelData } from '../../assets/model.js';
import { Pose } from '../../assets/pose.js';
import { mixPoses, sampleClip } from './keys.js';

export interface PlayerSettings {
  readonly time: number | undefined;
  readonly loop: boolean;
  readonly speed: number;
  readonly crossFade: number;
}

/** The clip that is being left. If a fade was cut short, it is none, and `values` stay as they were then. */
interface Fade {
  readonly clip: Clip | undefined;
  readonly values: Float32Array;
  time: number;
  age: number;
}

/** The state of one model's animation: a clip, a time in it, and the fade from the clip before. */
export class AnimationPlayer {
  clip: Clip | undefined;
  /** Set it after a setting has changed. */
  stale = true;
  private time = 0;
  private fade: Fade | null = null;
  private own: Pose | undefined;

  constructor(
    private readonly model: ModelData,
    private readonly settings: PlayerSettings,
  ) {}

  get moving(): boolean {
    return this.settings.time === undefined && (this.fade !== null || this.running);
  }

  get atRest(): boolean {
    return !this.clip && !this.fade;
  }

  get pose(): Pose {
    const { clip, fade, model, settings } = this;
    if (this.atRest) return model.rest;
    const pose = (this.own ??= new Pose(model.skeleton));
    if (!this.stale) return pose;
    this.stale = false;
    pose.values.set(model.skeleton.rest);
    if (clip) sampleClip(clip, this.within(clip, settings.time ?? this.time), pose.values);
    if (fade && settings.time === undefined) {
      if (fade.clip) sampleClip(fade.clip, this.within(fade.clip, fade.time), fade.values);
      mixPoses(
        fade.values,
        pose.values,
        model.skeleton.parents.length,
        Math.min(fade.age / settings.crossFade || 0, 1),
      );
    }
    pose.update();
    return pose;
  }

  play(clip: Clip | undefined, fading: boolean): void {
    const { settings } = this;
    this.fade =
      fading && settings.crossFade > 0 && settings.time === undefined
        ? { clip: this.fade ? undefined : this.clip, values: this.pose.values.slice(), time: this.time, age: 0 }
        : null;
    this.clip = clip;
    this.time = clip && settings.speed < 0 ? clip.duration : 0;
    this.stale = true;
  }

  /** Carries on from a time that was pinned. */
  seek(time: number): void {
    this.time = time;
    this.fade = null;
  }

  /** Returns whether a clip that does not loop has just ended. */
  advance(seconds: number): boolean {
    const { clip, fade, running, settings } = this;
    this.stale = true;
    if (fade) {
      fade.time += seconds * settings.speed;
      if ((fade.age += seconds) >= settings.crossFade) this.fade = null;
    }
    if (!clip || !running) return false;
    this.time = this.within(clip, this.time + seconds * settings.speed);
    return !this.running;
  }

  private get running(): boolean {
    const { clip, time } = this;
    const { loop, speed } = this.settings;
    if (!clip || !Number.isFinite(speed) || speed === 0) return false;
    return loop ? clip.duration > 0 : speed > 0 ? time < clip.duration : time > 0;
  }

  private within({ duration }: Clip, time: number): number {
    if (time >= 0 && time <= duration) return time;
    if (!this.settings.loop || duration === 0) return time > 0 ? duration : 0;
    return time - Math.floor(time / duration) * duration;
  }
}
