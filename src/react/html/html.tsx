import { FiberProvider, useContextMap } from 'its-fine';
import { useImperativeHandle, useInsertionEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import type { Nullable } from '../../elements/element.js';
import { HtmlHost, type HtmlNode, type HtmlProps } from '../../elements/html.js';
import { useMounted } from '../context.js';
import { overlayOf } from './overlay.js';
import type { Pin } from './pin.js';

/** Shows DOM children at its place in the scene, over the canvas. */
export function Html(props: Nullable<HtmlProps>): ReactNode {
  useMounted('<Html>');
  return (
    <FiberProvider>
      <BridgedHtml {...props} />
    </FiberProvider>
  );
}

function BridgedHtml({ children, ref, ...props }: Nullable<HtmlProps>): ReactNode {
  const mounted = useMounted('<Html>');
  const node = useRef<HtmlNode>(null);
  const [life] = useState((): { pin?: Pin | undefined } => ({}));
  let content = children;
  for (const [Context, value] of useContextMap()) content = <Context value={value as unknown}>{content}</Context>;

  useImperativeHandle(ref, () => node.current!, []);
  useLayoutEffect(() => {
    (life.pin ??= overlayOf(mounted)?.add(node.current as never))?.show(content);
  });
  // A layout clean-up would also run when Suspense or Activity only hides it, and its children would lose their state.
  useInsertionEffect(() => () => life.pin?.remove(), [life]);
  return <HtmlHost {...props} ref={node} />;
}
