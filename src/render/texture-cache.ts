import type { Bitmap, Filter, Sampling } from '../assets/bitmap.js';
import { MIPMAP_LEVELS, MIPMAP_REDUCTION, PLAIN_REDUCTION } from '../frame/averaging.js';
import type { ImageUpload, MipmapsUpload, TextureUpload } from '../frame/uploads.js';
import type { FrameWriter } from './frame-writer.js';
import { ShelfPacker } from './shelf-packer.js';
import { type AtlasRegion, TexturePage } from './texture-page.js';

/** The side of a shared page: the least that WebGL2 promises. */
const PAGE_SIZE = 2048;
/** A bitmap with a longer side has a page of its own. */
const LARGEST_SHARED = 1024;
/** The sides of such a page are multiples of this, so that each texel of a mipmap is a square of its own. */
const PAGE_GRAIN = 1 << MIPMAP_LEVELS;
/** A region that nothing uses is kept for at least this many drawn frames, and less than twice as many. */
const GRACE_FRAMES = 120;

interface Resident {
  readonly regions: AtlasRegion[];
  readonly listener: () => void;
}

/** A video that is in use. */
interface Playback {
  readonly stop: () => void;
  /** Whether a region was taken in this frame. A shader's uniform holds one only while it draws. */
  taken: boolean;
}

export interface TextureCacheHost {
  /** A bitmap has new pixels. If its size changed too, all that uses it must be written again. */
  repainted(resized: boolean): void;
  /** A bitmap cannot be drawn. */
  refuse(error: Error): void;
  /** A bitmap that is in use has a source that is still on its way. */
  wait(work: Promise<unknown>, bitmap: Bitmap): void;
}

/** Decides where the pixels of each bitmap live on the GPU. Small ones share a page, so that they share a draw. */
export class TextureCache {
  private readonly pages = new Map<number, TexturePage>();
  /** Whether some page needs an upload. */
  private dirty = false;
  /** The bitmaps that the last frame uploaded. */
  private readonly uploaded: Bitmap[] = [];
  /** The longest side that the back end takes. */
  limit = Infinity;
  /** Rises when the back end cannot be trusted to hold what earlier frames have drawn. */
  epoch = 0;
  private readonly residents = new Map<Bitmap, Resident>();
  private readonly failures = new Map<Bitmap, Error>();
  private readonly playbacks = new Map<Bitmap, Playback>();
  private frames = 0;
  /** The most that any quad has been reduced by. It never falls, so that a zoom changes the shader only once. */
  private reduction = 1;

  constructor(
    private readonly frame: FrameWriter,
    private readonly host: TextureCacheHost,
  ) {}

  /** How many bitmaps have a region. */
  get size(): number {
    return this.residents.size;
  }

  /** Whether some quad may be drawn small enough to be averaged. */
  get averages(): boolean {
    return this.reduction > (1 + PLAIN_REDUCTION) / 2;
  }

  /** Call with the texels that a device pixel of some quad may span. Pages get mipmaps only once they are needed. */
  noteReduction(reduction: number): void {
    if (!(reduction > this.reduction)) return;
    this.dirty ||= this.reduction <= MIPMAP_REDUCTION && reduction > MIPMAP_REDUCTION;
    this.reduction = reduction;
  }

  /**
   * Takes a share in a region; give it back by decrementing `users`. With `sampler`, the region is alone on a page that
   * filters that way. A region with no area stands for a bitmap that cannot be drawn yet, and reports when it can.
   */
  acquire(bitmap: Bitmap, premultiplied: boolean, sampler: Filter | null): AtlasRegion {
    const { regions } = this.residents.get(bitmap) ?? this.admit(bitmap);
    if (bitmap.pending) this.host.wait(bitmap.pending, bitmap);
    if (bitmap.play) this.play(bitmap);
    const drawable = this.admits(bitmap);
    const width = drawable ? bitmap.width : 0;
    const height = drawable ? bitmap.height : 0;
    let region: AtlasRegion | undefined;
    for (let i = 0; i < regions.length && !region; i++) {
      const known = regions[i]!;
      const samples = (known.page.sampler?.filter ?? null) === sampler;
      if (samples && known.premultiplied === premultiplied && known.width === width && known.height === height) {
        region = known;
      }
    }
    if (!region) regions.push((region = this.place(bitmap, width, height, premultiplied, sampler)));
    region.users++;
    region.usedIn = this.frames;
    return region;
  }

