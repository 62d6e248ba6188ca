import { installPackages, npm } from './commands.mjs';
import { installBrowsers } from './install-browsers.mjs';

// `npm run check` passes --quick, which leaves out the browser and all whole runs but the pinned ones.
const isQuick = process.argv.includes('--quick');

installPackages();
if (!isQuick) await installBrowsers();
for (const script of ['format:check', 'lint', 'typecheck']) npm('run', script);
if (isQuick) npm('run', 'test:unit', '--', 'src/', 'tests/pinned-runs');
else for (const script of ['build', 'test:unit', 'conformance', 'test:e2e']) npm('run', script);
