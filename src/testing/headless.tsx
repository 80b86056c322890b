import type { ReactNode } from 'react';
import { defaultHost, HostContext, type Host } from '../react/roots.js';
import { badValue } from '../validate/rules.js';
import { openHeadlessRoot } from './root.js';
import { readOptions, sceneFor, type HeadlessOptions, type HeadlessScene } from './scene.js';

/** A component that makes each `Canvas` in it headless. */
export type HeadlessWrapper = (props: {
  /** The app. */
  children?: ReactNode;
}) => ReactNode;

const scenes = /* @__PURE__ */ new WeakMap<Element, HeadlessScene>();

function createHost(subject: string, options: HeadlessOptions): Host {
  const { library, rootOptions } = readOptions(subject, options);
  return {
    library,
    open(canvas, own, mount) {
      const given = Object.entries(own).filter(([, value]) => value !== undefined);
      const root = openHeadlessRoot('<Canvas>', library, { ...rootOptions, ...Object.fromEntries(given) }, mount);
      scenes.set(canvas, sceneFor(root));
      return root;
    },
  };
}

/** Makes every `<Canvas>` headless from now on, with no wrapper. Call it in a set-up file. */
export function makeHeadless(options: HeadlessOptions = {}): void {
  defaultHost.current = createHost('makeHeadless()', options);
}

/** Makes a wrapper like `Headless`. Its options hold wherever a `<Canvas>` does not give its own. */
export function createHeadless(options: HeadlessOptions = {}): HeadlessWrapper {
  const host = createHost('createHeadless()', options);
  return function Headless({ children }) {
    return <HostContext value={host}>{children}</HostContext>;
  };
}

/** Makes each `<Canvas>` under it headless: `render(<App />, { wrapper: Headless })`. */
export const Headless: HeadlessWrapper = /* @__PURE__ */ createHeadless();

/** The scene of the headless canvas that is this element, or is inside it. */
export function sceneOf(element: Element): HeadlessScene {
  if (typeof element?.querySelectorAll !== 'function')
    throw badValue('sceneOf()', 'element', element, 'Expected a DOM element.');
  const found = [element, ...element.querySelectorAll('canvas')].flatMap((each) => scenes.get(each) ?? []);
  if (found.length === 1) return found[0]!;
  throw new Error(
    found.length > 1
      ? `sceneOf() found ${found.length} canvases. Give it an element that holds only one.`
      : 'sceneOf() found no headless canvas. Render the app with { wrapper: Headless }.',
  );
}
