import { clientsClaim } from 'workbox-core';
import { matchPrecache, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';

// A new version of this worker never skips waiting. The old one stays active until the last tab closes, so every open
// page keeps the files of its own build.

declare const self: { __WB_MANIFEST: PrecacheEntry[]; registration: { scope: string } };

/** After this long, the cached page is served instead. */
const NETWORK_TIMEOUT_MS = 3000;

const { pathname: base } = new URL(self.registration.scope);

/** Network first, so that a reload updates the page. */
async function openPage(request: Request): Promise<Response> {
  const fetched = fetch(request);
  const prompt = await Promise.race([
    fetched.catch(() => null),
    new Promise<null>((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, null)),
  ]);
  if (prompt && prompt.status < 400) return prompt;
  return (await matchPrecache('index.html')) ?? fetched;
}

registerRoute(
  ({ request, url }) => request.mode === 'navigate' && [base, `${base}index.html`].includes(url.pathname),
  ({ request }) => openPage(request),
);
precacheAndRoute(self.__WB_MANIFEST);
// The files of a page newer than this worker are in the waiting worker's cache.
registerRoute(
  ({ url }) => url.pathname.startsWith(`${base}assets/`),
  async ({ request }) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request),
);
clientsClaim();
