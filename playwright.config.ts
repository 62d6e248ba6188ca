import { defineConfig } from '@playwright/test';
import { BUILT_SITE, PORT, SITE } from './e2e/support/site';
import { findChromium, findFirefox } from './tools/setup/browsers.mjs';

// The built site is served under a sub-path, as it is on GitHub Pages.
const base = '/nested/playground/';
const baseURL = `http://127.0.0.1:${PORT}${base}`;
const serve = `npx tsx e2e/support/serve.ts ${SITE} ${base} ${PORT}`;
const firefox = findFirefox();

// A page lives for seconds, so V8 collects less often and optimizes only code that is very hot.
const V8_FLAGS = [
  '--initial-old-space-size=1024',
  '--min-semi-space-size=32',
  '--no-flush-bytecode',
  '--invocation-count-for-maglev=4000',
  '--invocation-count-for-turbofan=12000',
];

export default defineConfig({
  testDir: 'e2e',
  outputDir: `test-results/${PORT}`,
  forbidOnly: true,
  workers: 2,
  fullyParallel: true,
  // Tests wait on state, so these only bound a failure on a slow machine.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    // Saving the whole site for offline use would slow every test. Those that need it allow it.
    serviceWorkers: 'block',
  },
  projects: [
    // Firefox is slow to start, so at the end it would keep the other worker waiting.
    {
      name: 'firefox',
      grep: /@every-browser/,
      use: { browserName: 'firefox', channel: firefox && 'moz-firefox', launchOptions: { executablePath: firefox } },
    },
    {
      name: 'chromium',
      use: {
        browserName: 'chromium',
        launchOptions: { executablePath: findChromium(), args: [`--js-flags=${V8_FLAGS.join(' ')}`] },
        // An animated page keeps a core busy. Tests of motion turn it on.
        contextOptions: { reducedMotion: 'reduce' },
      },
    },
  ],
  webServer: {
    command: BUILT_SITE ? serve : `npx vite build --logLevel error --outDir ${SITE} && ${serve}`,
    url: baseURL,
    timeout: 180_000,
  },
});
