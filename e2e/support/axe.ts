import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import type * as axeCore from 'axe-core';

declare const axe: typeof axeCore;

const AXE_SOURCE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
const MODAL = 'body > [role=dialog]';

/** The themes differ only in colour, so the dark one needs only those rules. */
const THEMES = [
  { colorScheme: 'dark', options: { runOnly: ['color-contrast', 'link-in-text-block'] as string[] } },
  { colorScheme: 'light', options: {} },
] as const;

/** Checks the open dialog, or else what the selector `within` matches, or else the page. */
export async function expectAccessible(page: Page, screen: string, within?: string): Promise<void> {
  const scope = (await page.locator(MODAL).count()) > 0 ? MODAL : within;
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE_SOURCE);
  for (const { colorScheme, options } of THEMES) {
    await page.emulateMedia({ colorScheme });
    // Only the violations leave the page, since the whole result is slow to copy.
    const found = await page.evaluate(
      async ([context, rules]) => {
        const { violations } = await axe.run(context ?? document, { ...rules, resultTypes: ['violations'] });
        return violations.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
        );
      },
      [scope, options] as const,
    );
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
}
