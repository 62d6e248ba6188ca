import type { Page } from '@playwright/test';
import { libraryScenario } from '../tests/support/run';
import { expectAccessible } from './support/axe';
import { Learner } from './support/lessons';
import { expect, test } from './support/playground';
import { boxOf, chart, dragTo, explanation, pointAt, scripted } from './support/stage';

// At 9:00 the axis ends at 10:00.
const STEPS = scripted({ at: 120, load: { app: 'web', to: 150 } }, { at: 300, scale: { app: 'web', replicas: 6 } });

const plot = (page: Page, id: string) => chart(page, id).getByRole('slider');
const panel = (page: Page) => page.locator('[data-panel=charts]');

async function expectRange(page: Page, from: number, to: number, slack = 5) {
  const distance = () =>
    plot(page, 'replicas').evaluate(
      ({ ariaValueMin, ariaValueMax }, [start, end]) =>
        Math.max(Math.abs(Number(ariaValueMin) - start), Math.abs(Number(ariaValueMax) - end)),
      [from, to],
    );
  await expect.poll(distance).toBeLessThanOrEqual(slack);
}

test('the charts share one cursor and one zoom, by pointer and by keyboard', async ({ playground, page }) => {
  await playground.open(STEPS, 540);
  await expect(chart(page, 'traffic')).toContainText('150 sent');
  await expect(chart(page, 'replicas')).toContainText('6 wanted');
  await pointAt(plot(page, 'replicas'), 0.1);
  await expect(chart(page, 'traffic')).toContainText('100 sent');
  await expect(chart(page, 'replicas')).toContainText('4 wanted');
  await page.mouse.move(0, 0);
  await expect(chart(page, 'replicas')).toContainText('6 wanted');

  await pointAt(plot(page, 'traffic'), 0.2);
  await dragTo(plot(page, 'traffic'), 0.6);
  await expectRange(page, 120, 360);
  await expect(panel(page).getByText('10:00')).toBeHidden();
  await playground.button('Reset zoom').click();
  await expect(panel(page).getByText('10:00')).toBeVisible();

  for (const key of ['ArrowLeft', 'ArrowLeft', 'Enter']) await plot(page, 'replicas').press(key);
  await playground.expectTime(520);
  await plot(page, 'replicas').press('+');
  await expectRange(page, 260, 560);
  await plot(page, 'replicas').press('-');
  await expect(playground.button('Reset zoom')).toBeHidden();
  await playground.button('Show the whole scenario').click();
  await expectRange(page, 0, 1200);

  await playground.goTo('2h');
  await playground.button('Reset zoom').click();
  await playground.button('More charts').click();
  // Two e2-standard-4 at $0.134 an hour, for two hours.
  await expect(chart(page, 'total-cost')).toContainText('$0.54 total');
  await expect(chart(page, 'pools')).toContainText('2 main');
  await expect(chart(page, 'cluster-cpu')).toContainText('7840m allocatable');
});

test('a rush is drawn with its gaps and delays, and a marker explains its decision', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/flash-sale'), 1000);
  await expect(chart(page, 'traffic').locator('[data-note]', { hasText: 'failed' }).first()).toBeVisible();
  const pods = chart(page, 'replicas');
  for (const name of ['gap', 'readyPods/web', 'replicas/web'])
    await expect(pods.locator(`path[name="${name}"]`).first()).toHaveAttribute('d', /^M.+L/);

  const { height } = await boxOf(pods);
  await plot(page, 'replicas').press('Enter');
  await expect.poll(async () => (await boxOf(pods)).height).toBeGreaterThan(2 * height);
  await expect(pods.locator('[data-note]')).toHaveText(['13 Pending', 'HPA waits 5 min', 'node boot 90 s']);
  await expectAccessible(page, 'charts');

  await playground.button(/^HPA decision at 14:15/).click();
  await expect(explanation(page).first()).toContainText('24 → 18 replicas');
  await expect(playground.card('HPA web')).toBeVisible();
});

test('the charts follow the selection unless pinned, and a lesson adds the one it points at', async ({
  playground,
  page,
}) => {
  const scenario = libraryScenario('examples/right-sizing');
  const titles = page.locator('[data-chart] figcaption');
  await playground.open(scenario, 900);
  await playground.select('search');
  await expect(chart(page, 'memory')).toContainText(/search.*VPA target.*request.*used.*uncapped.*bounds/);
  await chart(page, 'memory').scrollIntoViewIfNeeded();
  await expect(chart(page, 'memory').locator('.recharts-area-curve[name="vpaMemoryTarget/search"]')).toHaveAttribute(
    'd',
    /^M.+L/,
  );
  await playground.button('Pin Memory · search').click();
  await playground.select('api');
  await expect(titles).toContainText([/^Memory search/, /^CPU api.*[1-9]\d* evictions/, /^Memory api/]);
  await playground.select('default-pool');
  await expect(titles).toContainText([/^Memory search/, /^Nodes default-pool/, /^Pending pods/]);
  await playground.button('Pin Memory · search').click();
  await expect(chart(page, 'memory')).toBeHidden();

  const steps = [{ say: 'Look.' }, { say: 'Latency.', point: 'chart/latency' }];
  await playground.open({ ...scenario, lesson: { title: 'Charts', steps } });
  await expect(titles).toHaveText([/^CPU api/, /^Memory api/, /^Requests api/, /^Pods api/, /^Nodes/, /^Cost/]);
  await new Learner(page).main.click();
  await expect(chart(page, 'latency')).toBeInViewport({ ratio: 0.9 });
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true });

  test('labels are above the plot, buttons are large, and a pinch zooms', async ({ playground, page }) => {
    await playground.open(STEPS, 540);
    await expect(chart(page, 'traffic').locator('.recharts-curve').first()).toBeAttached();
    const [caption, { x, y, width, height }] = [
      await boxOf(chart(page, 'traffic').locator('figcaption')),
      await boxOf(plot(page, 'traffic')),
    ];
    expect(caption.y + caption.height).toBeLessThanOrEqual(y);
    for (const name of ['Play', /^Speed/, 'Next decision', /^Restart/, 'Enlarge Requests · web']) {
      const box = await boxOf(playground.button(name));
      expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(44);
    }

    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...shares: number[]) =>
      screen.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: shares.map((share, id) => ({ id, x: x + width * share, y: y + height / 2 })),
      });
    await touch('touchStart', 0.4, 0.6);
    await touch('touchMove', 0.35, 0.65);
    await touch('touchMove', 0.3, 0.7);
    await touch('touchEnd');
    await expectRange(page, 150, 450);
    await playground.expectTime(540);
  });
});
