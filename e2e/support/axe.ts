import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/**
 * Checks the open dialog, or else what the selector `within` matches, or else the page.
 * The themes differ only in colour, so the dark one needs only those rules.
 */
export async function expectAccessible(page: Page, screen: string, within?: string): Promise<void> {
  const modal = 'body > [role=dialog]';
  const scope = (await page.locator(modal).count()) > 0 ? modal : within;
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // Compiling axe costs more than most checks, so a page that has it gets an empty script.
    const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
    // The page has no frames, and this mode spares opening a second page for each check.
    const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
    if (scope) axe.include(scope);
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
}
