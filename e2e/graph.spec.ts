import type { Locator, Page } from '@playwright/test';
import { libraryScenario } from '../tests/support/run';
import { expectAccessible } from './support/axe';
import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

const headline = (page: Page) => page.locator('[data-headline]');
const target = (page: Page, kind: string) => page.locator(`[data-target="${kind}"]`);
const wire = (page: Page, text: string | RegExp) => page.locator('[data-wire][data-lit="true"]').getByText(text);

/** Presses on a slider's thumb and moves to a share of its length, without letting go. */
async function dragTo(slider: Locator, share: number): Promise<void> {
  const { x, y, width, height } = (await slider.boundingBox())!;
  const from = await slider.evaluate(({ valueAsNumber, max }: HTMLInputElement) => valueAsNumber / Number(max));
  const { mouse } = slider.page();
  await mouse.move(x + 12 + from * (width - 24), y + height / 2);
  await mouse.down();
  await mouse.move(x + 12 + share * (width - 24), y + height / 2, { steps: 3 });
}

test('load raises CPU, the HPA adds pods, pods wait, a node comes, and later it goes', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/flash-sale'), 100);
  const place = await target(page, 'pending').boundingBox();
  await expect(headline(page)).toHaveText('web is short of pods. Its HPA asked for 10, and 7 are ready so far.');
  await expect(page.locator('[data-flow=">web"] [data-failing]')).toContainText('fail');
  await expect(wire(page, 'adds 3 pods')).toBeVisible();

  await playground.goTo('2m10s');
  await expect(headline(page)).toContainText('Its HPA asked for 18, and 7 are waiting for a new node.');
  await expect(target(page, 'hpa')).toContainText('CPU 147%');
  await expect(target(page, 'ca')).toContainText('2 nodes + 1 booting');
  await expect(target(page, 'ca').getByRole('timer')).toHaveText('90 s');
  await expect(wire(page, 'adds 1 node')).toBeVisible();
  expect((await target(page, 'pending').boundingBox())?.x).toBe(place?.x);
  await expectAccessible(page, 'The loop');

  await playground.goTo('16m40s');
  await expect(target(page, 'hpa').locator('[data-timer="window"]')).toHaveText('3:05');
  await expect(target(page, 'ca').locator('[data-timer="unneeded"]')).toHaveText('7:50');
  await expect(wire(page, 'will remove 2 nodes')).toBeVisible();
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await expect(page.locator('.loop-dots').first()).toHaveCSS('animation-play-state', 'paused');
});

test('the load and a target are dragged, stepped and typed, each as one action', async ({ playground, page }) => {
  await playground.open({ ...libraryScenario('examples/flash-sale'), timeline: [] }, 30);
  const load = page.getByRole('slider', { name: 'Load on web' });
  const tick = target(page, 'hpa').getByRole('slider');

  await dragTo(load, 0.9);
  await expect(page.locator('.loop-bubble')).toContainText(/110 → 4\d\d rps/);
  await page.keyboard.press('Escape');
  await page.mouse.move(0, 0);
  await page.mouse.up();
  await expect(load).toHaveValue('110');
  await expect(playground.button(/^Undo/).first()).toBeDisabled();

  await dragTo(load, 0.5);
  await page.mouse.up();
  await expect(page.locator('[data-flow=">web"]')).toContainText('250 rps');
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('[data-flow=">web"]')).toContainText('255 rps');
  await page.keyboard.press('Control+z');
  await expect(load).toHaveValue('250');

  const figure = page.getByRole('textbox', { name: 'Type the rps of web' });
  await figure.fill('lots');
  await figure.press('Enter');
  await expect(target(page, 'users').getByRole('alert')).toContainText('Type a rate');
  await figure.fill('1,200');
  await figure.press('Enter');

  await dragTo(tick, 0.2);
  await expect(page.locator('.loop-bubble')).toHaveText('Target 60% → 30%: calls for about 8 pods');
  await page.mouse.up();
  await target(page, 'hpa').getByText('HPA').click();
  await expect(target(page, 'hpa')).toContainText('target30%');
  await tick.press('ArrowRight');
  await expect(playground.knob('CPU target').first()).toHaveValue(/^31/);
  await page.getByRole('textbox', { name: 'Type the CPU target of web' }).fill('75%');
  await page.keyboard.press('Enter');
  await expect(playground.knob('CPU target').first()).toHaveValue(/^75/);

  const changes = changesIn(await playground.share());
  expect(changes.findLast((change) => 'load' in change)).toEqual({ load: { app: 'web', to: 1200 } });
  expect(JSON.stringify(changes.at(-1))).toContain('"averageUtilization":75');
});

