/** `CHROMIUM_PATH`, or an installed Chromium or Chrome. Undefined leaves Playwright to use its own download. */
export function findChromium(): string | undefined;

/** `FIREFOX_PATH`, or an installed Firefox, which Playwright drives through the channel `moz-firefox`. */
export function findFirefox(): string | undefined;
