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
      view.wakeSleepers();
    }
  }

  awaitsPainting(): boolean {
    const paintings = () => [...this.views.values()].filter(({ node }) => node.accumulates);
    // One that has just mounted has no view yet.
    if (paintings().length + this.builder.scene.changes.pending.added.length === 0) return false;
    this.builder.update();
    return paintings().some(({ node, changed }) => changed && node.shown && !isMoot(node));
  }

  encode(everything: boolean, withCanvas: boolean): void {
    this.visited.clear();
    if (everything) for (const view of this.views.values()) view.lose();
    for (const view of this.views.values())
      if (withCanvas || (view.node.accumulates && view.changed && !isMoot(view.node))) this.visit(view);
  }

  endFrame(): void {
    for (const view of this.views.values()) view.endFrame();
  }

  private touch({ items, length }: IntList): void {
    const { nodes } = this.builder.scene.changes;
    for (let i = 0; i < length; i++) this.owners[items[i]!]?.note(nodes[items[i]!], true);
  }

  private touchDirty({ dirty, flags }: ChangeSet): void {
    const { nodes } = this.builder.scene.changes;
    for (let i = 0; i < dirty.length; i++) {
      const node = nodes[dirty.items[i]!];
      // Of a render texture's own props, `visible` changes nothing in its picture.
      const needed = node?.view ? Dirty.Edit | Dirty.Picture : Dirty.Edit;
      this.owners[dirty.items[i]!]?.note(node, (flags.items[i]! & needed) === needed);
    }
  }

  private visit(view: TextureView): void {
    const { visited, waiting, draws } = this;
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

    const versionOf = (bitmap: Bitmap) => bitmap.version + (draws.get(bitmap) ?? 0);
    const isNewer = (bitmap: Bitmap) => versionOf(bitmap) !== (view.versions.get(bitmap) ?? 0);
    const isRestyled = !node.accumulates && view.drawnViewport !== node.view.viewport;
    const differs = view.changed || isRestyled || unpredictable || [...bitmaps].some(isNewer);
    if (!(differs || view.needsRedrawing) || !view.encode()) return;
    for (const bitmap of bitmaps) view.versions.set(bitmap, versionOf(bitmap));
    if (differs) draws.set(node.bitmap, (draws.get(node.bitmap) ?? 0) + 1);
  }
}

/** Whether a painting has been cleared since the last commit, so that what that left to paint must not be. */
const isMoot = ({ clearedAfter, scene }: TargetNode) => clearedAfter === scene.commits;
