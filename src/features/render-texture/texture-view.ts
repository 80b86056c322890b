import type { Bitmap } from '../../assets/bitmap.js';
import type { Mutable } from '../../frame/frame.js';
import type { MipmapsUpload } from '../../frame/uploads.js';
import { BatchInputs } from '../../render/batch-inputs.js';
import type { FrameBuilder } from '../../render/frame-builder.js';
import type { AtlasRegion, TexturePage } from '../../render/texture-page.js';
import type { ViewBuilder } from '../../render/view-builder.js';
import type { SceneNode } from '../../scene/node.js';
import type { KeepCommand, KeptPage, ReadCommand } from './command.js';
import { Painting } from './painting.js';
import type { TextureTarget } from './texture-target.js';

/** What the builder holds for one render texture. Its picture lasts on a page, since targets do not. */
export class TextureView {
  readonly builder: ViewBuilder;
  /** Whether a node in it has been edited since it was drawn. */
  edited = true;
  /** That of its view's root, which has lost it by the time that the view closes. */
  readonly rootHandle: number;
  // Kept by `TextureViews`.
  listedBitmap: Bitmap | undefined;
  visitedIn = -1;
  /** Whether it is waiting for the textures that it shows. */
  waiting = false;
  /** Whether its picture is gone with the context, and can be drawn again as it was. */
  needsRedrawing = false;
  /** The version of each bitmap when it last drew that. One that is missing here counts as 0. */
  readonly versions = new WeakMap<Bitmap, number>();
  /** If it accumulates: the nodes that have changed while React hid them. That counts once they show. */
  private readonly sleepers = new Set<SceneNode>();
  /** The version of its builder that it last drew. */
  private drawnVersion = -1;
  private known: { readonly version: number; readonly inputs: BatchInputs } | undefined;
  private region: AtlasRegion | undefined;
  /** The pages that have its present picture. Each sampler of a model or a shader has one of its own. */
  private readonly filled = new Set<TexturePage>();
  /** If this frame draws it, the command that keeps the result. */
  private keep: (Mutable<KeepCommand> & { pages: KeptPage[] }) | undefined;
  private painting: Painting | undefined;
  /** Whether the back end lacks its tables, and whether it lacks its painting. */
  private lostTables = false;
  private lostPainting = false;

  constructor(
    readonly target: TextureTarget,
    private readonly owner: FrameBuilder,
    /** It is in this set while it has sleepers. */
    private readonly sleeping: Set<TextureView>,
  ) {
    this.builder = owner.openView(target.view);
    this.rootHandle = target.view.root.handle;
  }

  get inputs(): BatchInputs {
    const { version, context } = this.builder;
    if (this.known?.version !== version)
      this.known = { version, inputs: new BatchInputs(context).addAll(context.batcher.entries) };
    return this.known.inputs;
  }

  /** Whether it must be drawn. A painting is drawn for an edit alone, and not for a resize, a font or a node that shows again. */
  get changed(): boolean {
    return this.edited || (!this.target.accumulates && this.drawnVersion !== this.builder.version);
  }

  /** Takes a node in it that has come, gone or been edited. */
  note(node: SceneNode | undefined): void {
    if (!this.target.accumulates || !node?.asleep) return void (this.edited = true);
    this.sleepers.add(node);
    this.sleeping.add(this);
  }

  wakeSleepers(): void {
    for (const node of this.sleepers) {
      if (node.mounted && node.asleep) continue;
      this.sleepers.delete(node);
      this.edited ||= node.mounted;
    }
    if (this.sleepers.size === 0) this.sleeping.delete(this);
  }

  /** The back end holds nothing of it. A painting comes back from its copy, and what that lacks of the last stroke is painted again. */
  lose(): void {
    const { painting } = this;
    this.lostTables = true;
    this.lostPainting = !!painting;
    this.needsRedrawing = !painting;
    this.edited ||= !!painting && !painting.isSaved;
    this.filled.clear();
  }

  /** Adds its passes to the frame. Returns false if the GPU cannot hold the texture. */
  encode(): boolean {
    const { builder, target } = this;
    const { textures, encoder } = builder.context;
    const region = textures.acquire(target.bitmap, true, null);
    this.hold(region);
    if (region.width === 0) return false;
    builder.encode(this.lostTables);
    this.keep = { kind: 'keep', source: builder.targetId, fromPage: false, pages: [] };
    encoder.target.commands.push(this.keep);
    this.drawnVersion = builder.version;
    this.edited = this.needsRedrawing = this.lostTables = false;
    return true;
  }

  /** Says which pages get its picture. Call when all of this frame's pages have been made. */
  endFrame(): void {
    const { target, region, keep, filled } = this;
    const { frame } = this.builder.context;
    if (!region?.width) return;
    const regions = this.owner.textures.regionsOf(region.bitmap);
    if (!keep && !target.reader && !this.lostPainting && regions.length === 1 && filled.has(region.page)) return;
    this.keep = undefined;
    if (keep) filled.clear();
    this.preparePainting(region, keep);
    const lacking = regions.filter(({ page }) => !filled.has(page));
    const pages = lacking.map(({ page }) => {
      filled.add(page);
      return { texture: page.id, trilinear: page.mipmapped ? !!page.sampler : undefined };
    });
    if (keep) keep.pages = pages;
    else {
      // Its own page is among them after a loss, and cannot be copied onto itself.
      const others = pages.filter(({ texture }) => texture !== region.page.id);
      const copy: KeepCommand = { kind: 'keep', source: region.page.id, fromPage: true, pages: others };
      const mipmaps: MipmapsUpload = { kind: 'mipmaps', texture: region.page.id, trilinear: false };
      if (others.length > 0) frame.upload(copy, 0);
      if (others.length < pages.length && region.page.mipmapped) frame.upload(mipmaps, 0);
    }
    if (!target.reader) return;
    // This stands if there is no context to read from.
    if (this.painting?.saved) target.reader(this.painting.saved);
    frame.upload({ kind: 'read', ...areaOf(region), sink: frame.addResource(target.reader) } as ReadCommand, 0);
  }

  release(): void {
    this.owner.closeView(this.builder);
    this.hold(undefined);
  }

  /** The bitmap of a `<View>` is its own, and nothing will want that again. */
  private hold(region: AtlasRegion | undefined): void {
    const { region: old, target } = this;
    this.region = region;
    if (!old) return;
    old.users--;
    if (old.bitmap !== region?.bitmap && target.node !== target.view.root) this.owner.textures.evict(old.bitmap);
  }

  /** If it accumulates: puts on its page what this frame paints over, unless that is there, and asks for a copy of the result. */
  private preparePainting(region: AtlasRegion, keep: Mutable<KeepCommand> | undefined): void {
    const { target } = this;
    const { frame } = this.builder.context;
    const restarts = !!keep && this.painting?.blank !== target.blank;
    if (restarts) this.painting = target.accumulates ? new Painting(target.blank!) : undefined;
    if (restarts || this.lostPainting) this.painting?.layDown(frame, region);
    this.lostPainting = false;
    if (keep && this.painting) keep.backup = { ...areaOf(region), sink: frame.addResource(this.painting.addStroke()) };
  }
}

const areaOf = ({ page, width, height }: AtlasRegion) => ({ texture: page.id, width, height });
