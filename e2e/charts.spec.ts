import { libraryScenario } from '../tests/support/run';
import { Learner } from './support/lessons';
import { expect, test } from './support/playground';
import { chart, dragTo, explanation, pointAt, scripted } from './support/stage';

// At 9:00 the axis ends at 10:00.
const STEPS = scripted({ at: 120, load: { app: 'web', to: 150 } }, { at: 300, scale: { app: 'web', replicas: 6 } });

test('every chart reads out the moment under the cursor, or else the moment shown', async ({ playground, page }) => {
  await playground.open(STEPS, 540);
  await expect(chart(page, 'traffic')).toContainText('offered 150');
  await expect(chart(page, 'replicas')).toContainText('desired 6');

  await pointAt(chart(page, 'cost').getByRole('slider'), 0.1);
  await expect(chart(page, 'traffic')).toContainText('offered 100');
  await expect(chart(page, 'replicas')).toContainText('desired 4');
  await pointAt(chart(page, 'nodes').getByRole('slider'), 0.3);
  await expect(chart(page, 'traffic')).toContainText('offered 150');
  await expect(chart(page, 'replicas')).toContainText('desired 4');

  await page.mouse.move(0, 0);
  await expect(chart(page, 'replicas')).toContainText('desired 6');
});

test('a drag zooms all charts to a range, until the zoom is reset', async ({ playground, page }) => {
  await playground.open(STEPS, 540);
  const [dragged, other] = [chart(page, 'traffic').getByRole('slider'), chart(page, 'cost').getByRole('slider')];
  await pointAt(dragged, 0.2);
  await dragTo(dragged, 0.6);
  await expect(other).toHaveAttribute('aria-valuemin', /^1(1[6-9]|2[0-4])$/);
  await expect(other).toHaveAttribute('aria-valuemax', /^3(5[6-9]|6[0-4])$/);
  await expect(chart(page, 'cost').getByText('10:00')).toBeHidden();
  await playground.button('Reset zoom').click();
  await expect(chart(page, 'cost').getByText('10:00')).toBeVisible();
});

test('the keyboard moves the cursor and goes to its moment', async ({ playground, page }) => {
  await playground.open(STEPS, 540);
  const cursor = chart(page, 'replicas').getByRole('slider');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Enter']) await cursor.press(key);
  await playground.expectTime(520);
});

test('a marker explains its decision and selects its subject', async ({ playground, page }) => {
  await playground.open(libraryScenario('cases/f04-window-is-no-cooldown'), 1100);
  await chart(page, 'replicas')
    .getByRole('button', { name: /^HPA decision at 15:/ })
    .click();
  await expect(explanation(page)).toContainText('12 → 8 replicas');
  await expect(playground.workload('feed')).toHaveAttribute('aria-pressed', 'true');
});

test('the charts follow the selection, and a VPA has its own', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/right-sizing'), 900);
  await playground.workload('search').click();
  await page.getByRole('tab', { name: 'search' }).click();
  await expect(chart(page, 'memory')).toContainText('VPA memory · search');
  await expect(chart(page, 'memory')).toContainText(/used \d.*request \d.*target \d.*uncapped \d.*bounds \d/);
  await expect(chart(page, 'memory').locator('[data-series="vpaMemoryTarget/search"] path')).toHaveAttribute(
    'd',
    /^M.+L/,
  );
  await playground.workload('api').click();
  await expect(chart(page, 'cpu')).toContainText(/VPA CPU · api.*evictions \d/);
});

test('the Overview has five charts at most, and a VPA’s bounds only where a lesson points', async ({
  playground,
  page,
}) => {
  const scenario = libraryScenario('examples/right-sizing');
  const steps = [{ say: 'Look.' }, { say: 'Bounds.', point: 'chart/cpu' }, { say: 'Cost.', point: 'chart/cost' }];
  await playground.open({ ...scenario, lesson: { title: 'Charts', steps } });
  await expect(page.locator('[data-chart]')).toHaveText([/^Traffic/, /^Replicas/, /^VPA CPU/, /^VPA memory/, /^Nodes/]);
  await expect(chart(page, 'cpu')).not.toContainText(/uncapped|bounds/);
  const { main } = new Learner(page);
  await main.click();
  await expect(chart(page, 'cpu')).toContainText(/uncapped.*bounds/);
  await main.click();
  await expect(chart(page, 'cost')).toBeInViewport();
});

test('the cost tab adds up the nodes', async ({ playground, page }) => {
  await playground.open(scripted(), 7200);
  await page.getByRole('tab', { name: 'Cost and capacity' }).click();
  // Two e2-standard-4 at $0.134 an hour, for two hours.
  await expect(chart(page, 'total-cost')).toContainText('total $0.54');
  await expect(chart(page, 'pools')).toContainText('main 2');
  await expect(chart(page, 'cluster-cpu')).toContainText('allocatable 7840m');
});
