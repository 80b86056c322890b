import type { Bitmap, Filter, Sampling } from '../assets/bitmap.js';
import type { ShelfPacker } from './shelf-packer.js';

/** One GPU texture. */
export class TexturePage {
  readonly regions = new Set<AtlasRegion>();
  /** Those whose pixels have yet to be uploaded. */
  readonly stale = new Set<AtlasRegion>();
  /** The height that its texture was last made with. */
  uploadedHeight = 0;
  /** Whether its mipmaps are those of its present pixels. */
  mipmapped = false;

  constructor(
    readonly id: number,
    readonly width: number,
    public height: number,
    /** Only a shared page has them. */
    readonly shelves: ShelfPacker | null,
    /** Set if one bitmap fills it, and its sampler filters and wraps. Otherwise shaders do that. */
    readonly sampler: (Sampling & { readonly filter: Filter }) | null,
  ) {}
}

/** The place of a bitmap's pixels on a page. */
export interface AtlasRegion {
  readonly bitmap: Bitmap;
  /**
   * Where alpha counts, texels are premultiplied, so that filtering never shows the colours under clear ones.
   * Where it does not, those colours are wanted.
   */
  readonly premultiplied: boolean;
  readonly page: TexturePage;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  users: number;
  /** The last frame in which it was known to be in use. */
  usedIn: number;
}
