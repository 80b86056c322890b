import type { LightingCode } from '../../frame/commands.js';
import { NORMALS } from '../../frame/lights.js';
import type { FrameStep } from '../../render/extensions.js';
import type { FrameBuilder } from '../../render/frame-builder.js';
import type { GatherLights } from '../../render/lighting.js';
import type { ChangeSet } from '../../scene/changes.js';
import * as Dirty from '../../scene/dirty.js';
import { CasterChanges } from './caster-changes.js';
import { DetailTable } from './detail-table.js';
import { LitWorld, type ShadowKind } from './lit-world.js';
import { lightingOf } from './shader.js';
import { WorldLights } from './world-lights.js';

/** The lights of one root, in each of its views and under each of their cameras. */
export class Lights implements FrameStep {
  /** Other features add to these. */
  readonly shadowKinds: ShadowKind[] = [];
  readonly details: DetailTable;
  private readonly changes: CasterChanges;
  /** By the matrices of their camera, which are those of one view, or else by their view. */
  private readonly worlds = new Map<object, WorldLights>();
  private readonly codes: LightingCode[] = [];

  constructor(private readonly builder: FrameBuilder) {
    this.details = new DetailTable(builder);
    this.changes = new CasterChanges(builder.scene, builder.tree);
  }

  readonly gather: GatherLights = (uniforms, camera, context) => {
    const { worlds, details, shadowKinds } = this;
    const key = camera ?? context;
    if (!worlds.has(key)) worlds.set(key, new WorldLights(new LitWorld(context, camera, this.changes, this.builder)));
    const lights = worlds.get(key)!;
    lights.update(uniforms, shadowKinds);
    const variant = lights.variant | (details.hasNormals ? NORMALS : 0);
    const code = context.frame.addResource((this.codes[variant] ??= lightingOf(variant, shadowKinds)));
    uniforms.lamps = { code, table: lights.table.id, details: details.id, shadowMaps: lights.shadowMaps };
  };

  /** A view is drawn only where it has changed, and knows nothing of how far shadows reach. */
  update(changes: ChangeSet): void {
    if (!this.changes.update(changes)) return;
    for (const { world, hasShadows } of this.worlds.values()) {
      const root = hasShadows && world.root;
      if (!root) continue;
      root.own!.keeper!.noteDirty(root, Dirty.Picture);
      this.builder.extensions.shortcuts?.damage.addEverything();
    }
  }

  endFrame(): void {
    this.details.flush();
    for (const [key, lights] of this.worlds) {
      if (lights.world.isShown) continue;
      lights.release();
      this.worlds.delete(key);
    }
  }
}
