import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { createApp, run } from './app.js';

describe.each(['19.0', '19.1', '19.2', '19.3'])('beside React %s', (minor) => {
  let app;
  beforeAll(() => void (app = createApp(`react@${minor}`, `react-dom@${minor}`)));

  test.each(['development', 'production'])('the React tests pass in the %s build', (build) => {
    const command = ['npx', 'vitest', 'run', '--config', 'test/packed/react.config.js'];
    expect(run('.', command, { APP: app, BUILD: build, MINOR: minor, NO_COLOR: '1' })).toMatch(/Test Files +3 passed/);
  });

  test.runIf(minor === '19.3')('the links of the installed manual lead to its files', () => {
    const pages = [join(app, 'node_modules/multiplane/README.md')];
    for (const page of pages) {
      const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https:|#)([^)#]+)/g)];
      const files = links.map(([, link]) => join(dirname(page), link));
      expect(files.filter((file) => !existsSync(file))).toEqual([]);
      pages.push(...new Set(files.filter((file) => file.endsWith('.md') && !pages.includes(file))));
    }
    expect(pages.length).toBeGreaterThan(15);
  });
});
