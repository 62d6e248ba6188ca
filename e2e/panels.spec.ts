import { expect, test } from './support/playground';
import { Learner } from './support/lessons';
import { quietCluster } from './support/scenarios';
import { boxOf, scrubber } from './support/stage';

test('panels resize by pointer and keyboard, fold, and are remembered', async ({ playground, page }) => {
  await playground.open(quietCluster());
  const side = page.getByRole('region', { name: 'Inspector' });
  const charts = page.getByRole('region', { name: 'Time and charts' });
  const edge = await boxOf(page.getByRole('separator', { name: 'Width of the inspector' }));
  await page.mouse.move(edge.x, 400);
  await page.mouse.down();
  await page.mouse.move(edge.x - 100, 400, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => (await boxOf(side)).width).toBeCloseTo(420, -1);
  const usual = (await boxOf(charts)).height;
  await page.getByRole('separator', { name: 'Height of the charts' }).press('ArrowUp');
  await expect.poll(async () => (await boxOf(charts)).height).toBeGreaterThan(usual + 20);
  await page.keyboard.press('t');
  await playground.button('Fold the inspector').click();

  await page.reload();
  await playground.ready();
  await expect(side).toBeHidden();
  await expect.poll(async () => (await boxOf(charts)).height).toBeLessThan(60);
  await expect(scrubber(page)).toBeInViewport();
  await playground.button('Unfold the inspector').click();
  await expect.poll(async () => (await boxOf(side)).width).toBeCloseTo(420, -1);
  await page.keyboard.press('t');
  await expect.poll(async () => (await boxOf(charts)).height).toBeGreaterThan(usual + 20);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true });

  test('one sheet holds the charts or the inspector, with undo and redo above', async ({ playground, page }) => {
    await playground.open(quietCluster());
    await expect(page.getByRole('region', { name: 'Time and charts' })).toBeVisible();
    await playground.workload('web').getByText('web', { exact: true }).tap();
    await playground.turn({ Replicas: '5' });
    await expect(playground.workload('web')).toBeInViewport({ ratio: 0.99 });
    await playground.button('Undo', page.getByRole('banner')).tap();
    await expect(playground.knob('Replicas')).toHaveValue('4');
    await playground.button('Redo').tap();
    await expect(playground.knob('Replicas')).toHaveValue('5');
  });

  test('a lesson keeps the graph, its task, then its question and its button in sight', async ({
    playground,
    page,
  }) => {
    await page.goto('./#lesson=hpa-formula');
    await playground.ready();
    const learner = new Learner(page);
    expect((await boxOf(page.getByRole('region', { name: 'Cluster view' }))).height).toBeGreaterThanOrEqual(360);
    const doForMe = playground.button('Do it for me');
    await expect(doForMe).toBeInViewport({ ratio: 0.99 });
    await doForMe.click();
    const choices = await learner.panel.locator('label').all();
    expect(choices).toHaveLength(4);
    for (const part of [...choices, learner.main]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
      expect((await boxOf(part)).height).toBeGreaterThanOrEqual(44);
    }
    await expect(page.locator('[data-pod]').first()).toBeInViewport();
  });
});
