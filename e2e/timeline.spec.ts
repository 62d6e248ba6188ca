import type { Page } from '@playwright/test';
import { expect, test } from './support/playground';
import { chart, dragTo, feed, pointAt, scripted, scrubber } from './support/stage';

// At 9:00 the axis ends at 10:00, and the scenario at 20:00.
const GROWS_AT_FIVE = scripted({ at: 300, scale: { app: 'web', replicas: 8 } });

const pods = (page: Page) => chart(page, 'replicas');

test('dragging back shows the earlier moment everywhere, and so do the keys', async ({ playground, page }) => {
  await playground.open(GROWS_AT_FIVE, 540);
  await playground.showTab('Decisions');
  await expect(feed(page)).toContainText('5:00');
  await pointAt(scrubber(page), 0.9);
  await dragTo(scrubber(page), 0.2);
  await expect(scrubber(page)).toHaveAttribute('aria-valuetext', /^(1:5|2:0)\d$/);
  await expect(playground.workload('web')).toContainText('4 pods ready');
  await expect(pods(page)).toContainText('4 wanted');
  await expect(pods(page).locator('[data-rewound="true"]')).toBeVisible();
  await expect(feed(page)).not.toContainText('5:00');
  await playground.button('Back to latest').click();
  await playground.expectTime(540);
  await expect(pods(page)).toContainText('8 ready');

  for (const [key, time] of [
    ['ArrowLeft', 535],
    ['Shift+ArrowRight', 536],
    ['PageDown', 486],
    ['End', 1200],
    ['Home', 0],
  ] as const) {
    await scrubber(page).press(key);
    await playground.expectTime(time);
  }

  // Far back in a long run, the charts read the very moment and not their nearest point.
  await playground.goTo('5d');
  await playground.goTo('6m');
  await expect(pods(page)).toContainText('8 ready');
});

test('acting in the past starts a new future, and undo brings the old one back', async ({ playground, page }) => {
  await playground.open(scripted(), 300);
  await playground.setLoad('web', 180);
  await expect(playground.button(/^Action at 5:00/)).toBeVisible();
  await playground.goTo('2m');
  await playground.setLoad('web', 40);
  await expect(playground.button(/^Action at 2:00/)).toBeVisible();
  await expect(playground.button(/^Action at 5:00/)).toBeHidden();
  await expect(page.locator('[data-toasts]')).toContainText('without your 1 later action');
  await playground.goTo('10m');
  await expect(chart(page, 'traffic')).toContainText('40 sent');
  await expect(chart(page, 'traffic')).toContainText('You lowered the load');

  await playground.button('Undo', page.getByRole('banner')).click();
  await expect(chart(page, 'traffic')).toContainText('180 sent');
  await expect(chart(page, 'traffic')).toContainText('You raised the load');
  await expect(playground.button(/^Action at 5:00/)).toBeVisible();
});

test('an action is deleted, dragged, and moved to a typed time', async ({ playground, page }) => {
  await playground.open(scripted({ at: 300, load: { app: 'web', to: 70 } }, ...GROWS_AT_FIVE.timeline), 540);
  await expect(chart(page, 'traffic')).toContainText('70 sent');
  await playground.button('2 actions from 5:00').click();
  await playground.button('Delete action').first().click();
  await expect(chart(page, 'traffic')).toContainText('100 sent');
  await expect(pods(page)).toContainText('8 wanted');
  await page.keyboard.press('Escape');

  await playground.button(/^Action at 5:00/).hover();
  await dragTo(scrubber(page), 0.25);
  await expect(playground.dialog).toBeHidden();
  await playground.button(/^Action at 2:[23]\d/).click();
  await playground.fill({ Time: 'later' });
  await playground.button('Move').click();
  await expect(playground.dialog.getByRole('alert')).toContainText('such as 4:30');
  await playground.submit({ Time: '12:00' }, 'Move');
  await expect(playground.button(/^Action at 12:00/)).toBeVisible();
  await expect(pods(page)).toContainText('4 wanted');
});

test('a long scenario opens fast, and a long jump shows its progress and can be cancelled', async ({
  playground,
  page,
}) => {
  const noisy = { web: { load: 100, noise: '5%', cpuPerRequest: '10ms' } };
  const duration = 60 * 86_400;
  await playground.open({ ...scripted(), apps: noisy, duration });
  await expect(playground.button('Speed: 3,600×')).toBeVisible();
  await scrubber(page).press('End');
  await expect(page.getByRole('progressbar', { name: 'Going to 60d 00:00' })).toBeVisible();
  await playground.button('Cancel').click();
  await expect(page.getByRole('progressbar', { name: /^Going to/ })).toBeHidden();
  expect(Number(await scrubber(page).getAttribute('aria-valuenow'))).toBeLessThan(duration);
});
