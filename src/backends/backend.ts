import type { Bitmap } from '../assets/bitmap.js';
import type { ClearCommand, CopyCommand, QuadsCommand, ResolveCommand } from '../frame/commands.js';
import type { Frame, Resources } from '../frame/frame.js';
import type {
  ImageUpload,
  IndicesUpload,
  MipmapsUpload,
  ProgramsHint,
  Release,
  TableUpload,
  TextureUpload,
} from '../frame/uploads.js';

// What every back end executes itself. All other kinds belong to features.
export type CoreUpload =
  TableUpload | IndicesUpload | TextureUpload | ImageUpload<Bitmap> | MipmapsUpload | ProgramsHint | Release;
export type CoreCommand = ClearCommand | QuadsCommand | CopyCommand | ResolveCommand;

/** What came of executing a frame. */
export interface FrameResult {
  readonly drawCalls: number;
  /** The bitmaps whose pixels could not be read, and why. */
  readonly unreadable: ReadonlyMap<Bitmap, Error>;
}

/** Executes frames. It never sees a node, and never writes to a frame or to its builder. */
export interface Backend {
  /** Of textures, buffers and targets. */
  readonly gpuBytes: number;
  /** The longest side of a texture. */
  readonly textureLimit: number;
  /** Whether it has lost what earlier frames uploaded, so that the next must upload everything. */
  readonly needsEverything: boolean;
  /** Whether its canvas keeps its picture, so that a frame need draw only what has changed. */
  readonly keepsCanvas: boolean;
  /** The result holds until the next call. */
  execute(frame: Frame, resources: Resources): FrameResult;
}
