import { openRoot } from '../../src/dom/create-root.js';
import { HostContext } from '../../src/react/roots.js';
import { mountPage } from './page.js';

/** Every story of the catalogue, with the default export of its file. */
export const stories = Object.values(import.meta.glob('../../stories/**/*.stories.tsx', { eager: true })).flatMap(
  ({ default: meta, ...all }) =>
    Object.entries(all).map(([name, story]) => ({
      name: `${meta.title} ${name}`.replace(/\W+/g, '-').toLowerCase(),
      story,
      meta,
    })),
);

/** Runs the first second of a story, in `steps` frames. `show` then gives it other args. */
export async function play({ render: Story, args }, { openWith = openRoot, pixelRatio = 1, steps = 10 } = {}) {
  let root;
  const host = {
    open: (canvas, options, rest) =>
      (root = openWith(canvas, { ...options, frameloop: 'manual', fit: undefined, pixelRatio }, rest)),
  };
  const page = mountPage();
  async function show(given) {
    page.render(
      <HostContext value={host}>
        <div style={{ width: 800 }}>
          <Story {...given} />
        </div>
      </HostContext>,
    );
    await root.ready();
    return root;
  }
  await show(args);
  for (let frame = 0; frame < steps; frame++) {
    root.advance(1 / steps);
    await root.ready();
  }
  return { root, show, page };
}
