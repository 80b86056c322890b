// Tests of the package as it is published: packed, and installed in apps of its own. They need the npm registry.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/packed/*.test.js'],
    globalSetup: 'test/packed/pack.js',
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
