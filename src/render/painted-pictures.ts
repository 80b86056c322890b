import type { Bitmap } from '../assets/bitmap.js';
import type { Painted, PaintedCache } from '../scene/detail.js';
import type { Scene } from '../scene/scene.js';
import type { TextureCache } from './texture-cache.js';

/** Pictures that nothing shows are kept up to this many bytes, or two canvases' worth if that is more. */
const SPARE_BYTES = 8 * 2 ** 20;
/** And for about this many frames. */
const IDLE_FRAMES = 240;
const SWEEP_FRAMES = 30;

interface Entry {
  readonly key: string;
  readonly picture: Painted;
  /** The last frame in which it was known to be wanted. */
  usedIn: number;
  /** Stops following its source. */
  readonly forget: () => void;
}

const bytesOf = ({ picture: { bitmap, share = 1 } }: Entry) => bitmap.width * bitmap.height * 4 * share;

/** The pictures that were painted for one root, under one budget. */
export class PaintedPictures implements PaintedCache {
  /** How many have been painted. */
  paintings = 0;
  frames = 0;
  private readonly entries = new Map<string, Entry>();
  /** Whether one has come or been retired since the last sweep. */
  private changed = false;

  constructor(
    private readonly scene: Scene,
    private readonly textures: TextureCache,
    /** Called when a bitmap that one was painted from has changed. */
    private readonly onSourceChange: () => void,
  ) {}

  get<Picture extends Painted>(key: string, paint: () => Picture, source?: Bitmap): Picture {
    let entry = this.entries.get(key);
    if (!entry) {
      const listener = () => this.onSourceChange();
      entry = { key, picture: paint(), usedIn: 0, forget: () => source?.listeners.delete(listener) };
      source?.listeners.add(listener);
      this.entries.set(key, entry);
      this.changed = true;
      this.paintings++;
    }
    entry.usedIn = this.frames;
    return entry.picture as Picture;
  }

  /** Says that a picture is unlikely to be needed again. It goes as soon as nothing shows it. */
  retire(key: string): void {
    const entry = this.entries.get(key);
    if (entry) entry.usedIn = -Infinity;
    this.changed = true;
  }

  /** Call once for each frame, when its quads have been written. It frees spare pictures, oldest first. */
  age(): void {
    if (++this.frames % SWEEP_FRAMES !== 0 && !this.changed) return;
    this.changed = false;
    const { deviceWidth, deviceHeight } = this.scene.viewport;
    const spare: Entry[] = [];
    for (const entry of this.entries.values()) {
      if (this.textures.isHeld(entry.picture.bitmap)) entry.usedIn = this.frames;
      else if (this.frames - entry.usedIn > IDLE_FRAMES) this.free(entry);
      else spare.push(entry);
    }
    let excess = spare.reduce(
      (sum, entry) => sum + bytesOf(entry),
      -Math.max(SPARE_BYTES, deviceWidth * deviceHeight * 8),
    );
    if (excess > 0) spare.sort((a, b) => a.usedIn - b.usedIn);
    for (let i = 0; excess > 0; excess -= bytesOf(spare[i++]!)) this.free(spare[i]!);
  }

  /** Frees all that nothing shows. */
  rest(): void {
    for (const entry of this.entries.values()) if (!this.textures.isHeld(entry.picture.bitmap)) this.free(entry);
  }

  dispose(): void {
    for (const { forget } of this.entries.values()) forget();
    this.entries.clear();
  }

  private free({ key, picture, forget }: Entry): void {
    forget();
    this.textures.evict(picture.bitmap);
    this.entries.delete(key);
  }
}
