import type { FragmentInput } from '../../frame/fragment.js';
import type { Command, PixelRect, RenderPass, Resources, Rgba } from '../../frame/frame.js';
import type { Raster } from './raster.js';
import type { Surface } from './surface.js';
import type { CpuTexture } from './texture.js';

/** What the uploads have left, by id. Arrays are the builder's own. */
export class CpuObjects {
  readonly tables = new Map<number, Float32Array>();
  readonly indexBuffers = new Map<number, Uint32Array>();
  readonly textures = new Map<number, CpuTexture>();
}

/** All that a command is drawn with. */
export interface CpuContext {
  readonly objects: CpuObjects;
  readonly resources: Resources;
  readonly pass: RenderPass;
  readonly surface: Surface;
  /** The pixels that must be right after this command. The surface may have more, for the commands before it. */
  readonly wanted: PixelRect;
  /** A target as it was last resolved, with at least `rect` drawn. That may be endless. */
  pictureOf(target: number, rect: PixelRect): Raster;
}

/** What the materials of captures have beyond those that picking runs. */
export interface CpuFragment extends FragmentInput {
  /** The captured pixel, or white for a quad that shows no capture. */
  captured(): Rgba;
  /** The alpha of the mask's shape, this far from the pixel. */
  shapeAt(x: number, y: number): number;
}

/** The frame that is being executed. */
export interface CpuFrame {
  readonly resources: Resources;
  readonly objects: CpuObjects;
  /** Draws the whole of a target now. */
  pictureOf(target: number): Raster;
}

/** Executes the commands that a feature adds. It lasts as long as its renderer. */
export interface CpuExecutor {
  readonly kinds: readonly string[];
  /** Of the memory that a GPU would hold for it. */
  readonly bytes: number;
  /** Sees each of its uploads and commands in turn, and returns how many draw calls a GPU would make for it. */
  accept(command: Command, frame: CpuFrame): number;
  /** Runs only if pixels are asked for, and then for each part of a target that is needed. */
  draw(command: Command, context: CpuContext): void;
  /** If it reads its own target around what it draws: the pixels that must be right before it, for `wanted` to be right after. */
  needs?(command: Command, wanted: PixelRect, context: Pick<CpuContext, 'objects' | 'resources' | 'pass'>): PixelRect;
  endFrame?(): void;
}

/** The features' parts of the CPU back end. `Feature` does not name them, or every app would ship them. */
export interface CpuFeatures {
  readonly executors: readonly CpuExecutor[];
  /** By their GLSL, the materials that have no `sample` of their own. */
  readonly materials: ReadonlyMap<string, (fragment: CpuFragment) => Rgba>;
}
