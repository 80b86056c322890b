import type { Load, Loader } from '../assets/library.js';
import { LOOK, type SceneNode } from '../scene/node.js';
import { warn } from '../scene/warn.js';

export interface SourceProps<Asset> {
  /** Runs when the URL in `src` has loaded. */
  onLoad?: ((asset: Asset) => void) | undefined;
  /** Runs when the URL in `src` has failed. What was drawn before stays. */
  onError?: ((error: Error) => void) | undefined;
}

/** A node whose `src` is an asset, or a URL that loads as an `<img>` does. */
export interface SourceNode<Asset> extends SceneNode {
  readonly values: SceneNode['values'] & SourceProps<Asset> & { src: string | Asset | undefined };
  /** What is drawn now. */
  asset: Asset | undefined;
  /** The load that `src` last asked for. */
  request: Load<Asset> | null;
}

const NO_OPTIONS = {};

/** Follows `src`, after it has changed or the node has mounted. */
export function followSource<Asset>(node: SourceNode<Asset>, loader: Loader<Asset, object>): void {
  const { scene, values } = node;
  dropSource(node);
  if (typeof values.src !== 'string') {
    node.asset = values.src;
    return;
  }
  const load = scene.library.request(loader, values.src, NO_OPTIONS);
  if (load.state === 'done') {
    node.asset = load.value;
    if (!values.onLoad) return;
  }
  node.request = load;
  const arrive = () => {
    if (node.request !== load) return;
    if (load.error) {
      scene.loads.fail(node, load.error);
      if (values.onError) values.onError(load.error);
      else if (scene.firstWarning(load.url)) warn(`<${node.element}>: ${load.error.message}`);
    } else {
      node.asset = load.value;
      node.touch(LOOK);
      values.onLoad?.(load.value!);
    }
  };
  scene.loads.track(
    load.settled.then(arrive).catch((error: unknown) => scene.host.report(error)),
    node,
  );
}

export function dropSource<Asset>(node: SourceNode<Asset>): void {
  if (!node.request) return;
  node.request = null;
  node.scene.loads.withdraw(node);
}
