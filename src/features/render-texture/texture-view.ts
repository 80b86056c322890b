import type { Bitmap } from '../../assets/bitmap.js';
import type { Mutable, Viewport } from '../../frame/frame.js';
import type { MipmapsUpload } from '../../frame/uploads.js';
import type { FrameBuilder } from '../../render/frame-builder.js';
import type { AtlasRegion, TexturePage } from '../../render/texture-page.js';
import type { ViewBuilder } from '../../render/view-builder.js';
import type { SceneNode } from '../../scene/node.js';
import type { KeepCommand, KeptPage, ReadCommand } from './command.js';
import { ViewInputs } from './inputs.js';
import { Painting } from './painting.js';
import type { TargetNode } from './target-node.js';

/** What the builder holds for one render texture. Its picture lasts on a page, since targets do not. */
export class TextureView {
  readonly builder: ViewBuilder;
  /** Whether a node in it has changed since it was drawn. */
  changed = true;
  /** Whether its picture is gone with the context, and can be drawn again as it was. */
  needsRedrawing = false;
  /** The version of each bitmap when it last drew that. One that is missing here counts as 0. */
  readonly versions = new WeakMap<Bitmap, number>();
  /** If it accumulates: the nodes that have changed while React hid them. That counts once they show. */
  private readonly sleepers = new Set<SceneNode>();
  /** What it was last drawn with. */
  drawnViewport: Viewport | undefined;
  private known: ViewInputs | undefined;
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
    readonly node: TargetNode,
    private readonly owner: FrameBuilder,
  ) {
    this.builder = owner.openView(node.view);
  }

  get inputs(): ViewInputs {
    const { version, context } = this.builder;
    if (this.known?.version !== version) this.known = new ViewInputs(context, version);
    return this.known;
  }

  /** Takes a node in it that has come, gone or changed. Without `edited`, it is only out of date. */
  note(node: SceneNode | undefined, edited: boolean): void {
    if (!this.node.accumulates) this.changed = true;
    else if (edited && node?.asleep) this.sleepers.add(node);
    else this.changed ||= edited;
  }

  wakeSleepers(): void {
    for (const node of this.sleepers) {
      if (node.mounted && node.asleep) continue;
      this.sleepers.delete(node);
      this.changed ||= node.mounted;
    }
  }

  /** The back end holds nothing of it. A painting comes back from its copy, and what that lacks of the last stroke is painted again. */
  lose(): void {
    const { painting } = this;
    this.lostTables = true;
    this.lostPainting = !!painting;
    this.needsRedrawing = !painting;
    this.changed ||= !!painting && !painting.isSaved;
    this.filled.clear();
  }

  /** Adds its passes to the frame. Returns false if the GPU cannot hold the texture. */
  encode(): boolean {
    const { builder, node } = this;
    this.drawnViewport = node.view.viewport;
    const { frame, textures, indices, placements } = builder.context;
    const region = textures.acquire(node.bitmap, true, null);
    if (this.region) this.region.users--;
    this.region = region;
    if (region.width === 0) return false;
    builder.encode(this.lostTables);
    const { info } = builder.target;
    this.keep = { kind: 'keep', source: info.id, fromPage: false, pages: [] };
    frame.command(this.keep, info, { viewport: node.view.viewport, indices: indices.id, placements: placements.id });
    this.changed = this.needsRedrawing = this.lostTables = false;
    return true;
  }

  /** Says which pages get its picture. Call when all of this frame's pages have been made. */
  endFrame(): void {
    const { node, region, keep, filled } = this;
    const { frame } = this.builder.context;
    if (!region?.width) return;
    this.keep = undefined;
    if (keep) filled.clear();
    this.preparePainting(region, keep);
    const lacking = this.owner.textures.regionsOf(region.bitmap).filter(({ page }) => !filled.has(page));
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
    if (!node.reader) return;
    // This stands if there is no context to read from.
    if (this.painting?.saved) node.reader(this.painting.saved);
    frame.upload({ kind: 'read', ...areaOf(region), sink: frame.addResource(node.reader) } as ReadCommand, 0);
  }

  release(): void {
    this.owner.closeView(this.builder);
    if (this.region) this.region.users--;
  }

  /** If it accumulates: puts on its page what this frame paints over, unless that is there, and asks for a copy of the result. */
  private preparePainting(region: AtlasRegion, keep: Mutable<KeepCommand> | undefined): void {
    const { node } = this;
    const { frame } = this.builder.context;
    const restarts = !!keep && this.painting?.blank !== node.blank;
    if (restarts) this.painting = node.accumulates ? new Painting(node.blank) : undefined;
    if (restarts || this.lostPainting) this.painting?.layDown(frame, region);
    this.lostPainting = false;
    if (keep && this.painting) keep.backup = { ...areaOf(region), sink: frame.addResource(this.painting.addStroke()) };
  }
}

const areaOf = ({ page, width, height }: AtlasRegion) => ({ texture: page.id, width, height });
