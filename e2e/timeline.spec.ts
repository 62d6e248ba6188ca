import { expect, test } from './support/playground';
import { chart, dragTo, feed, pointAt, scripted, scrubber } from './support/stage';

const GROWS_AT_FIVE = scripted({ at: 300, scale: { app: 'web', replicas: 8 } });

test('dragging back shows the earlier moment everywhere, and the future stays', async ({ playground, page }) => {
  await playground.open(GROWS_AT_FIVE, 600);
  await expect(feed(page)).toContainText('5:00');
  await pointAt(scrubber(page), 0.5);
  await dragTo(scrubber(page), 0.1);
  await expect(scrubber(page)).toHaveAttribute('aria-valuetext', /^(1:5|2:0)\d$/);
  await expect(playground.workload('web')).toContainText('4 of 4 ready');
  await expect(chart(page, 'replicas')).toContainText('desired 4');
  await expect(chart(page, 'replicas').locator('[data-rewound="true"]')).toBeVisible();
  await expect(feed(page)).not.toContainText('5:00');

  await playground.button('Back to latest').click();
  await playground.expectTime(600);
  await expect(playground.workload('web')).toContainText('8 of 8 ready');
});

test('far back in a long run, the charts read the very moment and not their nearest point', async ({
  playground,
  page,
}) => {
  await playground.open(GROWS_AT_FIVE, 5 * 86_400);
  await playground.goTo('6m');
  await expect(playground.workload('web')).toContainText('8 of 8 ready');
  await expect(chart(page, 'replicas')).toContainText('ready 8');
});

test('the keyboard goes to any moment', async ({ playground, page }) => {
  await playground.open(GROWS_AT_FIVE, 600);
  for (const [key, time] of [
    ['ArrowLeft', 590],
    ['Shift+ArrowRight', 591],
    ['PageDown', 491],
    ['End', 1200],
    ['Home', 0],
  ] as const) {
    await scrubber(page).press(key);
    await playground.expectTime(time);
  }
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
  await expect(chart(page, 'traffic')).toContainText('offered 40');

  await playground.button('Undo', page.getByRole('banner')).click();
  await expect(chart(page, 'traffic')).toContainText('offered 180');
  await expect(playground.button(/^Action at 5:00/)).toBeVisible();
});

test('an action is moved by a typed time, and a bad time is refused', async ({ playground }) => {
  await playground.open(GROWS_AT_FIVE, 600);
  await playground.button(/^Action at 5:00/).click();
  await playground.fill({ Time: 'later' });
  await playground.button('Move').click();
  await expect(playground.dialog.getByRole('alert')).toContainText('such as 4:30');
  await playground.submit({ Time: '12:00' }, 'Move');
  await expect(playground.button(/^Action at 12:00/)).toBeVisible();
  await expect(playground.workload('web')).toContainText('4 of 4 ready');
});

test('an action is moved by dragging it', async ({ playground, page }) => {
  await playground.open(GROWS_AT_FIVE, 600);
  await playground.button(/^Action at 5:00/).hover();
  await dragTo(scrubber(page), 0.75);
  await expect(playground.button(/^Action at (14:5|15:0)\d/)).toBeVisible();
  await expect(playground.workload('web')).toContainText('4 of 4 ready');
  await expect(playground.dialog).toBeHidden();
});

test('one of several actions at the same moment is deleted', async ({ playground, page }) => {
  const scenario = scripted(...GROWS_AT_FIVE.timeline, { at: 300, load: { app: 'web', to: 70 } });
  await playground.open(scenario, 600);
  await playground.button('2 actions from 5:00').click();
  await playground.button('Delete action').first().click();
  await expect(playground.workload('web')).toContainText('4 of 4 ready');
  await expect(chart(page, 'traffic')).toContainText('offered 70');
});

test('a long jump shows its progress and can be cancelled', async ({ playground, page }) => {
  const noisy = { web: { load: 100, noise: '5%', cpuPerRequest: '10ms' } };
  const duration = 60 * 86_400;
  await playground.open({ ...scripted(), apps: noisy, duration });
  await scrubber(page).press('End');
  await expect(page.getByRole('progressbar', { name: 'Going to 60d 00:00' })).toBeVisible();
  await playground.button('Cancel').click();
  await expect(page.getByRole('progressbar')).toBeHidden();
  expect(Number(await scrubber(page).getAttribute('aria-valuenow'))).toBeLessThan(duration);
});
