import { Texture } from '../../assets/texture.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Scene } from '../../scene/scene.js';
import { enlarge, isScalable, timesFor, wholeWindow } from '../sprite/vector.js';

interface Painted {
  /** How far the shape itself stretches the picture. */
  readonly stretch: number;
  readonly times: number;
  readonly texture: Texture;
}

export const isVector = (paint: unknown, pixelArt: boolean): paint is Texture =>
  paint instanceof Texture && isScalable(paint.bitmap, pixelArt);

/** The SVG pictures that one shape shows, each painted as large as it is drawn. */
export class VectorPaints {
  private readonly painted = new Map<unknown, Painted>();

  constructor(private readonly scene: Scene) {}

  /** Returns the texture to draw in place of an SVG's own. */
  add(given: Texture, { footprint, painted }: QuadSink, stretch: number): Texture {
    const times = this.timesAt(given, footprint, stretch);
    const texture = times > 1 ? enlarge(given, { times, window: wholeWindow(given.bitmap, times) }, painted) : given;
    this.painted.set(given, { stretch, times, texture });
    return texture;
  }

  /** What `add` gave for a paint, if it was given that. */
  get(paint: unknown): Texture | undefined {
    return this.painted.get(paint)?.texture;
  }

  /** Whether one was painted for another scale. */
  isStale(footprint: Footprint): boolean {
    for (const [given, { times, stretch }] of this.painted)
      if (this.timesAt(given as Texture, footprint, stretch) !== times) return true;
    return false;
  }

  private timesAt(texture: Texture, footprint: Footprint, stretch: number): number {
    const density = Math.max(densityOf(footprint, 0), densityOf(footprint, 1)) * stretch;
    return Math.max(timesFor(texture, density, this.scene.textureLimit) || 1, 1);
  }
}
