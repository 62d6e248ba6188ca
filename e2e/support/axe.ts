import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Checks the open dialog, or else the page. The themes differ only in colour, so the dark one needs only those rules. */
export async function expectAccessible(page: Page, screen: string): Promise<void> {
  const modal = 'body > [role=dialog]';
  const hasDialog = (await page.locator(modal).count()) > 0;
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // The page has no frames, and this mode spares opening a second page for each check.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    if (hasDialog) axe.include(modal);
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
}
