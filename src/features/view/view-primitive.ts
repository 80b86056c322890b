import { Bitmap } from '../../assets/bitmap.js';
import type { Mutable, Viewport } from '../../frame/frame.js';
import { alphaOf, type Color, multiplyRgb, rgbOf } from '../../math/color.js';
import { type Instance, RESCALED } from '../../render/instance.js';
import { QuadPrimitive } from '../../render/quad-primitive.js';
import type { QuadWriter } from '../../render/quad-writer.js';
import { chainOf } from '../../scene/chain.js';
import * as Dirty from '../../scene/dirty.js';
import type { SceneNode } from '../../scene/node.js';
import type { QuadSink } from '../../scene/quad.js';
import type { View } from '../../scene/view.js';
import type { TextureTarget } from '../render-texture/texture-target.js';
import type { TextureView } from '../render-texture/texture-view.js';
import type { TextureViews } from '../render-texture/texture-views.js';
import type { ViewSource } from './source.js';

/** The view that a `ViewPrimitive` has opened, and what that is drawn into. */
interface Inner extends TextureTarget {
  readonly view: Mutable<View> & { readonly outer: Instance };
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

  override get follows(): 'scale' {
    return 'scale';
  }

  checkSubject(): void {
    if (this.node.subject !== this.subject) this.instance.space.keeper!.noteDirty(this.instance, Dirty.Geometry);
  }

  override realise(dirty: number): boolean {
    const { node, inner } = this;
    const viewport = node.viewportFor(this.writer.footprint.of(this.instance));
    this.all.add(this);
    this.subject = node.subject;
    const root = this.blank || !this.isListed || this.showsItself ? undefined : this.subject;
    if (root !== inner?.target.view.root) this.reopen(root, viewport);
    else if (inner) this.follow(inner.target, inner.texture, viewport, dirty);
    this.outdated ||= (dirty & RESCALED) !== 0;
    return super.realise(dirty);
  }

  override emitQuads(sink: QuadSink): undefined {
    const { node, inner } = this;
    if (inner || !this.all.has(this)) return node.emitQuads(sink, inner?.target.bitmap);
    // With nothing to show, it is its background.
    const { background } = node.values as unknown as { background: Color };
    sink.quad.color = multiplyRgb(sink.quad.color, rgbOf(background));
    sink.quad.opacity = alphaOf(background);
    return node.emitQuads(sink);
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

  private reopen(root: SceneNode | undefined, viewport: Viewport): void {
    const { node, instance, views } = this;
    if (this.inner) views.close(this.inner.texture);
    const view = root && { ...node.viewOf(root, viewport), outer: instance };
    const target = view && { node, view, bitmap: bitmapFor(viewport) };
    this.inner = target && { target, texture: views.open(target) };
    this.outdated = true;
  }

  private follow(target: Inner, { builder }: TextureView, viewport: Viewport, dirty: number): void {
    const { view } = target;
    if (!sameViewport(viewport, view.viewport)) {
      target.bitmap = bitmapFor((view.viewport = viewport));
      this.outdated = true;
      builder.wake();
    }
    if (!(dirty & (Dirty.Picture | Dirty.Geometry))) return;
    ({ background: view.background, priorities: view.priorities } = this.node.viewOf(view.root, viewport));
    builder.reaim();
    if (dirty & Dirty.Geometry) builder.renew();
  }
}

/** Whether a list of priorities has that of a node. With no list, all are shown. */
function lists(priorities: readonly string[] | undefined, node: SceneNode): boolean {
  const name = chainOf(node).find(({ values }) => values.priority !== undefined)?.values.priority;
  return priorities?.includes(name ?? node.scene.priorities[0]!.name) ?? true;
}
