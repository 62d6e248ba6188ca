import { existsSync } from 'node:fs';
import { findChromium, findFirefox } from './browsers.mjs';
import { stop, succeeds } from './commands.mjs';

const BROWSERS = [
  { name: 'chromium', find: findChromium, debianPackage: 'chromium-headless-shell', variable: 'CHROMIUM_PATH' },
  { name: 'firefox', find: findFirefox, debianPackage: 'firefox-esr', variable: 'FIREFOX_PATH' },
];
const DOWNLOAD_MILLISECONDS = 5 * 60_000;

const canUseApt = () => process.getuid?.() === 0 && succeeds('apt-get', ['--version'], { stdio: 'ignore' });

function download(name) {
  const playwright = (...args) =>
    succeeds(process.execPath, ['node_modules/playwright-core/cli.js', ...args], { timeout: DOWNLOAD_MILLISECONDS });
  return playwright('install', name) && (!canUseApt() || playwright('install-deps', name));
}

function installByApt(debianPackage) {
  if (!canUseApt()) return;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  succeeds('apt-get', ['update', '-qq'], { env });
  succeeds('apt-get', ['install', '-y', '-qq', '--no-install-recommends', debianPackage, 'fonts-liberation'], { env });
}

export async function installBrowsers() {
  const playwright = await import('playwright-core');
  for (const { name, find, debianPackage, variable } of BROWSERS) {
    if (find() || existsSync(playwright[name].executablePath())) continue;
    console.error(`Installing ${name}…`);
    if (download(name)) continue;
    installByApt(debianPackage);
    if (!find()) stop(`The browser tests need ${name}, which could not be installed. Install it, or set ${variable}.`);
  }
}
