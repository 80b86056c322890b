import type { Texture } from '../../assets/texture.js';
import type { Box } from '../../math/box.js';
import { Quad } from '../../scene/quad.js';
import { emitPicture } from './picture.js';

const WHOLE = { alpha: false, slice: 0, tile: false, tileOffsetX: 0, tileOffsetY: 0 };

/** The one quad that stretches a texture over an area, or `null` if it has nothing to show. No texture is plain white. */
export function quadOf({ texture, area }: { readonly texture: Texture | null; readonly area: Box }): Quad | null {
  const quad = new Quad();
  let made = !texture?.frame;
  if (made) quad.setImage(texture && texture.bitmap, area.left, area.top, area.right, area.bottom);
  else emitPicture({ quad, add: () => (made = true) }, texture!, area, WHOLE);
  return made ? quad : null;
}
