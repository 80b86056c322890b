import { Bitmap } from '../../assets/bitmap.js';
import type { Mutable, Viewport } from '../../frame/frame.js';
import { type Instance, RESCALED } from '../../render/instance.js';
import { QuadPrimitive } from '../../render/quad-primitive.js';
import type { QuadWriter } from '../../render/quad-writer.js';
import { chainOf } from '../../scene/chain.js';
import * as Dirty from '../../scene/dirty.js';
import * as Follows from '../../scene/follows.js';
import type { SceneNode } from '../../scene/node.js';
import type { QuadSink } from '../../scene/quad.js';
import { type Crop, lists, type View } from '../../scene/view.js';
import type { TextureTarget } from '../render-texture/texture-target.js';
import type { TextureView } from '../render-texture/texture-view.js';
import type { TextureViews } from '../render-texture/texture-views.js';
import { type Cutout, cutoutOf } from './cutout.js';
import type { ViewSource } from './source.js';

/** The view that a `ViewPrimitive` has opened, and what that is drawn into. */
interface Inner extends TextureTarget {
  readonly view: Mutable<View> & { readonly outer: Instance; crop: Crop };
  bitmap: Bitmap;
}

const sameViewport = (a: Viewport, b: Viewport) =>
  (Object.keys(a) as (keyof Viewport)[]).every((key) => a[key] === b[key]);

const bitmapFor = ({ deviceWidth: width, deviceHeight: height }: Viewport) =>
  new Bitmap({ data: [], width, height }, { rendered: true }, 'A <View>');

/** The quad of a `<View>` in one view, and the view that it shows there. */
export class ViewPrimitive extends QuadPrimitive {
  declare readonly node: ViewSource;
  private subject: SceneNode | undefined;
  private inner: { readonly target: Inner; readonly texture: TextureView } | undefined;

  constructor(
    instance: Instance,
    writer: QuadWriter,
    private readonly views: TextureViews,
    /** Those that have been realised. */
    private readonly all: Set<ViewPrimitive>,
  ) {
    super(instance, writer);
  }

  override get follows(): number {
    return Follows.Window;
  }

  checkSubject(): void {
    if (this.node.subject === this.subject) return;
    this.instance.space.keeper!.noteDirty(this.instance, Dirty.Geometry);
    this.node.scene.invalidate();
  }

  override realise(dirty: number): boolean {
    const { node, inner } = this;
    const cutout = this.blank ? undefined : cutoutOf(node, this.writer.footprint.of(this.instance));
    this.all.add(this);
    this.subject = node.subject;
    const root = cutout && this.isListed && !this.showsItself ? this.subject : undefined;
    const reopens = root !== inner?.target.view.root;
    if (reopens) this.reopen(root, cutout!);
    else if (inner) this.follow(inner.target, inner.texture, cutout!, dirty);
    this.outdated ||= (dirty & RESCALED) !== 0;
    return super.realise(dirty) || reopens;
  }

  override emitQuads(sink: QuadSink): undefined {
    const { node, inner } = this;
    if (!inner) return node.emitQuads(sink, this.all.has(this) ? 'background' : undefined);
    const { bitmap, view } = inner.target;
    return node.emitQuads(sink, { ...view.viewport, ...view.crop, bitmap });
  }

  override release(): void {
    super.release();
    this.all.delete(this);
    if (this.inner) this.views.close(this.inner.texture);
  }

  protected override findAwaited(): null {
    return null;
  }

  /** Whether the view that it is in shows its priority. */
  private get isListed(): boolean {
    return lists(this.instance.space.owner.priorities, this.node);
  }

  /** Reports it, if so. */
  private get showsItself(): boolean {
    const { node, subject } = this;
    const { priorities } = node.values as { priorities?: readonly string[] };
    let outer = (this.instance.space.owner as Partial<Inner['view']>).outer;
    while (outer && outer.node !== node) outer = (outer.space.owner as Partial<Inner['view']>).outer;
    const isInside = chainOf(node.parentNode).includes(subject!) && subject!.nearestView === node.nearestView;
    if (!outer && !(isInside && lists(priorities, node))) return false;
    node.scene.reportOnce(
      `${node.label} would show itself. Put it outside the node in its of, or in a priority that it leaves out.`,
    );
    return true;
  }

  private reopen(root: SceneNode | undefined, cutout: Cutout): void {
    const { node, instance, views } = this;
    if (this.inner) {
      // Its picture can only be freed once the quad has let go of it.
      this.writer.write(this, false);
      views.close(this.inner.texture);
    }
    this.inner = undefined;
    this.outdated = true;
    if (!root) return;
    const target: Inner = {
      node,
      shownBy: instance,
      view: { ...node.viewOf(root, cutout.viewport), crop: cutout.crop, outer: instance },
      bitmap: bitmapFor(cutout.viewport),
      get shown() {
        return instance.shown;
      },
    };
    this.inner = { target, texture: views.open(target) };
  }

  private follow(target: Inner, { builder }: TextureView, { viewport, crop }: Cutout, dirty: number): void {
    const { view } = target;
    const isResized = !sameViewport(viewport, view.viewport);
    if (isResized) target.bitmap = bitmapFor((view.viewport = viewport));
    if (isResized || crop.x !== view.crop.x || crop.y !== view.crop.y) {
      this.outdated = true;
      builder.wake();
      builder.reaim();
    }
    view.crop = crop;
    if (!(dirty & (Dirty.Picture | Dirty.Geometry))) return;
    ({ background: view.background, priorities: view.priorities } = this.node.viewOf(view.root, viewport));
    builder.reaim();
    if (dirty & Dirty.Geometry) builder.renew();
  }
}
