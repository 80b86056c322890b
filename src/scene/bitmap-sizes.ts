import type { Bitmap } from '../assets/bitmap.js';

/** Tells a scene when a picture that some bounds were taken from changes its size, whether or not any view shows it. */
export class BitmapSizes {
  private readonly watched = new WeakSet<Bitmap>();

  constructor(readonly onResize: () => void) {}

  watch(bitmap: Bitmap): void {
    if (this.watched.has(bitmap)) return;
    this.watched.add(bitmap);
    BitmapSizes.listen(bitmap, new WeakRef(this));
  }

  /** A bitmap may outlive the scene, so its listener must not hold that. */
  private static listen(bitmap: Bitmap, sizes: WeakRef<BitmapSizes>): void {
    let { width, height } = bitmap;
    bitmap.listeners.add(function listener() {
      if (!sizes.deref()) bitmap.listeners.delete(listener);
      else if (width !== bitmap.width || height !== bitmap.height) sizes.deref()!.onResize();
      ({ width, height } = bitmap);
    });
  }
}
