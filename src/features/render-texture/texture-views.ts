import type { Bitmap } from '../../assets/bitmap.js';
import type { FrameStep } from '../../render/extensions.js';
import type { FrameBuilder } from '../../render/frame-builder.js';
import type { Instance } from '../../render/instance.js';
import type { ViewBuilder } from '../../render/view-builder.js';
import type { ChangeSet } from '../../scene/changes.js';
import type { SceneNode } from '../../scene/node.js';
import type { View } from '../../scene/view.js';
import { TextureEdits } from './edits.js';
import type { TextureTarget } from './texture-target.js';
import { TextureView } from './texture-view.js';

/** The views of one root that are drawn into textures. Each is drawn only when it has changed, and after those that it shows. */
export class TextureViews implements FrameStep {
  private readonly views = new Set<TextureView>();
  private readonly edits: TextureEdits;
  /** Those with edits that count once React shows them. */
  private readonly sleeping = new Set<TextureView>();
  /** For each bitmap, the views that draw into it, and how many times they have. */
  private readonly painters = new Map<Bitmap, TextureView[]>();
  private readonly draws = new WeakMap<Bitmap, number>();
  private frames = 0;

  constructor(private readonly builder: FrameBuilder) {
    this.edits = new TextureEdits(builder.scene.changes.nodes);
  }

  get builders(): ViewBuilder[] {
    return [...this.views].map(({ builder }) => builder);
  }

  open(target: TextureTarget): TextureView {
    const view = new TextureView(target, this.builder, this.sleeping);
    this.views.add(view);
    return view;
  }

  readonly close = (view: TextureView): void => {
    this.sleeping.delete(view);
    if (this.views.delete(view)) view.release();
  };

  update(changes: ChangeSet): void {
    this.edits.update(changes, this.openOwn, this.close);
    for (const view of this.sleeping) view.wakeSleepers();
  }

  awaitsPainting(): boolean {
    const paintings = () => [...this.views].filter(({ target }) => target.accumulates);
    // One that has just mounted has no view yet.
    if (paintings().length + this.builder.scene.changes.pending.added.length === 0) return false;
    this.builder.update();
    return paintings().some(({ target, edited }) => edited && target.shown && !isMoot(target));
  }

  encode(everything: boolean, shown: View | null): void {
    const { views, painters } = this;
    this.frames++;
    if (everything) for (const view of views) view.lose();
    for (const view of views) if (view.listedBitmap !== view.target.bitmap) painters.clear();
    if (painters.size !== views.size) this.listPainters();
    for (const view of views) {
      const { target, edited } = view;
      // An export leaves paintings as they are.
      const isDue = target.accumulates
        ? shown === this.builder.scene.canvas || (edited && !isMoot(target))
        : shown !== null;
      if (isDue) this.visit(view, shown);
    }
  }

  endFrame(): void {
    for (const view of this.views) view.endFrame();
  }

  private readonly openOwn = (node: SceneNode) => this.open(node as SceneNode & TextureTarget);

  private listPainters(): void {
    const { painters } = this;
    painters.clear();
    for (const view of this.views) {
      const bitmap = (view.listedBitmap = view.target.bitmap);
      painters.set(bitmap, [...(painters.get(bitmap) ?? []), view]);
    }
  }

  private visit(view: TextureView, shown: View | null): void {
    const { node, bitmap, accumulates } = view.target;
    if (view.visitedIn === this.frames || !view.target.shown) return;
    const { bitmaps, unpredictable } = view.inputs;
    let showsItself = false;
    let isNewer = false;
    view.visitedIn = this.frames;
    view.waiting = true;
    for (const input of bitmaps) {
      for (const source of this.painters.get(input) ?? NO_VIEWS) {
        showsItself ||= source.waiting;
        this.visit(source, shown);
      }
      isNewer ||= this.versionOf(input) !== (view.versions.get(input) ?? 0);
    }
    view.waiting = false;
    if (showsItself) {
      const advice = 'Use a second texture, or accumulate.';
      return node.scene.reportOnce(`${node.label} shows its own texture, itself or through another. ${advice}`);
    }
    const differs =
      view.changed || isNewer || (unpredictable && !(accumulates && shown && shown !== node.scene.canvas));
    if (!(differs || view.needsRedrawing) || !view.encode()) return;
    for (const input of bitmaps) view.versions.set(input, this.versionOf(input));
    if (differs) this.draws.set(bitmap, (this.draws.get(bitmap) ?? 0) + 1);
    this.damage(view.target.shownBy);
  }

  /** Says that what an instance shows is new, or with none, that what anything shows may be. */
  private damage(instance: Instance | undefined): void {
    const { extensions, scene } = this.builder;
    if (!instance) extensions.shortcuts?.damage.addEverything();
    else if (instance.space.owner === scene.canvas) extensions.shortcuts?.damage.add(instance);
  }

  private versionOf(bitmap: Bitmap): number {
    return bitmap.version + (this.draws.get(bitmap) ?? 0);
  }
}

const NO_VIEWS: readonly TextureView[] = [];

/** Whether a painting has been cleared since the last commit, so that what that left to paint must not be. */
const isMoot = ({ clearedAfter, node }: TextureTarget) => clearedAfter === node.scene.commits;
