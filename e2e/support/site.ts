// Runs on different ports share nothing.
export const PORT = Number(process.env.E2E_PORT ?? 4173);

/** `npm test` names the site that it has built. Otherwise a run builds its own. */
export const BUILT_SITE = process.env.E2E_SITE;
export const SITE = BUILT_SITE ?? `node_modules/.cache/e2e-site-${PORT}`;
