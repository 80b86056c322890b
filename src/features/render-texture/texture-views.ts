import type { Bitmap } from '../../assets/bitmap.js';
import type { IntList } from '../../math/pool.js';
import type { OtherViews } from '../../render/extensions.js';
import type { FrameBuilder } from '../../render/frame-builder.js';
import type { ViewBuilder } from '../../render/view-builder.js';
import type { ChangeSet } from '../../scene/changes.js';
import * as Dirty from '../../scene/dirty.js';
import type { SceneNode } from '../../scene/node.js';
import type { TargetNode } from './target-node.js';
import { TextureView } from './texture-view.js';

/** The render textures of one root. Each is drawn only when it has changed, and after those that it shows. */
export class TextureViews implements OtherViews {
  private readonly views = new Map<SceneNode, TextureView>();
  /** By handle, the view that a node is in, unless that is the canvas. */
  private readonly owners: (TextureView | undefined)[] = [];
  /** How many times each bitmap has been drawn into. */
  private readonly draws = new WeakMap<Bitmap, number>();
  /** Those whose tables the back end has yet to be given. */
  private readonly lost = new Set<TextureView>();
  // The state of `encode`.
  private readonly visited = new Set<TextureView>();
  private readonly waiting = new Set<TextureView>();

  constructor(private readonly builder: FrameBuilder) {}

  get builders(): ViewBuilder[] {
    return [...this.views.values()].map(({ builder }) => builder);
  }

  update(changes: ChangeSet): void {
    const { views, owners } = this;
    const { added, removed, moved } = changes;
    const { nodes } = this.builder.scene.changes;
    this.touch(removed);
    for (let i = 0; i < removed.length; i++) owners[removed.items[i]!] = undefined;
    for (const [node, view] of views) {
      if (node.mounted || !views.delete(node)) continue;
      this.lost.delete(view);
      view.release();
    }
    for (let i = 0; i < added.length; i++) {
      const node = nodes[added.items[i]!];
      if (!node?.parentNode) continue;
      if (node.view) views.set(node, new TextureView(node as TargetNode, this.builder));
      const owner = views.get(node) ?? owners[node.parentNode.handle];
      if (owner) owners[node.handle] = owner;
    }
    this.touch(added);
    this.touch(moved);
    this.touchDirty(changes);
    for (const view of views.values()) {
      view.builder.update(changes);
      if (view.changed) view.forgetInputs();
    }
  }

  encode(everything: boolean): void {
    this.visited.clear();
    if (everything) for (const view of this.views.values()) this.lost.add(view);
    for (const view of this.views.values()) this.visit(view);
  }

  endFrame(): void {
    for (const view of this.views.values()) if (!this.lost.has(view)) view.endFrame();
  }

  private touch({ items, length }: IntList): void {
    for (let i = 0; i < length; i++) {
      const view = this.owners[items[i]!];
      if (view) view.changed = true;
    }
  }

  /** A resize or an export marks every node. That must not paint an accumulating texture a second time. */
  private touchDirty({ dirty, flags }: ChangeSet): void {
    const { root } = this.builder.scene;
    let marksAll = false;
    for (let i = 0; i < dirty.length; i++)
      marksAll ||= dirty.items[i] === root.handle && (flags.items[i]! & Dirty.All) === Dirty.All;
    for (let i = 0; i < dirty.length; i++) {
      const view = this.owners[dirty.items[i]!];
      if (view && !(marksAll && view.node.accumulates)) view.changed = true;
    }
  }

  private visit(view: TextureView): void {
    const { visited, waiting, draws, lost } = this;
    const { node } = view;
    if (visited.has(view) || !node.shown) return;
    const { bitmaps, unpredictable } = view.inputs;
    visited.add(view);
    waiting.add(view);
    const sources = [...this.views.values()].filter((other) => bitmaps.has(other.node.bitmap));
    const showsItself = sources.some((source) => waiting.has(source));
    for (const source of sources) this.visit(source);
    waiting.delete(view);
    if (showsItself) {
      const advice = 'Use a second texture, or accumulate.';
      return node.scene.reportOnce(`${node.label} shows its own texture, itself or through another. ${advice}`);
    }

    const versions = [...bitmaps].map((bitmap) => bitmap.version + (draws.get(bitmap) ?? 0)).join();
    if (!view.changed && !unpredictable && !lost.has(view) && versions === view.versions) return;
    if (!view.encode(lost.has(view))) return;
    lost.delete(view);
    view.changed = false;
    view.versions = versions;
    draws.set(node.bitmap, (draws.get(node.bitmap) ?? 0) + 1);
  }
}
