import type { Viewport } from '../frame/frame.js';
import { PLACEMENT_TEXELS } from '../frame/tables.js';
import type { Box } from '../math/box.js';
import * as Dirty from '../scene/dirty.js';
import type { View } from '../scene/view.js';
import { Batcher } from './batcher.js';
import { CommandEncoder } from './command-encoder.js';
import { DataTexture } from './data-texture.js';
import { DrawSorter } from './draw-sorter.js';
import { IndexBuffer } from './index-buffer.js';
import { PassBuilder, type PassContext } from './pass-builder.js';
import type { RenderContext } from './primitive-type.js';
import { Realiser, type RealiserContext } from './realiser.js';
import type { RenderTarget } from './render-target.js';
import type { Splicer } from './splicer.js';
import { Visibility, type VisibilityContext } from './visibility.js';

/** What each view needs of its frame builder. */
export interface ViewContext extends RenderContext, VisibilityContext, RealiserContext {
  /** The views that have changes to take in. */
  readonly awake: Set<ViewBuilder>;
}

/** All that is derived for one view, and the phases that keep it: visibility, realise, sort, batch and passes. */
export class ViewBuilder {
  readonly visibility: Visibility;
  readonly batcher: Batcher;
  readonly passes: PassBuilder;
  readonly context: PassContext;
  /** Rises whenever something that it shows may have changed. */
  version = 0;
  /** Rises whenever its items may be other ones, or in another order. */
  ordering = 0;
  private readonly realiser: Realiser;
  private readonly sorter: DrawSorter;
  private splicer: Splicer | undefined;
  /** What its instances were made for. */
  private viewport: Viewport;
  /** Whether the sorter's lists lack the changes that were spliced, and whether they must be made whatever changes. */
  private spliced = false;
  private unsorted = true;

  constructor(
    readonly view: View,
    private readonly shared: ViewContext,
  ) {
    const { quads, frame, extensions, counters, instances } = shared;
    const indices = new IndexBuffer(frame.createId());
    const placements = new DataTexture(frame.createId(), PLACEMENT_TEXELS);
    placements.reserve(1);
    // The view's own placement: no offset, full opacity, and no edges.
    placements.data.set([0, 0, 1, 0, -1e9, -1e9, 1e9, 1e9]);
    this.viewport = view.viewport;
    this.visibility = new Visibility(view, shared, this.wake);
    this.realiser = new Realiser(shared);
    this.sorter = new DrawSorter(counters, instances);
    const batcher = (this.batcher = new Batcher(this.sorter, quads, indices));
    const encoder = new CommandEncoder(view, shared, indices, placements);
    const { scene, tree, transforms, poses, textures, painted, keys, graph } = shared;
    // prettier-ignore
    this.context = {
      scene, tree, transforms, poses, quads, textures, painted, keys, frame, graph, extensions,
      view, batcher, indices, placements, encoder,
    };
    this.passes = new PassBuilder(this.context);
    this.wake();
  }

  /** The id of the target that it draws into. */
  get targetId(): number {
    return this.context.encoder.target.info.id;
  }

  readonly wake = (): void => void this.shared.awake.add(this);

  /** Whether something that belongs to none of its instances has changed: its viewport, or the priorities. */
  get isOutdated(): boolean {
    return this.viewport !== this.view.viewport || this.sorter.isOutdated;
  }

  /** Call when its camera or its crop has changed. */
  reaim(): void {
    const { root } = this.visibility;
    if (root) this.visibility.noteDirty(root, Dirty.Transform);
  }

  /** Has all that it shows described and realised again. */
  renew(): void {
    this.visibility.noteAll(Dirty.Transform | Dirty.Geometry | Dirty.Order);
  }

  /** Brings the batches up to date. */
  update(): void {
    const { visibility, realiser } = this;
    const { entered, left, changed, computed } = visibility;
    if (this.viewport !== this.view.viewport) this.renew();
    this.viewport = this.view.viewport;
    visibility.update();
    realiser.update(visibility);
    const { rekeyed, rebatched } = realiser;
    const reordered = this.unsorted || visibility.reordered || rekeyed || this.sorter.isOutdated;
    const cameOrWent = entered.length + left.length > 0;
    // Batches are made from the sorter's lists, which know nothing of splices.
    if (reordered || (rebatched ? cameOrWent || this.spliced : cameOrWent && !this.splice())) this.sort();
    else if (rebatched) this.batcher.rebuild();
    if (reordered || cameOrWent) this.ordering++;
    if (reordered || cameOrWent || changed.length + computed.length > 0) this.version++;
    visibility.clear();
    if (visibility.noteRivalled(this.sorter.rivalled)) this.update();
  }

  /** The sorter, with every item in its lists. */
  sorted(): DrawSorter {
    if (this.spliced) this.sort();
    return this.sorter;
  }

  /** Draws only the first items of the whole scene, for stepping through a frame. */
  limitItems(limit: number): void {
    this.batcher.itemLimit = limit;
    this.visibility.culls = limit === Infinity;
    this.unsorted = true;
    this.wake();
  }

  /**
   * Adds the view's passes and uploads to the frame. With `everything`, the back end holds none of its tables. With
   * `damage`, it holds the last picture, of which only that part is out of date.
   */
  encode(everything: boolean, damage: Box | null = null): void {
    const { indices, placements, frame, encoder } = this.context;
    const { deviceWidth, deviceHeight } = this.view.viewport;
    encoder.target.info.damage = damage;
    if (deviceWidth > 0 && deviceHeight > 0 && !damage?.empty) this.passes.build();
    if (everything) {
      indices.markAll();
      placements.markAll();
    }
    indices.flush(frame);
    placements.flush(frame);
  }

  /** Gives back all that it holds. */
  release(): void {
    const { indices, placements, encoder, frame } = this.context;
    this.visibility.close();
    this.realiser.update(this.visibility);
    this.visibility.clear();
    this.passes.release();
    this.shared.awake.delete(this);
    frame.release(indices.id);
    frame.release(placements.id);
    for (let target: RenderTarget | null = encoder.target; target; target = target.scratch)
      frame.release(target.info.id);
  }

  private splice(): boolean {
    const { extensions, instances, quads } = this.shared;
    const Splicer = extensions.shortcuts?.Splicer;
    this.splicer ??= Splicer && new Splicer(this.visibility, instances, quads, this.context.indices);
    if (!this.splicer || !this.batcher.trySplice(this.splicer)) return false;
    this.shared.counters.splices++;
    return (this.spliced = true);
  }

  private sort(): void {
    this.sorter.sort(this.visibility.root);
    this.batcher.rebuild();
    this.spliced = this.unsorted = false;
    this.shared.counters.sorts++;
  }
}
