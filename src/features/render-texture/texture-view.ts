import { NONE, type Rgba } from '../../frame/frame.js';
import type { FrameBuilder } from '../../render/frame-builder.js';
import type { AtlasRegion, TexturePage } from '../../render/texture-page.js';
import { ViewBuilder } from '../../render/view-builder.js';
import type { KeepCommand, KeptPage } from './command.js';
import { ViewInputs } from './inputs.js';
import type { TargetNode } from './target-node.js';

/** What the builder holds for one render texture. Its picture lasts on a page, since targets do not. */
export class TextureView {
  readonly builder: ViewBuilder;
  /** Whether a node in it has changed since it was drawn. */
  changed = true;
  /** The versions of its bitmaps when it was drawn. */
  versions = '';
  private known: ViewInputs | undefined;
  private region: AtlasRegion | undefined;
  /** The pages that have its present picture. Each sampler of a model or a shader has one of its own. */
  private readonly filled = new Set<TexturePage>();
  /** If this frame draws it, the pages of the command that keeps the result. */
  private drawnOnto: KeptPage[] | undefined;
  /** The node's `blank` that its page was last started from. */
  private blank: Rgba | undefined;

  constructor(
    readonly node: TargetNode,
    private readonly owner: FrameBuilder,
  ) {
    this.builder = new ViewBuilder(node, owner.primitives, owner.extensions, owner.counters);
  }

  get inputs(): ViewInputs {
    return (this.known ??= new ViewInputs(this.builder.context));
  }

  forgetInputs(): void {
    this.known = undefined;
  }

  /** Adds its passes to the frame. Returns false if the GPU cannot hold the texture. */
  encode(everything: boolean): boolean {
    const { builder, node } = this;
    const { frame, textures, indices, placements } = builder.context;
    const region = textures.acquire(node.bitmap, true, null);
    if (this.region) this.region.users--;
    this.region = region;
    if (region.width === 0) return false;
    if (everything) this.blank = undefined;
    builder.encode(everything);
    const { info } = builder.target;
    const command: KeepCommand = { kind: 'keep', source: info.id, fromPage: false, pages: (this.drawnOnto = []) };
    frame.command(command, info, { viewport: node.view.viewport, indices: indices.id, placements: placements.id });
    return true;
  }

  /** Says which pages get its picture. Call when all of this frame's pages have been made. */
  endFrame(): void {
    const { node, region, drawnOnto, filled } = this;
    const { frame } = this.builder.context;
    if (!region?.width) return;
    if (drawnOnto) filled.clear();
    if (drawnOnto && node.accumulates && this.blank !== node.blank) {
      const pages = [{ texture: region.page.id, trilinear: undefined }];
      const upload: KeepCommand = { kind: 'keep', source: NONE, fromPage: false, fill: node.blank, pages };
      frame.upload(upload, 0);
      this.blank = node.blank;
    }
    const lacking = this.owner.textures.regionsOf(region.bitmap).filter(({ page }) => !filled.has(page));
    const pages = lacking.map(({ page }) => {
      filled.add(page);
      return { texture: page.id, trilinear: page.mipmapped ? !!page.sampler : undefined };
    });
    if (drawnOnto) drawnOnto.push(...pages);
    else if (pages.length > 0) {
      const upload: KeepCommand = { kind: 'keep', source: region.page.id, fromPage: true, pages };
      frame.upload(upload, 0);
    }
    this.drawnOnto = undefined;
  }

  release(): void {
    const { passes, target, context } = this.builder;
    passes.release();
    for (const id of [context.indices.id, context.placements.id, target.info.id]) context.frame.release(id);
    if (this.region) this.region.users--;
  }
}
