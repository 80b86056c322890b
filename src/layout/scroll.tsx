import type { ReactNode } from 'react';
import type { Nullable, SceneElement } from '../elements/element.js';
import type { SceneEvent } from '../elements/input.js';
import { MaskShape } from '../elements/mask.js';
import { Rect } from '../elements/shapes/round.js';
import { useMounted } from '../react/context.js';
import { ScrollHost, type ScrollElement, type ScrollProps } from './scroll-node.js';

const GESTURES = [
  'onWheel',
  'onKeyDown',
  'onFocus',
  'onPointerDown',
  'onPointerMove',
  'onPointerUp',
  'onPointerLeave',
  'onPointerCancel',
] as const;

const gesturesOf = ({ currentTarget }: SceneEvent) => (currentTarget as unknown as ScrollElement).gestures;

/** A handler that is not a function is passed on as it is, to be refused by name. */
const wrap = <Event,>(own: unknown, handler: (event: Event) => void) =>
  own && typeof own !== 'function' ? (own as never) : handler;

function ScrollComponent({ children, ...props }: Nullable<ScrollProps>): ReactNode {
  useMounted('<Scroll>');
  // The user's handlers go first, so that they can prevent the scrolling.
  const handlers = GESTURES.map((name) => [
    name,
    wrap(props[name], (event: never) => {
      props[name]?.(event);
      gesturesOf(event)[name](event);
    }),
  ]);
  return (
    <ScrollHost role="group" {...props} {...Object.fromEntries(handlers)}>
      <MaskShape>
        <Rect anchor={0} />
      </MaskShape>
      {children}
    </ScrollHost>
  );
}

/** A `Flex` that clips its contents and scrolls them: by the wheel, by a drag, by keys, and to whatever has the focus. */
export const Scroll: SceneElement<ScrollProps> = ScrollComponent;
