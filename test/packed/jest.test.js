import { cpSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createApp, run } from './app.js';

test.each([29, 30])("a user's tests pass under Jest %i in CommonJS, with babel-jest", (major) => {
  const jest = ['jest', 'jest-environment-jsdom', 'babel-jest'].map((name) => `${name}@${major}`);
  const babel = ['@babel/core@7', '@babel/preset-env@7', '@babel/preset-react@7'];
  const app = createApp('react', 'react-dom', '@testing-library/react', '@testing-library/dom', ...jest, ...babel);
  cpSync('test/packed/jest', app, { recursive: true });
  cpSync('stories/public/rpg/ground.png', `${app}/public/picture.png`);
  cpSync('stories/public/models/goblin.glb', `${app}/public/goblin.glb`);
  cpSync('test/fixtures/square-meshopt.glb', `${app}/public/square.glb`);
  expect(() => run(app, ['npx', 'jest', '--ci'])).toThrow('There is no picture at');
  expect(JSON.parse(run(app, ['npx', 'jest', '--json', '-u']))).toMatchObject({
    numPassedTestSuites: 1,
    success: true,
  });
  expect(existsSync(`${app}/scene.png`)).toBe(true);
});
