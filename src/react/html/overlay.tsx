// A scene's reconciler cannot render DOM elements. So each `<Html>` hands its children to the overlay of its root, which
// react-dom renders: in the tree of the `<Canvas>`, or else in a root of its own.
import { Suspense, useLayoutEffect, useSyncExternalStore, type ReactNode } from 'react';
import type { HtmlElement } from '../../elements/html.js';
import type { Stage } from '../../runtime/stage.js';
import type { Mounted } from '../context.js';
import { getReconciler } from '../reconciler.js';
import { overlaySlots } from '../roots.js';
import { HtmlEvents } from './html-events.js';
import { Pin } from './pin.js';

const overlays = /* @__PURE__ */ new WeakMap<Stage, Overlay>();

/** The DOM over one canvas. It is made for the first `<Html>`. A scene with no page, such as one in a worker, has none. */
export function overlayOf({ root, stage }: Mounted): Overlay | undefined {
  let overlay = overlays.get(stage);
  const { canvas } = stage.scene.inputs;
  if (overlay || !canvas) return overlay;
  overlays.set(stage, (overlay = new Overlay(stage, canvas)));
  const layer = <Layer overlay={overlay} />;
  if (overlaySlots.has(root)) overlaySlots.get(root)!(layer);
  else stage.scene.loads.track(renderAlone(layer, stage), overlay);
  return overlay;
}

async function renderAlone(layer: ReactNode, stage: Stage): Promise<void> {
  try {
    // These are CommonJS, and some bundlers give an import() of such a module no export but the default.
    const { createRoot } = (await import('react-dom/client')).default;
    const { flushSync } = (await import('react-dom')).default;
    if (stage.disposed) return;
    // All that it renders goes through portals, so its own container stays empty.
    const root = createRoot(document.createElement('div'));
    stage.observers.add({ changed() {}, disposed: () => queueMicrotask(() => root.unmount()) });
    flushSync(() => root.render(layer));
  } catch (cause) {
    stage.report(new Error('<Html> needs react-dom, which could not be loaded.', { cause }));
  }
}

class Overlay {
  readonly pins = new Set<Pin>();
  readonly events = new WeakMap<Pin, HtmlEvents>();
  /** A test's document has no such observer, and no sizes. */
  readonly resizes = 'ResizeObserver' in globalThis ? new ResizeObserver(() => this.place()) : undefined;
  /** The pins as of the last commit of the scene. */
  private published: readonly Pin[] = [];
  private readonly listeners = new Set<() => void>();
  private nextKey = 0;

  constructor(
    readonly stage: Stage,
    private readonly canvas: HTMLCanvasElement,
  ) {
    stage.observers.add({
      changed: () => {
        this.place();
        if (this.pins.size < this.published.length) this.publish();
      },
    });
  }

  add(node: HtmlElement): Pin {
    const pin = new Pin(this.nextKey++, node, this);
    this.pins.add(pin);
    this.events.set(pin, new HtmlEvents(pin, this.stage, this.canvas));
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

  /** Lays each pin on its node. All are measured between the writes, so that the page is laid out once. */
  place(): void {
    const { canvas, published } = this;
    if (published.length === 0) return;
    const { width, height } = this.stage.scene.viewport;
    const scale = { x: canvas.clientWidth / width || 1, y: canvas.clientHeight / height || 1 };
    const { fontSize, userSelect, webkitUserSelect } = getComputedStyle(canvas);
    const select = (userSelect ?? webkitUserSelect) === 'none' ? 'none' : 'text';
    for (const pin of published) pin.prepare({ fontSize, userSelect: select, webkitUserSelect: select });
    for (const pin of published) pin.measure(scale);
    for (const pin of published) pin.place(scale);
  }
}

const PIN_STYLE = { position: 'absolute', left: 0, top: 0, width: 'max-content', transformOrigin: '0 0' } as const;

function Layer({ overlay }: { overlay: Overlay }): ReactNode {
  const pins = useSyncExternalStore(overlay.subscribe, overlay.snapshot);
  useLayoutEffect(() => overlay.place());
  return pins.map((pin) => {
    const contents = (
      <div
        ref={pin.observe}
        style={PIN_STYLE}
        // An input whose value is state in the scene must have the new one before react-dom resets it, and its caret.
        onChange={() => overlay.stage.commit()}
        {...overlay.events.get(pin)!.handlers}
      >
        <Suspense>{pin.content}</Suspense>
      </div>
    );
    // A portal is the same object in every renderer, and react-dom may not have been loaded here.
    return getReconciler().createPortal(contents, pin.port, null, String(pin.key)) as unknown as ReactNode;
  });
}
