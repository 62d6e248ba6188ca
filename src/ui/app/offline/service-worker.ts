import { clientsClaim } from 'workbox-core';
import { matchPrecache, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';

// A new version of this worker never skips waiting. Until the last tab closes the old one stays in charge, and so
// every open page keeps the files that it was built with, whatever the host now has.

declare const self: { __WB_MANIFEST: PrecacheEntry[]; registration: { scope: string } };

/** On a network this slow, the saved page is the better one. */
const NETWORK_TIMEOUT_MS = 3000;

const { pathname: base } = new URL(self.registration.scope);

/** The host's page if it answers, so that a reload is all it takes to update. */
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
// A page newer than this worker finds its files among those that the waiting worker has saved.
registerRoute(
  ({ url }) => url.pathname.startsWith(`${base}assets/`),
  async ({ request }) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request),
);
clientsClaim();
