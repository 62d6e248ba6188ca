import { english } from '../src/text/catalog';
import { completeLesson } from './support/lessons';
import { expect, test } from './support/playground';

test('a lesson offers the retries of a call', async ({ playground, page }) => {
  await completeLesson(page, 'retries', english, {
    4: async () => {
      await playground.press('Cluster', /^web → db/);
      await playground.turn({ Retries: '0' });
    },
  });
});

test('a lesson’s node is deleted in the console', async ({ playground, page }) => {
  await completeLesson(page, 'disks-and-zones', english, {
    2: async () => {
      await playground.showTab('kubectl');
      await page.getByLabel('kubectl command').fill('kubectl delete node main-1');
      await page.keyboard.press('Enter');
    },
  });
});

test('an incident is ended by turning off retries, and scored', async ({ playground, page }) => {
  const { challenge } = english.lessons;
  const panel = page.getByRole('region', { name: challenge.region, exact: true });
  await page.goto('./#challenge=endless-rush');
  await playground.expectTime(180);
  await expect(panel).toContainText(challenge.clientSettings);
  await playground.find('tickets seats');
  await playground.turn({ Retries: '0' });
  await playground.button(challenge.check, panel).click();
  await expect(panel.getByRole('status')).toContainText(challenge.passed);
  await expect(panel).toContainText(challenge.onCall.lost);
});
