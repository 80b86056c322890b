// A frame is all that a back end is told: what to upload, and then what to draw. It is plain data, with integer ids
// for GPU objects, and it is read-only. The builder reuses its storage, so a frame holds only until the next is built.
//
// What cannot be plain, such as an image or a callback, sits in a side table of `Resources` that comes with the frame.

/** The id of no GPU object, and of no resource. */
export const NONE = -1;

/** An index into the `Resources` of one frame. */
export type ResourceId<Resource> = number & { readonly resource?: Resource };

export interface Resources {
  get<Resource>(id: ResourceId<Resource>): Resource;
}

/** Red, green, blue and alpha in 0..1. The colour is premultiplied wherever alpha counts. */
export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

/** In device pixels of a target, top row first. */
export interface PixelRect {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The surface that a view is drawn on. */
export interface Viewport {
  /** In logical pixels. */
  readonly width: number;
  readonly height: number;
  /** In device pixels. */
  readonly deviceWidth: number;
  readonly deviceHeight: number;
  readonly pixelArt: boolean;
  readonly antialias: boolean;
}

/** An upload or a drawing command. The core's kinds are in `uploads.ts` and `commands.ts`, and features add their own. */
export interface Command {
  readonly kind: string;
}

/** What a frame needs of one render target. */
export interface TargetInfo {
  readonly id: number;
  /**
   * A `scratch` target holds captures, and may be larger than asked. The `canvas` is shown, and a `view` is only read. A
   * `kept` one has no samples, and holds what one frame drew until it is released.
   */
  readonly role: 'canvas' | 'view' | 'scratch' | 'kept';
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  /** Whether it needs depth and stencil buffers. */
  readonly depth: boolean;
  /** Whether its background is opaque. */
  readonly opaque: boolean;
  /** Set if only this part of it is drawn, and the rest is as the last frame left it. */
  readonly damage: PixelRect | null;
}

/** Commands that follow each other into one target. */
export interface RenderPass {
  readonly target: TargetInfo;
  readonly viewport: Viewport;
  /** The view's index buffer, and its table of placements. */
  readonly indices: number;
  readonly placements: number;
  readonly commands: readonly Command[];
}

export interface Frame {
  readonly uploads: readonly Command[];
  readonly passes: readonly RenderPass[];
}

/** One of the types above, as the builder holds it. */
export type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };
