import type { ReactNode } from 'react';
import type { Picture } from '../backends/cpu/renderer.js';
import type { SceneNode } from '../elements/common.js';
import type { Root } from '../react/root.js';
import { stages } from '../react/roots.js';
import type { PictureOptions } from '../runtime/export.js';
import { OPTION_RULES, type RootOptions, withoutNulls } from '../runtime/options.js';
import type { Stage } from '../runtime/stage.js';
import type { SceneNode as Node } from '../scene/node.js';
import { aPositiveNumber, aSize, badValue, checkOptions, oneOf, show } from '../validate/rules.js';
import { acted, actedAsync } from './act.js';
import { refuseUnknownPixel } from './contributors.js';
import { encodePng } from './images.js';
import { ASSET_RULES, type AssetOptions, HeadlessLibrary } from './library.js';
import { type PointerMethods, pointerMethods } from './pointer.js';
import { type HeadlessPlatform, openHeadlessRoot, type ShaderOptions } from './root.js';

/** The options of a headless scene. */
export interface HeadlessOptions extends RootOptions, AssetOptions, ShaderOptions {}

/** A scene with no GPU. Time moves only when it is told to, and each method is wrapped in `act`. */
export interface HeadlessScene
  extends PointerMethods, Pick<Root, 'drawList' | 'stats' | 'hitTest' | 'ready' | 'configure' | 'unmount'> {
  /** Runs one frame, or with `step`, frames of that many seconds. */
  advance(this: void, seconds: number, options?: { step?: number | undefined }): void;
  /** The one node of that name, drawn or not. It throws if there is none, or more than one. */
  getByName<Type extends SceneNode = SceneNode>(this: void, name: string | RegExp): Type;
  /** The same, but with none it gives `null`. */
  queryByName<Type extends SceneNode = SceneNode>(this: void, name: string | RegExp): Type | null;
  /** In tree order. It throws if there is none. */
  getAllByName<Type extends SceneNode = SceneNode>(this: void, name: string | RegExp): Type[];
  /** `[r, g, b, a]` in 0..255, with straight alpha, at that pixel's centre. It throws over your own GLSL. */
  pixel(this: void, x: number, y: number): [red: number, green: number, blue: number, alpha: number];
  /** The picture that a browser would draw. It throws if that shows your own GLSL. */
  readPixels(this: void, options?: PictureOptions): Picture;
  /** The same as the bytes of a file. In Node, they are a `Buffer`. */
  toPng(this: void, options?: PictureOptions): Uint8Array<ArrayBuffer>;
  /** Renders another element in its place. */
  rerender(this: void, element: ReactNode): void;
}

export const sceneStages = /* @__PURE__ */ new WeakMap<object, Stage>();

function pixelOf(stage: Stage, x: number, y: number): ReturnType<HeadlessScene['pixel']> {
  const { width, height, deviceWidth, deviceHeight } = stage.scene.viewport;
  if (!(x >= 0 && y >= 0 && x < width && y < height))
    throw badValue('pixel()', 'x, y', [x, y], `The scene is ${width} x ${height}.`);
  acted(() => stage.refresh(true));
  const left = Math.min(Math.floor(((Math.floor(x) + 0.5) * deviceWidth) / width), deviceWidth - 1);
  const top = Math.min(Math.floor(((Math.floor(y) + 0.5) * deviceHeight) / height), deviceHeight - 1);
  const rect = { left, top, right: left + 1, bottom: top + 1 };
  const { data } = (stage.platform as HeadlessPlatform).readPixels(stage.builder.canvas.targetId, rect, false);
  refuseUnknownPixel(stage, Math.floor(x), Math.floor(y));
  return [data[0]!, data[1]!, data[2]!, data[3]!];
}

function namedIn(node: Node, found: Node[] = []): Node[] {
  if (node.values.name !== undefined) found.push(node);
  for (let child = node.firstChild; child; child = child.nextSibling) namedIn(child, found);
  return found;
}

export function sceneFor(root: Root): HeadlessScene {
  const stage = stages.get(root)!;

  function find(name: string | RegExp, least: number, most: number): never[] {
    acted(() => stage.guard(stage.commit));
    const named = namedIn(stage.scene.root);
    const found = named.filter(({ values }) =>
      typeof name === 'string' ? values.name === name : values.name!.search(name) >= 0,
    );
    const wanted = typeof name === 'string' ? show(name) : String(name);
    if (found.length > most) throw new Error(`${found.length} nodes are named ${wanted}. Use getAllByName().`);
    if (found.length >= least) return found as never[];
    const names = [...new Set(named.map(({ values }) => show(values.name)))];
    throw new Error(`No node is named ${wanted}. The names in the scene: ${names.slice(0, 40).join(', ') || 'none'}.`);
  }

  const scene: HeadlessScene = {
    ...pointerMethods(stage),
    drawList: () => acted(() => root.drawList()),
    stats: () => acted(() => root.stats()),
    hitTest: (x, y) => acted(() => root.hitTest(x, y)),
    configure: (options) => acted(() => root.configure(options)),
    rerender: (element) => acted(() => root.render(element)),
    unmount: () => acted(() => root.unmount()),
    async ready() {
      // What the tree around a canvas does when a load ends is committed after `act`, and may start more.
      do await actedAsync(() => root.ready());
      while (stage.scene.loads.busy);
    },
    advance(seconds, options = {}) {
      if (!aSize.accepts(seconds)) throw badValue('advance()', 'seconds', seconds, aSize.expected);
      checkOptions('advance()', options, { step: aPositiveNumber });
      const { step = seconds } = options;
      const count = Math.max(Math.ceil(seconds / step - 1e-9) || 1, 1);
      const rest = seconds - step * (count - 1);
      for (let i = 1; i <= count; i++)
        acted(() => root.advance(i < count || Math.abs(rest - step) < 1e-9 ? step : rest));
    },
    getByName: (name) => find(name, 1, 1)[0]!,
    queryByName: (name) => find(name, 0, 1)[0] ?? null,
    getAllByName: (name) => find(name, 1, Infinity),
    pixel: (x, y) => pixelOf(stage, x, y),
    readPixels: (options) => acted(() => root.readPixels(options)),
    toPng: (options) => encodePng(scene.readPixels(options)),
  };
  sceneStages.set(scene, stage);
  return scene;
}

/** Splits off the options that are about assets. */
export function readOptions(subject: string, options: HeadlessOptions) {
  checkOptions(subject, withoutNulls(options), { ...OPTION_RULES, ...ASSET_RULES, shaders: oneOf(['throw', 'skip']) });
  const { publicDir, assets, nativeCanvas, ...rootOptions } = options;
  return { library: new HeadlessLibrary({ publicDir, assets, nativeCanvas }), rootOptions };
}

/** Mounts scene elements with no canvas, 800 x 600 unless told. For a component with a `<Canvas>`, use `Headless`. */
export function renderScene(element: ReactNode, options: HeadlessOptions = {}): HeadlessScene {
  const { library, rootOptions } = readOptions('renderScene()', options);
  const scene = sceneFor(openHeadlessRoot('The scene', library, rootOptions, {}));
  scene.rerender(element);
  return scene;
}
