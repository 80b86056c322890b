import type { ReactNode } from 'react';
import { badValue } from '../assets/rules.js';
import { MaskHost, MaskShape, type MaskProps } from '../elements/mask.js';
import { useMounted } from './context.js';

/** A component, since only React can render the elements in `shape`. */
export function Mask({ shape, children, ...props }: MaskProps): ReactNode {
  useMounted('<Mask>');
  if (typeof shape !== 'object' && shape !== false) {
    throw badValue('<Mask>', 'shape', shape, 'Expected a scene element, such as shape={<Circle radius={40} />}.');
  }
  return (
    <MaskHost {...props}>
      <MaskShape>{shape}</MaskShape>
      {children}
    </MaskHost>
  );
}
