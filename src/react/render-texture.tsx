import { use, useMemo, type ReactNode } from 'react';
import { createRenderTexture, type RenderTextureOptions } from '../assets/render-texture.js';
import type { Texture } from '../assets/texture.js';
import type { Nullable, SceneElement } from '../elements/element.js';
import { aRenderTexture, RenderTextureHost, Underlay, type RenderTextureProps } from '../elements/render-texture.js';
import { badValue } from '../validate/rules.js';
import { SceneContext, TextureSizeContext, useMounted } from './context.js';

/** A texture of this size in logical pixels, for a `<RenderTexture>` to draw into. It lasts until the arguments change. */
export function useRenderTexture(width: number, height: number, options: RenderTextureOptions = {}): Texture {
  const stage = use(SceneContext)?.stage;
  const written = JSON.stringify(options);
  return useMemo(() => {
    const viewport = stage?.scene.viewport;
    const ratio = !viewport || viewport.pixelArt ? 1 : viewport.deviceWidth / viewport.width || stage.size.pixelRatio;
    const own = JSON.parse(written) as RenderTextureOptions;
    // A canvas's pixels are rounded, so its ratio may be a little over a whole number.
    return createRenderTexture('useRenderTexture()', width, height, own, Math.max(Math.ceil(ratio - 0.05), 1));
  }, [stage, width, height, written]);
}

function RenderTextureComponent({ children, ...props }: Nullable<RenderTextureProps>): ReactNode {
  useMounted('<RenderTexture>');
  const { texture } = props;
  if (!aRenderTexture.accepts(texture)) throw badValue('<RenderTexture>', 'texture', texture, aRenderTexture.expected);
  const size = useMemo(
    () => ({ width: texture.width, height: texture.height, pixelRatio: texture.resolution }),
    [texture],
  );
  return (
    <RenderTextureHost {...props}>
      {props.accumulate && <Underlay />}
      <TextureSizeContext value={size}>{children}</TextureSizeContext>
    </RenderTextureHost>
  );
}

/** Draws its children into a texture, and not on the canvas: first, and then only when they change. */
export const RenderTexture: SceneElement<RenderTextureProps> = RenderTextureComponent;
