import { FiberProvider } from 'its-fine';
import {
  useImperativeHandle,
  useInsertionEffect,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
  type CSSProperties,
  type HTMLAttributes,
  type ReactNode,
  type Ref,
} from 'react';
import type { Root } from '../react/root.js';
import { overlaySlots, useHost } from '../react/roots.js';
import { checkReact } from '../react/version.js';
import { OPTION_RULES, type RootOptions } from '../runtime/options.js';
import { sameValue } from '../scene/prop.js';
import { RATIO_PROPERTY } from './aspect-ratio.js';
import { useBridge } from './bridge.js';
import { NoWebGL2Error } from './context.js';
import { openRoot } from './create-root.js';
import { connect } from './input.js';

export interface CanvasProps extends RootOptions, HTMLAttributes<HTMLDivElement> {
  /** Shown where there is no WebGL2. Without it, that is an error. */
  fallback?: ReactNode;
  /** Gets the root. */
  ref?: Ref<Root> | undefined;
}

/** A scene in a react-dom tree: a `div`, which takes DOM props, around a canvas. */
export function Canvas(props: CanvasProps): ReactNode {
  checkReact();
  return (
    <FiberProvider>
      <BridgedCanvas {...props} />
    </FiberProvider>
  );
}

interface Life {
  root: Root | null;
  /** What the root was last given. */
  options: Record<string, unknown>;
  removed: boolean;
}

function BridgedCanvas({ children, fallback, ref, style, ...rest }: CanvasProps): ReactNode {
  const options: Record<string, unknown> = {};
  const domProps: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(rest))
    (name in OPTION_RULES ? options : domProps)[name] = value ?? undefined;

  const host = useHost();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [life] = useState((): Life => ({ root: null, options: {}, removed: false }));
  const [unsupported, setUnsupported] = useState(false);
  const [overlay, setOverlay] = useState<ReactNode>(null);
  // A strict policy blocks a style in markup, so the server's has none of ours. The canvas's size holds its place.
  const inMarkup = useSyncExternalStore(
    subscribeToNothing,
    () => false,
    () => true,
  );
  const [reserved] = useState(
    inMarkup && !rest.fit ? { width: rest.width ?? undefined, height: rest.height ?? undefined } : {},
  );
  const { scene, ...mountOptions } = useBridge(children);

  // Layout and passive clean-ups also run when Suspense or Activity only hides the canvas. This one does not.
  useInsertionEffect(
    () => () => {
      life.removed = true;
      // No state may be set from here, so the layout clean-up does the work, unless a hidden canvas has none left.
      queueMicrotask(() => life.root?.unmount());
    },
    [life],
  );
  useLayoutEffect(() => () => (life.removed ? life.root?.unmount() : undefined), [life]);

  // oxlint-disable-next-line react-hooks/exhaustive-deps -- Every render goes to the scene, and the state is set once.
  useLayoutEffect(() => {
    if (unsupported) return;
    if (life.root) {
      // Only what has changed is passed on, so that what was set through the ref lasts.
      const changed = Object.keys(OPTION_RULES).filter((name) => !sameValue(options[name], life.options[name]));
      if (changed.length > 0) life.root.configure(Object.fromEntries(changed.map((name) => [name, options[name]])));
    } else {
      try {
        const element = canvas.current!;
        if (inMarkup) applyStyles(element, frameStyle(options));
        life.root = connect(
          host?.open(element, options, mountOptions) ?? openRoot(element, options, mountOptions),
          element,
        );
        overlaySlots.set(life.root, setOverlay);
      } catch (error) {
        if (!(error instanceof NoWebGL2Error) || fallback === undefined) throw error;
        setUnsupported(true);
        return;
      }
    }
    life.options = options;
    life.root.render(scene);
  });
  useImperativeHandle(ref, () => life.root!, [life]);

  return (
    <div {...domProps} style={inMarkup ? style : { ...frameStyle(options), ...style }}>
      {unsupported ? (
        fallback
      ) : (
        <canvas ref={canvas} {...reserved} style={inMarkup ? undefined : { display: 'block' }} />
      )}
      {overlay}
    </div>
  );
}

const subscribeToNothing = () => () => {};

/** Styles markup that is being hydrated, so that it can be measured before React renders it again. */
function applyStyles(canvas: HTMLCanvasElement, frame: CSSProperties): void {
  const { style } = canvas.parentElement!;
  canvas.style.display = 'block';
  for (const [name, value] of Object.entries(frame)) style[name as 'width'] ||= value as string;
}

function frameStyle({ width, height, fit }: RootOptions): CSSProperties {
  const side = (given: number | undefined) => (fit || given === undefined ? '100%' : `${given}px`);
  const style: CSSProperties = { position: 'relative', overflow: 'hidden', width: side(width), height: side(height) };
  // In a parent whose own height comes from its contents, this gives the canvas one.
  const ratio = width && height ? `${width} / ${height}` : '4 / 3';
  if (style.height === '100%') style.aspectRatio = `var(${RATIO_PROPERTY}, ${ratio})`;
  return style;
}
