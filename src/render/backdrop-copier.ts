import type { CopyCommand } from '../frame/commands.js';
import { NONE, type Command } from '../frame/frame.js';
import { Box } from '../math/box.js';
import { narrow } from '../math/clip.js';
import { Pool } from '../math/pool.js';
import type { RenderTarget } from './render-target.js';

/** Each neighbour is compared with all that share its copy, so a copy serves no more than this. */
const MOST_SHARING = 256;

const whole = /* @__PURE__ */ new Box();

/** Copies what is under the draws whose blend reads it. Neighbours that do not overlap share a copy. */
export class BackdropCopier {
  private readonly copies = new Pool(
    () => ({ kind: 'copy' as const, scissored: true, scissor: new Box(), backdrop: 0 }) satisfies CopyCommand,
  );
  /** What has been drawn since the last copy, in pixels of its target. */
  private readonly drawn = new Pool(() => new Box());
  private readonly area = new Box();

  beginFrame(): void {
    this.copies.length = 0;
  }

  /** Returns the backdrop that will hold these pixels of the canvas when the next draw into `target` is made. */
  copyUnder(target: RenderTarget, { left, top, right, bottom }: Box): number {
    const { drawn, area, copies } = this;
    const { offsetX, offsetY, info } = target;
    narrow(
      area.set(left + offsetX, top + offsetY, right + offsetX, bottom + offsetY),
      whole.set(0, 0, info.width, info.height),
    );
    // A draw that reaches no pixel still needs a backdrop to name.
    if (area.empty) area.set(0, 0, 1, 1);
    if (!this.canShare(target)) {
      const copy = copies.take();
      copy.scissor.clear();
      copy.backdrop = target.backdrops;
      target.commands.push(copy);
      drawn.length = 0;
    }
    drawn.take().clear().add(area);
    copies.last!.scissor.add(area);
    return target.backdrops;
  }

  /** Whether the last copy is still true of `area`: only such draws have followed it, and none was there. */
  private canShare({ commands, backdrops }: RenderTarget): boolean {
    const { drawn, copies } = this;
    let at = commands.length - 1;
    while (at >= 0 && ((commands.at(at) as Command & { mixesWith?: number }).mixesWith ?? NONE) !== NONE) at--;
    if (at < 0 || commands.at(at) !== copies.last || copies.last.backdrop !== backdrops || drawn.length >= MOST_SHARING)
      return false;
    for (let i = 0; i < drawn.length; i++) if (drawn.at(i).overlaps(this.area)) return false;
    return true;
  }
}
