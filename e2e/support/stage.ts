import type { Locator, Page } from '@playwright/test';
import type { Action } from '../../src/scenario/actions';
import type { Scenario } from '../../src/scenario/scenario';
import { quietCluster } from './scenarios';

export const explanation = (page: Page): Locator => page.getByRole('region', { name: 'Explanation' });
export const feed = (page: Page): Locator => page.getByRole('region', { name: 'Decisions' });
export const chart = (page: Page, id: string): Locator => page.locator(`[data-chart="${id}"]`);
export const scrubber = (page: Page): Locator => page.getByRole('slider', { name: 'Moment shown' });

/** Types the load into the graph, which leaves the side panel on its tab. */
export async function typeLoad(page: Page, app: string, rate: number): Promise<void> {
  const figure = page.getByRole('textbox', { name: `Type the rps of ${app}` });
  await figure.fill(String(rate));
  await figure.press('Enter');
}

/** The quiet cluster, for 20 minutes, with these actions scripted. */
export const scripted = (...timeline: Action[]): Scenario => ({ ...quietCluster(), duration: 1200, timeline });

export async function boxOf(element: Locator): Promise<{ x: number; y: number; width: number; height: number }> {
  const box = await element.boundingBox();
  if (!box) throw new Error('The element is not on the screen');
  return box;
}

/** Moves the mouse to a share of an element's width. */
export async function pointAt(element: Locator, share: number): Promise<void> {
  const box = await boxOf(element);
  await element.page().mouse.move(box.x + box.width * share, box.y + box.height / 2, { steps: 4 });
}

/** Presses the mouse where it is, and lets go at a share of an element's width. */
export async function dragTo(element: Locator, share: number): Promise<void> {
  await element.page().mouse.down();
  await pointAt(element, share);
  await element.page().mouse.up();
}