  /** Reports that a bitmap cannot be drawn, once until it has recovered. */
  private fail(bitmap: Bitmap, error: Error): void {
    if (this.failures.has(bitmap)) return;
    this.failures.set(bitmap, error);
    this.host.refuse(error);
  }

  /** Adds the pages and pixels that have changed to the frame, or with `everything`, all of them. */
  flush(everything: boolean): void {
    this.uploaded.length = 0;
    if (!this.dirty && !everything) return;
    this.dirty = false;
    for (const page of this.pages.values()) this.flushPage(page, everything);
  }

  private flushPage(page: TexturePage, everything: boolean): void {
    const { id: texture, width, height, sampler } = page;
    const { filter = 'linear', wrap: wrapX = 'clamp', wrapY = wrapX }: Sampling = sampler ?? {};
    const keepsPixels = !everything && page.uploadedHeight > 0;
    const remade = everything || page.uploadedHeight !== height;
    if (remade) {
      const upload: TextureUpload = { kind: 'texture', texture, width, height, filter, wrapX, wrapY, keepsPixels };
      this.frame.upload(upload, 0);
    }
    for (const region of keepsPixels ? page.stale : page.regions) this.uploadRegion(region);
    page.mipmapped &&= !remade && page.stale.size === 0;
    if (!page.mipmapped && (sampler ? sampler.mipmaps : this.reduction > MIPMAP_REDUCTION)) {
      const upload: MipmapsUpload = { kind: 'mipmaps', texture, trilinear: !!sampler };
      this.frame.upload(upload, 0);
      page.mipmapped = true;
    }
    page.uploadedHeight = height;
    page.stale.clear();
  }

  /** Call once the last frame has been executed, with the bitmaps that the back end could not read. */
  settleUploads(unreadable: ReadonlyMap<Bitmap, Error>): void {
    for (const bitmap of this.uploaded) {
      const error = unreadable.get(bitmap);
      if (error) this.fail(bitmap, error);
      else this.failures.delete(bitmap);
    }
  }

  private uploadRegion({ bitmap, page, x, y, width, height, premultiplied }: AtlasRegion): void {
    // A region of a size that its bitmap no longer has is unused, and is waiting to be freed.
    if (bitmap.width !== width || bitmap.height !== height || bitmap.error || bitmap.sampling.rendered) return;
    const upload: ImageUpload<Bitmap> = {
      kind: 'image',
      texture: page.id,
      image: this.frame.addResource(bitmap),
      x,
      y,
      width,
      height,
      premultiplied: premultiplied && !bitmap.sampling.premultiplied,
    };
    this.frame.upload(upload, width * height * 4);
    this.uploaded.push(bitmap);
  }

  /** Throws the error of a bitmap that is in use and cannot be drawn, if there is one. */
  throwIfFailed(): void {
    for (const [bitmap, error] of this.failures) if (this.isHeld(bitmap)) throw error;
  }

  /** Call once for each frame. It frees what has long been unused. */
  age(): void {
    if (this.playbacks.size > 0) this.playbacks.forEach(this.stopIfUnused);
    if (++this.frames % GRACE_FRAMES === 0) this.sweepAll(GRACE_FRAMES + 1);
  }

  /** Frees what has not been in use for this many frames. */
  sweepAll(frames: number): void {
    for (const bitmap of this.residents.keys()) this.sweep(bitmap, frames);
  }

  dispose(): void {
    for (const [bitmap, { listener }] of this.residents) bitmap.listeners.delete(listener);
    for (const { stop } of this.playbacks.values()) stop();
    this.playbacks.clear();
    this.failures.clear();
    this.residents.clear();
    this.pages.clear();
  }

  /** Frees at once a bitmap that nothing uses. */
  evict(bitmap: Bitmap): void {
    if (this.residents.has(bitmap)) this.sweep(bitmap, 0);
  }

  hasPage(id: number): boolean {
    return this.pages.has(id);
  }

  /** Whether something uses it. */
  isHeld(bitmap: Bitmap): boolean {
    return this.regionsOf(bitmap).some(hasUsers);
  }

  regionsOf(bitmap: Bitmap): readonly AtlasRegion[] {
    return this.residents.get(bitmap)?.regions ?? [];
  }

  private play(bitmap: Bitmap): void {
    const playback = this.playbacks.get(bitmap);
    if (playback) {
      playback.taken = true;
      return;
    }
    this.playbacks.set(bitmap, { stop: bitmap.play!(), taken: true });
    // It may have played on while nothing showed it.
    this.markStale(bitmap);
  }

