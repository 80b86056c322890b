import type { Bitmap, Filter, Wrap } from '../assets/bitmap.js';
import { followPlayback } from '../assets/video.js';
import { Shelves } from './shelves.js';

/** The side of a shared page: the least that WebGL2 promises. */
const PAGE_SIZE = 2048;
/** A bitmap with a longer side has a page of its own. */
const LARGEST_SHARED = 1024;
/** A copy that nothing uses is kept for at least this many drawn frames, and less than twice as many. */
const GRACE_FRAMES = 120;

/** One GPU texture. */
export class Page {
  readonly copies = new Set<Copy>();
  /** Copies whose pixels a back end has yet to upload. */
  readonly stale = new Set<Copy>();

  constructor(
    readonly width: number,
    public height: number,
    /** Only a shared page has them. */
    readonly shelves: Shelves | null,
    readonly filter: Filter = 'linear',
    readonly wrap: Wrap = 'clamp',
    readonly wrapY: Wrap = wrap,
    readonly mipmaps = false,
  ) {}
}

/** The place of a bitmap's pixels on a page. */
export interface Copy {
  readonly bitmap: Bitmap;
  /**
   * Where alpha counts, texels are premultiplied, so that filtering never shows the colours under clear ones.
   * Where it does not, those colours are wanted.
   */
  readonly premultiplied: boolean;
  /** Whether it has a page of its own, whose sampler does the filtering and wrapping. */
  readonly alone: boolean;
  readonly page: Page;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  users: number;
  /** Whether it has been unused since the last sweep. */
  idle: boolean;
}

interface Resident {
  readonly copies: Copy[];
  readonly listener: () => void;
}

/** A video that is in use. */
interface Playback {
  readonly stop: () => void;
  /** Whether a copy was taken in this frame. A shader's uniform holds one only while it draws. */
  taken: boolean;
}

export interface AtlasHost {
  /** A bitmap has new pixels. If its size changed too, all that uses it must be laid out again. */
  repainted(resized: boolean): void;
  /** A bitmap cannot be drawn. */
  refuse(error: Error): void;
  /** A bitmap that is in use has a source that is still on its way. */
  wait(work: Promise<unknown>, bitmap: Bitmap): void;
}

/** Decides where the pixels of each bitmap live on the GPU. Small ones share a page, so that they share a draw. */
export class Atlas {
  readonly pages = new Set<Page>();
  /** Goes up whenever a page comes, goes, or changes its size or pixels. */
  revision = 0;
  /** The longest side that the back end takes. */
  limit = Infinity;
  private readonly residents = new Map<Bitmap, Resident>();
  private readonly failures = new Map<Bitmap, Error>();
  private readonly playbacks = new Map<Bitmap, Playback>();
  private frames = 0;

  constructor(private readonly host: AtlasHost) {}

  /** How many bitmaps have a copy. */
  get size(): number {
    return this.residents.size;
  }

  /**
   * Takes a share in a copy; give it back by decrementing `users`. With `sampler`, the copy is alone on a page that
   * filters that way. A copy with no area stands for a bitmap that cannot be drawn yet, and reports when it can.
   */
  acquire(bitmap: Bitmap, premultiplied: boolean, sampler: Filter | null): Copy {
    const { copies } = this.residents.get(bitmap) ?? this.settle(bitmap);
    if (bitmap.pending) this.host.wait(bitmap.pending, bitmap);
    if ('videoWidth' in bitmap.source) this.play(bitmap, bitmap.source);
    const drawable = this.admits(bitmap);
    const width = drawable ? bitmap.width : 0;
    const height = drawable ? bitmap.height : 0;
    let copy: Copy | undefined;
    for (let i = 0; i < copies.length && !copy; i++) {
      const known = copies[i]!;
      const samples = sampler ? known.alone && known.page.filter === sampler : known.page.filter === 'linear';
      if (samples && known.premultiplied === premultiplied && known.width === width && known.height === height) {
        copy = known;
      }
    }
    if (!copy) copies.push((copy = this.place(bitmap, width, height, premultiplied, sampler)));
    copy.users++;
    copy.idle = false;
    return copy;
  }

  /** Reports that a bitmap cannot be drawn, once until it has recovered. */
  fail(bitmap: Bitmap, error: Error): void {
    if (this.failures.has(bitmap)) return;
    this.failures.set(bitmap, error);
    this.host.refuse(error);
  }

  recover(bitmap: Bitmap): void {
    this.failures.delete(bitmap);
  }

