import { installPackages, npm, runTogether } from './commands.mjs';
import { installBrowsers } from './install-browsers.mjs';

const CHECKS = ['format:check', 'lint', 'typecheck'];

installPackages();
// `npm run check` passes --quick, which leaves out the browser and all whole runs but the pinned ones.
if (process.argv.includes('--quick')) {
  await runTogether(...CHECKS);
  npm('run', 'test:unit', '--', 'src/', 'tests/pinned-runs');
} else {
  await installBrowsers();
  await runTogether(...CHECKS, 'build', 'conformance');
  // The unit tests take one process beside the browsers, so that no core is idle. They end first even so.
  Object.assign(process.env, { VITEST_MAX_WORKERS: '1', E2E_SITE: 'dist/site' });
  await runTogether('test:e2e', 'test:unit');
}
