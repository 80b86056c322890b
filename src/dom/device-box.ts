import type { Dimensions } from './layout.js';

/** The device pixels that a canvas covers. A browser rounds each edge of a box, so they depend on where it lies. */
export class DeviceBox {
  private reported: Dimensions | null = null;
  private readonly observer = new ResizeObserver((entries) => {
    const size = entries.at(-1)!.devicePixelContentBoxSize?.[0];
    this.reported = size ? { width: size.inlineSize, height: size.blockSize } : null;
    this.onChange();
  });

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onChange: () => void,
  ) {}

  observe(): void {
    // Safari has no such box, and throws if it is asked for.
    const exact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    this.observer.observe(this.canvas, { box: exact ? 'device-pixel-content-box' : 'content-box' });
  }

  disconnect(): void {
    this.observer.disconnect();
  }

  /** `shown` is the canvas's size in CSS pixels, and `ratio` the device pixels to each. */
  measure(shown: Dimensions, ratio: number): Dimensions {
    const { left, right, top, bottom } = this.canvas.getBoundingClientRect();
    const side = (name: keyof Dimensions, from: number, to: number) => {
      const length = shown[name] * ratio;
      // A report that is further off is of an earlier size, or of the real screen behind an emulated one.
      const reported = this.reported?.[name];
      if (reported && Math.abs(reported - length) < 1) return reported;
      const transformed = Math.abs((to - from) * devicePixelRatio - length) > 0.1;
      return transformed ? Math.round(length) : Math.round(to * devicePixelRatio) - Math.round(from * devicePixelRatio);
    };
    return { width: side('width', left, right), height: side('height', top, bottom) };
  }
}