test('the keyboard follows a call, and goes down the loop to a pod', async ({ playground, page }) => {
  const quiet = quietCluster();
  const web = { ...quiet.apps.web, retries: 1, calls: [{ to: 'db' }] };
  await playground.open({ ...quiet, apps: { web }, backends: { db: { maxRps: 50 } } }, 30);
  await expect(headline(page)).toContainText('web is held up by db.');
  await expect(target(page, 'backend')).toContainText('100% busy');
  await expect(page.locator('[data-flow=">web"]')).toHaveAttribute('data-retrying', 'true');
  await target(page, 'call').click();
  await expect(target(page, 'call')).toHaveAttribute('aria-current', 'true');

  await playground.workload('web').focus();
  const selected = page.locator('.loop [data-target][aria-current="true"]');
  for (const [key, kind] of [
    ['ArrowRight', 'backend'],
    ['ArrowRight', 'pending'],
    ['ArrowRight', 'ca'],
    ['ArrowDown', 'zone'],
    ['ArrowRight', 'pool'],
    ['ArrowRight', 'node'],
    ['ArrowRight', 'pod'],
  ] as const) {
    await page.keyboard.press(key);
    await expect(page.locator(':focus')).toHaveAttribute('data-target', kind);
  }
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await expect(selected).toHaveAttribute('data-node', 'main-1');
});

test('forty apps are tiles that open, and hundreds of nodes zoom in to pods', async ({ playground, page }) => {
  const quiet = quietCluster();
  const manifests = Array.from({ length: 40 }, (_, index) =>
    JSON.parse(JSON.stringify(quiet.manifests[0]).replaceAll('"web"', `"app-${index}"`)),
  );
  await playground.open({ ...quiet, apps: {}, manifests, cluster: { nodePools: [{ name: 'main', nodes: 400 }] } });
  await expect(target(page, 'workload')).toHaveCount(40);
  await playground.workload('app-33').click();
  await expect(playground.workload('app-33')).toContainText('CPU');

  await playground.find('main-315');
  await expect(target(page, 'pod')).toHaveCount(0);
  const zoomIn = playground.button('Zoom in');
  while (await zoomIn.isEnabled()) await zoomIn.click();
  await expect(playground.nodes('main-315')).toBeInViewport();
  await expect(target(page, 'pod').first()).toBeAttached();
  await playground.button('Fit to view').click();
  await expect(playground.workload('app-0')).toBeInViewport({ ratio: 1 });
  await expect(playground.button('Zoom out')).toBeDisabled();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true });

  test('a finger changes a target only by dragging it', async ({ playground, page, browserName }) => {
    test.skip(browserName !== 'chromium', 'Touches are sent through its DevTools protocol');
    await playground.open(libraryScenario('examples/one-app'));
    const tick = target(page, 'hpa').getByRole('slider');
    const session = await page.context().newCDPSession(page);
    /** Pixels from the thumb's centre. */
    async function touch(from: number, ...moves: number[]): Promise<void> {
      const { x, y, width, height } = (await tick.boundingBox())!;
      const at = (offset: number) => [{ x: x + 12 + (70 / 150) * (width - 24) + offset, y: y + height / 2 }];
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(from) });
      for (const to of moves)
        await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(to) });
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await touch(9);
    await expect(target(page, 'hpa')).toHaveAttribute('aria-current', 'true');
    await expect(playground.button(/^Undo/).first()).toBeDisabled();
    await touch(0, -10, -20, -30);
    await expect(playground.button(/^Undo/).first()).toBeEnabled();
    expect(Number(await tick.inputValue())).toBeLessThan(55);
  });
});

test('zooming turns the tile of the selected app into a name and then a card', async ({ playground, page }) => {
  const quiet = quietCluster();
  const manifests = Array.from({ length: 200 }, (_, index) =>
    JSON.parse(JSON.stringify(quiet.manifests[0]).replaceAll('"web"', `"app-${index}"`)),
  );
  await playground.open({ ...quiet, apps: {}, manifests });
  await playground.workload('app-199').click();
  const [place, zoomIn] = [page.locator('[data-place="app-199"]'), playground.button('Zoom in')];
  await expect(place).toHaveText('');
  for (let step = 0; step < 3; step++) await zoomIn.click();
  await expect(place).toContainText('app-199');
  while (await zoomIn.isEnabled()) await zoomIn.click();
  await expect(place).toContainText(/pods? ready/);
  await expect(place).toBeInViewport({ ratio: 1 });
  expect(await page.locator('[data-place] .loop-card').count()).toBeLessThan(30);
});
