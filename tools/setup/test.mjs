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
  npm('run', 'test:unit');
  npm('run', 'test:e2e');
}