  /** Throws the error of a bitmap that is in use and cannot be drawn, if there is one. */
  throwIfFailed(): void {
    for (const [bitmap, error] of this.failures) if (this.isHeld(bitmap)) throw error;
  }

  /** Call once for each drawn frame. */
  endFrame(): void {
    if (this.playbacks.size > 0) this.playbacks.forEach(this.stopIfUnused);
    if (++this.frames % GRACE_FRAMES === 0) this.residents.forEach(this.sweep);
  }

  dispose(): void {
    for (const [bitmap, { listener }] of this.residents) bitmap.listeners.delete(listener);
    for (const { stop } of this.playbacks.values()) stop();
    this.playbacks.clear();
    this.failures.clear();
    this.residents.clear();
    this.pages.clear();
  }

  private isHeld(bitmap: Bitmap): boolean {
    return this.residents.get(bitmap)?.copies.some(hasUsers) ?? false;
  }

  private play(bitmap: Bitmap, video: HTMLVideoElement): void {
    const playback = this.playbacks.get(bitmap);
    if (playback) {
      playback.taken = true;
      return;
    }
    this.playbacks.set(bitmap, { stop: followPlayback(bitmap, video), taken: true });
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

  private readonly sweep = ({ copies, listener }: Resident, bitmap: Bitmap): void => {
    let kept = 0;
    for (let i = 0; i < copies.length; i++) {
      const copy = copies[i]!;
      if (copy.idle) this.free(copy);
      else (copies[kept++] = copy).idle = copy.users === 0;
    }
    copies.length = kept;
    if (kept > 0) return;
    bitmap.listeners.delete(listener);
    this.residents.delete(bitmap);
    this.failures.delete(bitmap);
  };

  /** Apart from `acquire`, which would allocate the listener's scope in every call. */
  private settle(bitmap: Bitmap): Resident {
    const resident = { copies: [], listener: () => this.repaint(bitmap) };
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

  private place(bitmap: Bitmap, width: number, height: number, premultiplied: boolean, sampler: Filter | null): Copy {
    const { wrap, wrapY, mipmaps } = bitmap.sampling;
    const alone = !!sampler || width === 0 || Math.max(width, height) > LARGEST_SHARED || 'videoWidth' in bitmap.source;
    const { page, x, y } = alone
      ? { page: new Page(width, height, null, sampler ?? 'linear', wrap, wrapY, mipmaps), x: 0, y: 0 }
      : this.share(width, height);
    const copy: Copy = { bitmap, premultiplied, alone, page, x, y, width, height, users: 0, idle: false };
    this.revision++;
    page.copies.add(copy);
    page.stale.add(copy);
    if (width > 0) this.pages.add(page);
    return copy;
  }

  private share(width: number, height: number): { page: Page; x: number; y: number } {
    for (const page of [...this.pages, new Page(PAGE_SIZE, 0, new Shelves(PAGE_SIZE))]) {
      const place = page.shelves?.take(width, height);
      if (!place) continue;
      page.height = Math.max(page.height, heightFor(page.shelves!));
      return { page, ...place };
    }
    throw new Error('A new page holds any shared bitmap.');
  }

  private free(copy: Copy): void {
    const { page } = copy;
    this.revision++;
    page.copies.delete(copy);
    page.stale.delete(copy);
    if (page.copies.size === 0) this.pages.delete(page);
    else if (page.shelves) {
      page.shelves.release(copy.x, copy.y);
      // A page that shrank at once could swing between two sizes, and each swing uploads all of it.
      page.height = Math.min(page.height, heightFor(page.shelves) * 2);
    }
  }

  private repaint(bitmap: Bitmap): void {
    // Another canvas may be playing a video that this one no longer shows.
    if ('videoWidth' in bitmap.source && !this.playbacks.has(bitmap)) return;
    if (bitmap.error && this.isHeld(bitmap)) this.fail(bitmap, bitmap.error);
    this.host.repainted(this.markStale(bitmap));
  }

  /** Returns whether a copy that is in use has a size that the bitmap no longer has. */
  private markStale(bitmap: Bitmap): boolean {
    this.revision++;
    let resized = false;
    for (const copy of this.residents.get(bitmap)!.copies) {
      if (copy.width === bitmap.width && copy.height === bitmap.height) copy.page.stale.add(copy);
      else resized ||= copy.users > 0;
    }
    return resized;
  }
}

const hasUsers = ({ users }: Copy) => users > 0;

function heightFor(shelves: Shelves): number {
  return 2 ** Math.ceil(Math.log2(Math.max(shelves.bottom, 32)));
}
