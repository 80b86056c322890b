import type { Framebuffer2D, Texture2D } from 'regl';
import { PATIENCE } from '../../backends/target-pool.js';
import type { GlContext } from '../../backends/webgl/context.js';
import type { Executor } from '../../backends/webgl/executor.js';
import type { GlProgram } from '../../backends/webgl/program.js';
import { HEADER, ONE_TRIANGLE, WHOLE_TARGET } from '../../backends/webgl/shader-parts.js';
import { MIX } from '../../frame/blend-modes.js';
import { NONE } from '../../frame/frame.js';
import type { KeepCommand, ReadCommand } from './command.js';
import { PageReader, type PageRequest } from './page-reader.js';

// A target has its bottom row first, and a page its top row. A page may be larger than the picture.
export const KEEP = `${HEADER}
uniform sampler2D picture;
uniform bool flips;
uniform vec4 fill;
out vec4 result;
void main() {
  ivec2 size = textureSize(picture, 0), at = min(ivec2(gl_FragCoord), size - 1);
  vec4 d = texelFetch(picture, ivec2(at.x, flips ? size.y - 1 - at.y : at.y), 0) + fill;
  result = vec4(d.rgb, max(max(d.r, d.g), max(d.b, d.a)));
}`;

const CLEAR = [0, 0, 0, 0] as const;

/** Copies the pictures of render textures onto their pages, and reads those back. */
export class KeepExecutor implements Executor {
  static readonly kinds = ['keep', 'read'];
  readonly bytes = 0;
  private readonly program: GlProgram;
  private readonly framebuffers = new Map<Texture2D, { framebuffer: Framebuffer2D; usedIn: number }>();
  private readonly reader: PageReader;
  private frames = 0;

  constructor(private readonly context: GlContext) {
    this.program = context.device.program(WHOLE_TARGET, KEEP);
    this.reader = new PageReader(context.device);
  }

  execute(command: KeepCommand | ReadCommand): number {
    if (command.kind === 'keep') return this.keep(command);
    this.reader.read(this.requestFor(command));
    return 0;
  }

  destroy(): void {
    this.reader.destroy();
  }

  private keep({ source, fromPage, fill = CLEAR, pages, backup }: KeepCommand): number {
    const { context } = this;
    const { device, textures } = context;
    const picture = fromPage ? textures.get(source) : context.pictureOf(source, NONE);
    for (const { texture, trilinear } of pages) {
      const page = textures.get(texture);
      device.state.setTarget({ framebuffer: this.framebufferOf(page), width: page.width, height: page.height }, null);
      device.state.setBlend(MIX, 0);
      device.state.setDepth(false, false);
      device.draw(this.program, ONE_TRIANGLE, { picture, flips: !fromPage, fill });
      if (trilinear !== undefined) textures.generateMipmaps({ kind: 'mipmaps', texture, trilinear });
    }
    if (backup) this.reader.backUp(backup.texture, this.requestFor(backup));
    return pages.length;
  }

  private requestFor({ texture, width, height, sink }: Omit<ReadCommand, 'kind'>): PageRequest {
    const { textures, resources } = this.context;
    const framebuffer = () => (textures.has(texture) ? this.framebufferOf(textures.get(texture)) : undefined);
    return { width, height, sink: resources.get(sink), framebuffer };
  }

  endFrame(): void {
    this.frames++;
    for (const [page, { framebuffer, usedIn }] of this.framebuffers)
      if (this.frames - usedIn > PATIENCE && this.framebuffers.delete(page)) framebuffer.destroy();
  }

  private framebufferOf(color: Texture2D): Framebuffer2D {
    const framebuffer =
      this.framebuffers.get(color)?.framebuffer ??
      this.context.device.createFramebuffer({ color, depthStencil: false });
    this.framebuffers.set(color, { framebuffer, usedIn: this.frames });
    return framebuffer;
  }
}
