import { Component, createContext, Suspense, type ReactNode } from 'react';
import type { SceneNode } from '../elements/common.js';
import { nodesAt } from '../picking/hits.js';
import { listItems } from '../render/draw-list.js';
import type { ViewBuilder } from '../render/view-builder.js';
import { PICTURE_RULES, takePicture } from '../runtime/export.js';
import type { Stage } from '../runtime/stage.js';
import { aNumber, aSize, aString, badValue, checkOptions } from '../validate/rules.js';
import { ClockContext, SceneContext } from './context.js';
import { CONCURRENT_ROOT, DEFAULT_LANE, getReconciler } from './reconciler.js';
import type { Root } from './root.js';
import { stages } from './roots.js';
import { checkReact } from './version.js';

export interface MountOptions {
  strict?: boolean | undefined;
  /** Takes the errors that no boundary in the scene catches. By default they are thrown or reported. */
  onError?: ((error: unknown) => void) | undefined;
}

/** The parts of a root that depend on where it draws. */
export interface Surface extends Pick<Root, 'configure'> {
  /** The picture of the canvas, or of another target. */
  readPixels(this: void, view?: ViewBuilder): ImageData;
  /** It may give a file of another type than was asked for. */
  encode(image: ImageData, type: string, quality: number | undefined): Promise<Blob | null>;
  /** Runs after the scene has unmounted. */
  release(): void;
}

/** A new value makes React retry every suspended boundary at once, whatever its timers are waiting for. */
const RetryContext = /* @__PURE__ */ createContext(0);

interface CatcherProps {
  children: ReactNode;
  onError: (error: unknown) => void;
}

/** The boundary of last resort. React's own would keep the error to itself inside `act`. */
class Catcher extends Component<CatcherProps, { failed: boolean; children: ReactNode }> {
  override state = { failed: false, children: null };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  static getDerivedStateFromProps({ children }: CatcherProps, state: { children: ReactNode }) {
    return children === state.children ? null : { failed: false, children };
  }

  override componentDidCatch(error: unknown): void {
    this.props.onError(error);
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children;
  }
}

/** Joins React to a stage. */
export function mount(stage: Stage, surface: Surface, options: MountOptions): Root {
  const { strict = false, onError = stage.report } = options;
  checkReact();
  const reconciler = getReconciler();
  const { scene } = stage;
  const container = reconciler.createContainer(
    stage,
    CONCURRENT_ROOT,
    null,
    strict,
    null,
    '',
    onError,
    (error, info) => {
      scene.library.forgive(error);
      if (!(info.errorBoundary instanceof Catcher)) reconciler.defaultOnCaughtError(error, info);
    },
    (error, info) => reconciler.defaultOnRecoverableError(error, info),
    () => {},
    null,
  ) as { pendingLanes: number };

  let content: ReactNode = null;
  let tree: ReactNode = null;
  let retries = 0;

  function update(): void {
    tree = (
      <SceneContext value={mounted}>
        <ClockContext value={scene.clock}>
          <RetryContext value={retries}>
            <Catcher onError={onError}>{content}</Catcher>
          </RetryContext>
        </ClockContext>
      </SceneContext>
    );
    reconciler.updateContainerSync(tree, container);
    flush();
  }

  function flush(): void {
    reconciler.flushSyncWork();
    // State set by a passive effect waits for a later task, unless an urgent update takes it along.
    for (let turn = 0; turn < 20 && container.pendingLanes & DEFAULT_LANE && !reconciler.isAlreadyRendering(); turn++) {
      reconciler.updateContainerSync(tree, container);
      reconciler.flushSyncWork();
    }
  }

  stage.commit = flush;

  function assertMounted(method: string): void {
    if (stage.disposed) throw new Error(`${method}() was called on a root that is unmounted. Create a new root.`);
  }

  function settle(): void {
    if (stage.disposed) return;
    retries++;
    stage.guard(update);
    stage.finish();
  }

  const root: Root = {
    render(element) {
      assertMounted('render');
      content = <Suspense>{element}</Suspense>;
      // A `<Canvas>` renders from an effect, where throwing what was only reported would unmount it.
      if (options.onError) update();
      else stage.guard(update);
    },
    advance(seconds) {
      assertMounted('advance');
      if (!aSize.accepts(seconds)) throw badValue('advance()', 'seconds', seconds, aSize.expected);
      stage.advance(seconds);
    },
    async ready() {
      await scene.loads.drain(settle);
      stage.builder.textures.throwIfFailed();
    },
    readPixels(wanted = {}) {
      assertMounted('readPixels');
      return takePicture('readPixels()', stage, wanted, surface.readPixels);
    },
    async toBlob(wanted = {}) {
      assertMounted('toBlob');
      checkOptions('toBlob()', wanted, { ...PICTURE_RULES, type: aString, quality: aSize });
      const { type = 'image/png', quality, ...rest } = wanted;
      const take = () => (assertMounted('toBlob'), takePicture('toBlob()', stage, rest, surface.readPixels));
      if (scene.loads.busy) await scene.loads.wait(settle);
      let image = take();
      // Text that no view had shown before may have asked for a font.
      if (scene.loads.busy) image = await scene.loads.wait(settle).then(take);
      const blob = await surface.encode(image, type, quality);
      if (blob?.type !== type.toLowerCase()) throw badValue('toBlob()', 'type', type, 'That cannot be written here.');
      return blob;
    },
    drawList() {
      if (stage.disposed) return [];
      stage.refresh();
      return listItems(stage.builder);
    },
    stats() {
      if (stage.disposed) return { items: 0, drawCalls: 0, captures: 0, textures: 0, gpuBytes: 0 };
      stage.refresh();
      return stage.stats();
    },
    hitTest(x, y) {
      checkOptions('hitTest()', { x: x ?? null, y: y ?? null }, { x: aNumber, y: aNumber });
      if (stage.disposed) return [];
      stage.refresh();
      return nodesAt(stage.picker, x, y, 'hittable') as unknown as SceneNode[];
    },
    configure(options) {
      assertMounted('configure');
      surface.configure(options);
    },
    unmount() {
      if (stage.disposed) return;
      content = null;
      try {
        stage.guard(update);
      } finally {
        stage.dispose();
        surface.release();
      }
    },
  };
  const mounted = { root, stage };
  stages.set(root, stage);
  return root;
}
