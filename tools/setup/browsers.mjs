import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (names) =>
  names.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((directory) => join(directory, name)));

const underWindowsPrograms = (path) =>
  ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) =>
    process.env[name] ? [join(process.env[name], path)] : [],
  );

// Ubuntu has stubs with these names that only say how to install a snap. On Windows, --version opens a window.
const starts = (path) =>
  existsSync(path) &&
  (process.platform === 'win32' || spawnSync(path, ['--version'], { timeout: 30_000 }).status === 0);

/** The headless shell comes first. The full browser also loads its own toolbar for each test, which is slow. */
export function findChromium() {
  const candidates = [
    ...onPath(['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...underWindowsPrograms('Google/Chrome/Application/chrome.exe'),
  ];
  return process.env.CHROMIUM_PATH || candidates.find(starts);
}

export function findFirefox() {
  const candidates = [
    ...onPath(['firefox-esr', 'firefox']),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    ...underWindowsPrograms('Mozilla Firefox/firefox.exe'),
  ];
  return process.env.FIREFOX_PATH || candidates.find(starts);
}
