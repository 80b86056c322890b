import type { ExecutorType } from '../backends/webgl/executor.js';
import type { Picker } from '../picking/picker.js';
import type { RenderExtensions } from '../render/extensions.js';
import type { FrameBuilder } from '../render/frame-builder.js';
import type { FeatureRef } from '../scene/feature.js';
import type { MaterialSource } from '../scene/material.js';

// A feature is all that some elements need beyond the core: how they are encoded, their GL code, and their picking.
// An element lists its features, and a root installs each when it first makes such a node. So an app ships only the
// features of the elements that it imports.

export interface Feature extends FeatureRef {
  /** They are installed first. */
  readonly requires?: readonly Feature[];
  /** Set if every root has it, once the app has imported one of its elements. */
  readonly eager?: boolean;
  /** Those that its elements give their quads. Listing them lets their programs be linked before they are needed. */
  readonly materials?: readonly MaterialSource[];
  /** Plugs into the root's frame builder. */
  render?(extensions: RenderExtensions, builder: FrameBuilder): void;
  /** Executes the commands that it adds to frames. */
  readonly webgl?: ExecutorType;
  /** The likeliest of the programs of its own, so that those can be linked before they are needed. */
  programs?(): readonly (readonly [vertex: string, fragment: string])[];
  /** Plugs into the root's hit tests. */
  picking?(picker: Picker): void;
}
