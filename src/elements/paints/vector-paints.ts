import { Texture } from '../../assets/texture.js';
import { densityOf, type Footprint } from '../../scene/footprint.js';
import type { QuadSink } from '../../scene/quad.js';
import type { Scene } from '../../scene/scene.js';
import { enlarge, isScalable, timesFor, wholeWindow } from '../sprite/vector.js';

interface Enlarged {
  readonly times: number;
  readonly texture: Texture;
}

/** The SVG pictures that one shape shows in one view, each painted as large as it is drawn. */
export class VectorPaints {
  private readonly enlarged = new Map<unknown, Enlarged>();

  private constructor(
    private readonly scene: Scene,
    /** How far the shape itself stretches the pictures. */
    private readonly stretch: number,
  ) {}

  /** Paints those of some paints that are SVGs. With none, there is no result. */
  static of(scene: Scene, paints: readonly unknown[], sink: QuadSink, stretch = 1): VectorPaints | undefined {
    let vectors: VectorPaints | undefined;
    for (const paint of paints) {
      if (paint instanceof Texture && isScalable(paint.bitmap, sink.footprint.viewport.pixelArt))
        (vectors ??= new VectorPaints(scene, stretch)).add(paint, sink);
    }
    return vectors;
  }

  /** The texture to draw in place of a paint, if that is one of its SVGs. */
  get(paint: unknown): Texture | undefined {
    return this.enlarged.get(paint)?.texture;
  }

  /** Whether one was painted for another scale. */
  isStale(footprint: Footprint): boolean {
    for (const [given, { times }] of this.enlarged)
      if (this.timesAt(given as Texture, footprint) !== times) return true;
    return false;
  }

  add(given: Texture, { footprint, painted }: QuadSink): void {
    const times = this.timesAt(given, footprint);
    const texture = times > 1 ? enlarge(given, { times, window: wholeWindow(given.bitmap, times) }, painted) : given;
    this.enlarged.set(given, { times, texture });
  }

  private timesAt(texture: Texture, footprint: Footprint): number {
    const density = Math.max(densityOf(footprint, 0), densityOf(footprint, 1)) * this.stretch;
    return Math.max(timesFor(texture, density, this.scene.textureLimit) || 1, 1);
  }
}