  private readonly stopIfUnused = (playback: Playback, bitmap: Bitmap): void => {
    if (!playback.taken && !this.isHeld(bitmap)) {
      playback.stop();
      this.playbacks.delete(bitmap);
    }
    playback.taken = false;
  };

  private sweep(bitmap: Bitmap, frames: number): void {
    const { regions, listener } = this.residents.get(bitmap)!;
    let kept = 0;
    for (const region of regions) {
      if (region.users > 0) region.usedIn = this.frames;
      if (region.users === 0 && this.frames - region.usedIn >= frames) this.free(region);
      else regions[kept++] = region;
    }
    regions.length = kept;
    if (kept > 0) return;
    bitmap.listeners.delete(listener);
    this.residents.delete(bitmap);
    this.failures.delete(bitmap);
  }

  private admit(bitmap: Bitmap): Resident {
    const resident = { regions: [], listener: () => this.repaint(bitmap) };
    this.residents.set(bitmap, resident);
    bitmap.listeners.add(resident.listener);
    return resident;
  }

  private admits(bitmap: Bitmap): boolean {
    const { width, height, label, error } = bitmap;
    if (error) this.fail(bitmap, error);
    else if (width <= this.limit && height <= this.limit) return width > 0 && height > 0;
    else {
      const limit = `this GPU's textures are at most ${this.limit} pixels on a side`;
      this.fail(bitmap, new Error(`${label} is ${width} x ${height}, but ${limit}. Scale it down or split it.`));
    }
    return false;
  }

  private place(
    bitmap: Bitmap,
    width: number,
    height: number,
    premultiplied: boolean,
    sampler: Filter | null,
  ): AtlasRegion {
    const fills = !!sampler || width === 0 || !!bitmap.play;
    // A small page has fewer mipmaps.
    const grain = Math.min(PAGE_GRAIN, 2 ** Math.ceil(Math.log2(Math.max(width, height))));
    const side = (length: number) => (fills ? length : Math.min(Math.ceil(length / grain) * grain, this.limit));
    const own = sampler && { ...bitmap.sampling, filter: sampler };
    const { page, x, y } =
      fills || bitmap.sampling.rendered || Math.max(width, height) > LARGEST_SHARED
        ? { page: new TexturePage(this.frame.createId(), side(width), side(height), null, own), x: 0, y: 0 }
        : this.share(width, height);
    const region: AtlasRegion = { bitmap, premultiplied, page, x, y, width, height, users: 0, usedIn: 0 };
    this.dirty = true;
    page.regions.add(region);
    page.stale.add(region);
    if (width > 0) this.pages.set(page.id, page);
    return region;
  }

  private share(width: number, height: number): { page: TexturePage; x: number; y: number } {
    for (const page of this.pages.values()) {
      const place = page.shelves?.take(width, height);
      if (!place) continue;
      page.height = Math.max(page.height, heightFor(page.shelves!));
      return { page, ...place };
    }
    const id = this.frame.createId();
    this.pages.set(id, new TexturePage(id, PAGE_SIZE, 0, new ShelfPacker(PAGE_SIZE), null));
    return this.share(width, height);
  }

  private free(region: AtlasRegion): void {
    const { page } = region;
    this.dirty = true;
    page.regions.delete(region);
    page.stale.delete(region);
    if (page.regions.size === 0) {
      if (this.pages.delete(page.id)) this.frame.release(page.id);
    } else if (page.shelves) {
      page.shelves.release(region.x, region.y);
      // A page that shrank at once could swing between two sizes, and each swing copies all of it.
      if (heightFor(page.shelves) * 4 <= page.height) page.height = heightFor(page.shelves);
    }
  }

  private repaint(bitmap: Bitmap): void {
    // Another canvas may be playing a video that this one no longer shows.
    if (bitmap.play && !this.playbacks.has(bitmap)) return;
    if (bitmap.error && this.isHeld(bitmap)) this.fail(bitmap, bitmap.error);
    this.host.repainted(this.markStale(bitmap));
  }

  /** Returns whether a region that is in use has a size that the bitmap no longer has. */
  private markStale(bitmap: Bitmap): boolean {
    this.dirty = true;
    let resized = false;
    for (const region of this.regionsOf(bitmap)) {
      if (region.width === bitmap.width && region.height === bitmap.height) region.page.stale.add(region);
      else resized ||= region.users > 0;
    }
    return resized;
  }
}

const hasUsers = ({ users }: AtlasRegion) => users > 0;

function heightFor(shelves: ShelfPacker): number {
  return 2 ** Math.ceil(Math.log2(Math.max(shelves.bottom, 32)));
}
