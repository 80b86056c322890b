// A scene's reconciler cannot render DOM elements. So each `<Html>` hands its children to the overlay of its root, which
// react-dom renders: in the tree of the `<Canvas>`, or else in a root of its own.
import { Suspense, useLayoutEffect, useSyncExternalStore, type ReactNode, type SyntheticEvent } from 'react';
import type { HtmlValues } from '../../elements/html.js';
import { dispatch, type Native } from '../../runtime/events.js';
import type { Stage } from '../../runtime/stage.js';
import { FOCUS_HANDLERS, POINTER_HANDLERS, type HandlerName } from '../../scene/input-values.js';
import type { SceneNode } from '../../scene/node.js';
import type { Mounted } from '../context.js';
import { liveRoots, overlaySlots } from '../roots.js';
import { Pin } from './pin.js';

const overlays = /* @__PURE__ */ new WeakMap<Stage, Overlay>();

/** The DOM over one canvas. It is made for the first `<Html>`. */
export function overlayOf({ root, stage }: Mounted): Overlay {
  let overlay = overlays.get(stage);
  if (overlay) return overlay;
  // A scene with no page, such as one in a worker, shows none of it.
  const canvas = liveRoots.list.find((live) => live.root === root)?.canvas;
  overlays.set(stage, (overlay = new Overlay(stage, canvas)));
  const layer = <Layer overlay={overlay} />;
  if (overlaySlots.has(root)) overlaySlots.get(root)!(layer);
  else if (canvas) stage.scene.loads.track(renderBeside(canvas, layer, stage), overlay);
  return overlay;
}

async function renderBeside(canvas: HTMLCanvasElement, layer: ReactNode, stage: Stage): Promise<void> {
  try {
    // These are CommonJS, and some bundlers give an import() of such a module no export but the default.
    const { createRoot } = (await import('react-dom/client')).default;
    const { flushSync } = (await import('react-dom')).default;
    if (stage.disposed) return;
    const container = document.createElement('div');
    container.style.display = 'contents';
    const root = createRoot(container);
    stage.observers.add({
      changed: () => container.parentNode === canvas.parentNode || canvas.after(container),
      disposed() {
        container.remove();
        queueMicrotask(() => root.unmount());
      },
    });
    stage.notify();
    flushSync(() => root.render(layer));
  } catch (cause) {
    stage.report(new Error('<Html> needs react-dom, which could not be loaded.', { cause }));
  }
}

class Overlay {
  readonly pins = new Set<Pin>();
  element: HTMLElement | null = null;
  /** The pins as of the last commit of the scene. */
  private published: readonly Pin[] = [];
  private readonly listeners = new Set<() => void>();
  private nextKey = 0;

  constructor(
    readonly stage: Stage,
    private readonly canvas: HTMLCanvasElement | undefined,
  ) {
    stage.observers.add({
      changed: () => {
        this.place();
        if (this.pins.size < this.published.length) this.publish();
      },
    });
  }

  add(node: SceneNode<HtmlValues>): Pin {
    const pin = new Pin(this.nextKey++, node, this);
    this.pins.add(pin);
    return pin;
  }

  publish(): void {
    this.published = [...this.pins];
    for (const listener of this.listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  readonly snapshot = (): readonly Pin[] => this.published;

  /** Lays the overlay on the canvas, and each pin on its node. */
  place(): void {
    const { element, canvas, published } = this;
    if (!element || !canvas || published.length === 0) return;
    const { width, height } = this.stage.scene.viewport;
    const { offsetLeft, offsetTop, clientWidth, clientHeight } = canvas;
    const box = {
      left: `${offsetLeft}px`,
      top: `${offsetTop}px`,
      width: `${clientWidth}px`,
      height: `${clientHeight}px`,
    };
    Object.assign(element.style, box);
    for (const pin of published) pin.place({ x: clientWidth / width || 1, y: clientHeight / height || 1 });
  }

  /** Runs a handler of the `<Html>` itself, for an event in its contents. */
  forward(name: HandlerName, { node }: Pin, { nativeEvent }: SyntheticEvent): void {
    const { clientX = 0, clientY = 0 } = nativeEvent as Partial<MouseEvent>;
    const { left, top, width, height } = this.element!.getBoundingClientRect();
    const { viewport } = node.scene;
    const x = (clientX - left) * (width ? viewport.width / width : 1);
    const y = (clientY - top) * (height ? viewport.height / height : 1);
    this.stage.pointers.run(() => dispatch(name, node, { x, y, native: nativeEvent as Native }, [node]));
  }
}

function Layer({ overlay }: { overlay: Overlay }): ReactNode {
  const pins = useSyncExternalStore(overlay.subscribe, overlay.snapshot);
  useLayoutEffect(() => overlay.place());
  const handlersOf = (pin: Pin) =>
    Object.fromEntries(
      [...POINTER_HANDLERS, ...FOCUS_HANDLERS]
        .filter((name) => pin.node.input?.[name])
        .map((name) => [name, (event: SyntheticEvent) => overlay.forward(name, pin, event)]),
    );
  return (
    <div
      ref={(element) => void (overlay.element = element)}
      style={{ position: 'absolute', contain: 'paint', pointerEvents: 'none' }}
      // An input whose value is state in the scene must have the new one before react-dom resets it, and its caret.
      onChange={() => overlay.stage.commit()}
    >
      {pins.map((pin) => (
        <div key={pin.key} ref={(element) => void (pin.element = element)} {...handlersOf(pin)}>
          <Suspense>{pin.content}</Suspense>
        </div>
      ))}
    </div>
  );
}
