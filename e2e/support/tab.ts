import { test as base, type Page } from '@playwright/test';

/**
 * A worker's tests take turns in one tab. Each loads the page anew with empty storage, but the browser keeps the
 * scripts that it has compiled, which saves a quarter of a test's time. Playwright's `reuseContext` drops those too.
 */
class SharedTab {
  readonly page: Page;
  private readonly initScripts: Awaited<ReturnType<Page['addInitScript']>>[] = [];

  constructor(page: Page) {
    this.page = page;
    const addInitScript = page.addInitScript.bind(page);
    page.addInitScript = async (script, argument) => {
      const added = await addInitScript(script, argument);
      this.initScripts.push(added);
      return added;
    };
  }

  /** Undoes what a test can leave behind. After a failure Playwright starts a new worker. */
  async reset(): Promise<void> {
    const { page } = this;
    const context = page.context();
    for (const other of context.pages()) if (other !== page) await other.close();
    for (const script of this.initScripts.splice(0)) await script.dispose();
    for (const target of [page, context]) {
      for (const event of ['pageerror', 'console', 'request', 'worker']) target.removeAllListeners(event);
      await target.unrouteAll();
    }
    await context.clearPermissions();
    // The page saves its work as it is left, so storage is cleared from another file of its origin.
    await page.goto('icon.svg');
    await page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()));
    await page.mouse.up();
    await page.mouse.move(-1, -1);
    await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' });
  }
}

interface Options {
  /** Gives the test a new profile, with nothing in its cache. */
  isFirstVisit: boolean;
}

export const test = base.extend<Options, { shared: { tab?: SharedTab } }>({
  isFirstVisit: [false, { option: true }],
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  shared: [({}, provide) => provide({}), { scope: 'worker' }],
  context: async ({ browser, browserName, shared, isFirstVisit, hasTouch, locale, viewport }, provide) => {
    const open = async (): Promise<Page> => (await browser.newContext()).newPage();
    // A tab's touch screen and language cannot be changed, and only Chromium lets the mouse leave the page.
    if (isFirstVisit || hasTouch || locale !== 'en-US' || browserName !== 'chromium') {
      const context = (await open()).context();
      await provide(context);
      await context.close();
    } else {
      const tab = (shared.tab ??= new SharedTab(await open()));
      if (viewport) await tab.page.setViewportSize(viewport);
      await provide(tab.page.context());
      await tab.reset();
    }
  },
  page: ({ context }, provide) => provide(context.pages()[0]!),
});
