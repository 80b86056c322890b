import { Box } from '../../math/box.js';
import { grow, holds } from '../../math/clip.js';
import type { SceneNode } from '../../scene/node.js';
import type { Transform } from '../../scene/transform.js';
import type { LitWorld } from './lit-world.js';
import { findCasters } from './search.js';

/** A search takes in this much more on each side, so that a pan seldom needs another. */
const MARGIN = 256;

/** Keeps something for each caster in a region of one world, and makes that again only for those that may have changed. */
export class CasterSearch<Found> {
  /** In tree order. */
  found = new Map<SceneNode, Found>();
  private covered = new Box();
  private version = -1;

  constructor(
    private readonly world: LitWorld,
    /** It may give `old` back, if that still holds. */
    private readonly describe: (node: SceneNode, transform: Transform, region: Box, old: Found | undefined) => Found,
  ) {}

  /** Returns whether it had to search. */
  cover(needed: Box): boolean {
    const { world, found: old } = this;
    const isCovered = needed.empty || holds(this.covered, needed);
    if (isCovered && this.version === world.changes.version) return false;
    const since = isCovered ? this.version : -1;
    const found = (this.found = new Map<SceneNode, Found>());
    this.version = world.changes.version;
    if (!isCovered || needed.empty) this.covered = grow(needed, MARGIN);
    findCasters(world, this.covered, (node, transformOf, revision) => {
      const known = old.get(node);
      found.set(
        node,
        known !== undefined && revision <= since ? known : this.describe(node, transformOf(), this.covered, known),
      );
    });
    return true;
  }
}
