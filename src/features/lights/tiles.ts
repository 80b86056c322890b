import { LIGHT_TILES, MAX_LIGHTS } from '../../frame/commands.js';

const MISSES = (1 + MAX_LIGHTS) * 16;

/** Lays a grid of tiles over the lamps of a `CameraUniforms`, and says which of them miss each of its columns and rows. */
export function listByTile(lights: Float32Array): void {
  const lamps = Array.from({ length: lights[3]! }, (_, i) => i).filter(
    (i) => lights[i * 16 + 23]! > 0 && lights[i * 16 + 19]! > 0,
  );
  const rangeOf = (lamp: number) => 1 / lights[lamp * 16 + 23]!;
  const shortest = Math.min(...lamps.map(rangeOf));
  for (let axis = 0; axis < 2 && lamps.length > 0; axis++) {
    const places = lamps.map((lamp) => lights[lamp * 16 + 24 + axis]!);
    // The outermost tiles go on for ever, and stay clear of the smallest lamp.
    const start = (lights[4 + axis] = Math.min(...places) - shortest * 1.5);
    const rate = (lights[6 + axis] = LIGHT_TILES / (Math.max(...places) + shortest * 1.5 - start));
    const tileAt = (at: number) => Math.min(Math.max(Math.floor((at - start) * rate), 0), LIGHT_TILES - 1);
    for (const [i, lamp] of lamps.entries()) {
      const [first, last] = [tileAt(places[i]! - rangeOf(lamp)), tileAt(places[i]! + rangeOf(lamp))];
      for (let tile = 0; tile < LIGHT_TILES; tile++)
        if (tile < first || tile > last) lights[MISSES + tile * 4 + axis * 2 + (lamp >> 4)]! += 1 << (lamp & 15);
    }
  }
}
