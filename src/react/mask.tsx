import { useState, type ReactNode } from 'react';
import type { Nullable, SceneElement } from '../elements/element.js';
import { MaskHost, MaskShape, type MaskProps } from '../elements/mask.js';
import { useMounted } from './context.js';

/** A component, since only React can render the elements in `shape`. */
function MaskComponent({ shape, children, ...props }: Nullable<MaskProps>): ReactNode {
  useMounted('<Mask>');
  /** A shape that came through the ref, and the prop that it replaced. */
  const [written, setWritten] = useState<{ shape: ReactNode; over: ReactNode }>();
  const onShape = (next: ReactNode) =>
    (next !== shape || written) && setWritten(next === shape ? undefined : { shape: next, over: shape });
  return (
    <MaskHost {...props} onShape={onShape} shape={shape}>
      <MaskShape>{written && written.over === shape ? written.shape : shape}</MaskShape>
      {children}
    </MaskHost>
  );
}

/** Shows its children only where `shape` is. Glows and shadows inside still blend with what is behind. */
export const Mask: SceneElement<MaskProps> = MaskComponent;
