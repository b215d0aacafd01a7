import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

const INSTALL_TESTS = 'test/install/*.test.ts';
const BROWSER_TESTS = 'test/html/*.browser.test.ts';

export default defineConfig({
  test: {
    // Generous, since a limit is here to end a hang and not to judge speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    env: { XDG_CACHE_HOME: join(tmpdir(), 'trustlint-test-cache') },
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['{test,examples}/**/*.test.ts'],
          exclude: [INSTALL_TESTS, BROWSER_TESTS, '**/node_modules/**'],
        },
      },
      // These need Chromium.
      { extends: true, test: { name: 'browser', include: [BROWSER_TESTS] } },
      // These need the npm registry, and one builds the package anew.
      {
        extends: true,
        test: {
          name: 'install',
          include: [INSTALL_TESTS],
          globalSetup: 'test/install/pack.ts',
          testTimeout: 1_200_000,
        },
      },
    ],
  },
});
