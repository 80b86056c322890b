import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { beforeAll, expect, test } from 'vitest';
import { createApp, run } from './app.js';

let app;
beforeAll(() => void (app = createApp('react', 'vitest@4')));

test.each(['development', 'production'])(
  'a server draws a thumbnail with no DOM and no canvas package, in %s',
  (NODE_ENV) => {
    cpSync('stories/public/models/goblin.glb', `${app}/goblin.glb`);
    writeFileSync(
      `${app}/server.mjs`,
      `import { writeFileSync } from 'node:fs';
    import { Model, Text } from 'multiplane';
    import { renderScene } from 'multiplane/testing';
    import { createElement as h } from 'react';
    const model = h(Model, { src: 'goblin.glb', x: 32, y: 60, size: 56 }, h(Text, { text: 'Hi' }));
    const scene = renderScene(model, { width: 64, height: 64, publicDir: '.' });
    await scene.ready();
    writeFileSync('thumbnail.png', scene.toPng());`,
    );
    run(app, ['node', 'server.mjs'], { NODE_ENV });
    const { data, width } = PNG.sync.read(readFileSync(`${app}/thumbnail.png`));
    expect([width, new Set(data).size > 100]).toEqual([64, true]);
  },
);

test("toMatchPicture follows vitest's flags", () => {
  writeFileSync(
    `${app}/sky.test.mjs`,
    `import { matchers, renderScene } from 'multiplane/testing';
    import { expect, test } from 'vitest';
    expect.extend(matchers);
    test('sky', () => expect(renderScene(null, { background: process.env.SKY })).toMatchPicture('sky.png'));`,
  );
  const vitest = (SKY, CI, ...flags) => run(app, ['npx', 'vitest', 'run', ...flags], { SKY, CI });
  expect(() => vitest('red', 'true')).toThrow('There is no picture at');
  vitest('red', '');
  expect(existsSync(`${app}/sky.png`)).toBe(true);
  expect(() => vitest('blue', '')).toThrow('The picture differs in 480000 of its pixels');
  vitest('blue', '', '-u');
  vitest('blue', 'true');
});
