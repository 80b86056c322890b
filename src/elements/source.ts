import type { Animation } from '../assets/atlas.js';
import type { Load, Loader } from '../assets/library.js';
import { Texture } from '../assets/texture.js';
import * as Dirty from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { rule } from '../validate/rules.js';
import { warn } from '../validate/warn.js';

export interface SourceProps<Asset> {
  /** Runs when the URL in `src` has loaded. */
  onLoad?: ((asset: Asset) => void) | undefined;
  /** Runs when a URL has failed. What was drawn before stays. */
  onError?: ((error: Error) => void) | undefined;
}

export const aPicture = /* @__PURE__ */ rule<string | Texture>(
  'a URL, or a texture from createTexture(), loadTexture() or useTexture()',
  (value) => (typeof value === 'string' && value !== '') || value instanceof Texture,
);

const NO_OPTIONS = {};

/** Follows a prop that holds an asset, or a URL that loads as in an `<img>`. */
export class Source<Asset> {
  /** What is drawn now. */
  asset: Asset | undefined = undefined;
  /** Whether `asset` is not yet the one asked for. */
  pending = false;
  failed = false;
  private request: Load<Asset> | null = null;

  constructor(
    private readonly node: SceneNode,
    private readonly loader: Loader<Asset, never>,
    /** Whether `onLoad` is about this prop. */
    private readonly main: boolean,
    private readonly options: object = NO_OPTIONS,
  ) {}

  /** Call on a mounted node, first and after each change. */
  follow(value: string | Asset | undefined): void {
    const { scene } = this.node;
    this.drop();
    this.pending = this.failed = false;
    if (typeof value !== 'string') {
      this.asset = value;
      return;
    }
    const load = scene.library.request(this.loader, value, this.options as never);
    scene.loads.count(load);
    if (load.state === 'done') this.asset = load.value;
    else this.pending = true;
    if (!this.pending && !this.handlers.onLoad) return;
    this.request = load;
    const arrival = load.settled.then(() => this.request === load && this.arrive(load));
    scene.loads.track(
      arrival.catch((error: unknown) => scene.host.report(error)),
      this,
    );
  }

  drop(): void {
    if (!this.request) return;
    this.request = null;
    this.node.scene.loads.withdraw(this);
  }

  private get handlers(): SourceProps<Asset> {
    return this.node.values as SourceProps<Asset>;
  }

  private arrive(load: Load<Asset>): void {
    const { node, handlers } = this;
    try {
      if (load.error) throw load.error;
      this.asset = load.value;
      this.pending = false;
      node.markDirty(Dirty.Geometry);
      node.onAsset();
    } catch (thrown) {
      const error = thrown as Error;
      this.failed = true;
      node.scene.loads.fail(this, error);
      if (handlers.onError) handlers.onError(error);
      else if (node.scene.firstWarning(error.message)) warn(`<${node.element}>: ${error.message}`);
      return;
    }
    if (this.main) handlers.onLoad?.(load.value!);
  }
}

export const someTextures = /* @__PURE__ */ rule<Animation>(
  'an animation of an atlas, or a list of textures',
  (value) => Array.isArray(value) && value.every((item) => item instanceof Texture),
);
