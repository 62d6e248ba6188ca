import { installPackages, npm } from './commands.mjs';
import { installBrowsers } from './install-browsers.mjs';

installPackages();
await installBrowsers();
for (const script of ['format:check', 'lint', 'typecheck', 'build', 'test:unit', 'conformance', 'test:e2e']) {
  npm('run', script);
}
