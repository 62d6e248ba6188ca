import { readFileSync } from 'node:fs';
import { english } from '../src/text/catalog';
import { libraryScenario } from '../tests/support/run';
import { expectAccessible } from './support/axe';
import { Gestures } from './support/gestures';
import { builtInLesson, Learner } from './support/lessons';
import { expect, manifestFixture, test, type Playground } from './support/playground';
import { quietCluster } from './support/scenarios';
import { boxOf, explanation } from './support/stage';

// axe finds no violation on any screen, in either theme. A new screen or dialog gets a line here.
// The specs of the analysis, the console and the gestures check their own.

test.slow();

const SIDE = '[data-panel=side]';

/** Opens each dialog, unfolds it, checks each of its tabs and closes it. */
async function checkDialogs(playground: Playground, openers: Record<string, () => Promise<unknown>>) {
  const { page, dialog } = playground;
  for (const [name, open] of Object.entries(openers)) {
    await open();
    await expect(dialog).toBeVisible();
    const tabs = await dialog.getByRole('tab').all();
    for (const tab of tabs.length > 0 ? tabs : [null]) {
      await tab?.click();
      await dialog.evaluate((box) => box.querySelectorAll('details').forEach((details) => (details.open = true)));
      await expectAccessible(page, `${name} ${(await tab?.textContent()) ?? ''}`);
    }
    await playground.button('Close', dialog).click();
  }
}

test('the first screen, its menus and its panels', async ({ playground, page }) => {
  await page.goto('./');
  await playground.goTo('2m');
  await playground.button('More charts').click();
  await page.locator('[data-term=p95]').first().hover();
  await expect(page.getByRole('tooltip')).toBeVisible();
  await expectAccessible(page, 'the first screen and a term');
  for (const menu of [playground.button(/^Scenario:/), playground.settingsMenu]) {
    await menu.click();
    await expectAccessible(page, 'menu', '[role=menu]');
    await page.keyboard.press('Escape');
  }
  for (const kind of ['hpa', 'pending', 'ca', 'pool', 'node', 'pod']) {
    await page.locator(`[data-target=${kind}]`).first().press('Enter');
    await expect(explanation(page).getByRole('article').first()).toBeVisible();
    await expectAccessible(page, kind, SIDE);
  }
  await playground.more('web', 'Spike');
  await expectAccessible(page, 'a workload explained, and a toast');
  await playground.showTab('Decisions');
  await expect(page.locator(SIDE).getByRole('listitem').first()).toBeVisible();
  await expectAccessible(page, 'decisions', SIDE);
  await playground.showTab('YAML');
  await expect(page.getByRole('textbox', { name: 'Scenario as YAML' })).toBeVisible();
  await expectAccessible(page, 'editor', SIDE);
});

test('the popovers, and a large cluster', async ({ playground, page }) => {
  const scenario = quietCluster();
  await playground.open({ ...scenario, timeline: [{ at: 30, scale: { app: 'web', replicas: 5 } }] }, 60);
  await playground.button(/^Action at/).click();
  await expectAccessible(page, 'an action');
  await page.keyboard.press('Escape');
  await playground.button(english.shell.top.search).click();
  await playground.dialog.getByRole('combobox').fill('web-');
  await expect(playground.dialog.getByRole('option', { name: /web-/ }).first()).toBeVisible();
  await expectAccessible(page, 'palette');
  await page.keyboard.press('Escape');
  await playground.open({ ...scenario, cluster: { ...scenario.cluster, nodePools: [{ name: 'main', nodes: 600 }] } });
  await expect(page.locator('main canvas').first()).toBeVisible();
  await expectAccessible(page, 'heat map', '[data-panel=graph]');
});

test('a VPA, a fault, presenting and embedding', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/right-sizing'), 900);
  await page.locator('[data-target=vpa]').first().press('Enter');
  await expect(explanation(page).getByRole('article').first()).toBeVisible();
  await expectAccessible(page, 'VPA');

  await test.step('beside the console the figures keep one row, and a toast leaves the selection in view', async () => {
    const node = playground.nodes('default-pool-2');
    await node.press('Enter');
    await playground.showTab('kubectl');
    for (const size of [
      { width: 1440, height: 900 },
      { width: 1280, height: 720 },
    ]) {
      await page.setViewportSize(size);
      const figures = page.locator('[data-stats] > *');
      await expect(figures.last()).toBeInViewport({ ratio: 1 });
      await expect.poll(async () => (await boxOf(figures.last())).y - (await boxOf(figures.first())).y).toBe(0);
    }
    await page.getByLabel('kubectl command').fill('set resources deploy/search --requests=cpu=300m');
    await page.keyboard.press('Enter');
    await expect(page.locator('[data-toasts]')).toContainText('kubectl patch');
    await new Gestures(page).expectToastClearOf(node);
    await playground.showTab('Inspect');
  });

  await playground.open(libraryScenario('examples/zone-outage'), 420);
  await page.keyboard.press('p');
  await expectAccessible(page, 'presenting');
  await page.goto('./?embed#example=flash-sale');
  await playground.goTo('3m');
  await expectAccessible(page, 'embedded');
});

test('the dialogs of the controls', async ({ playground, page }) => {
  await playground.open(quietCluster());
  const fromCard = (card: string, name: string | RegExp) => () => playground.press(card, name);
  await checkDialogs(playground, {
    workload: fromCard('web', /^Containers/),
    load: fromCard('web', 'Shape the load'),
    HPA: fromCard('web', '+ HPA'),
    VPA: fromCard('web', '+ VPA'),
    MPA: fromCard('web', '+ MPA'),
    budget: () => playground.press('web', 'Disruption budget'),
    pool: fromCard('main', /^Machine type/),
    taint: fromCard('main', 'Add a taint'),
    cluster: fromCard('Cluster', /^Limits/),
    start: fromCard('Cluster', 'Run start'),
    fault: () => playground.more('Cluster', 'Fault with an end time', 'Fail the zone'),
    traffic: async () => {
      await playground.press('web', english.data.traffic.open);
      const buffer = Buffer.from('time,rps\n2024-01-01 10:00,10\n2024-01-01 10:05,20\n');
      await page.locator('input[type=file]').setInputFiles({ name: 'load.csv', mimeType: 'text/csv', buffer });
      await expect(playground.dialog.getByRole('img', { name: /requests per second/ })).toBeVisible();
    },
  });
  // This is the cluster's dialog, opened at another tab.
  await playground.press('Cluster', /^Parameters/);
  await expect(playground.dialog).toBeVisible();
  await expectAccessible(page, 'parameters');
});

test('the dialogs of the top bar, and the tables', async ({ playground, page }) => {
  await playground.open(quietCluster(), 60);
  await playground.more('web', 'Spike');
  await checkDialogs(playground, {
    moment: () => playground.clock.click(),
    import: () => playground.paste(manifestFixture('12-everyday-mistakes.yaml')),
    export: () => playground.button('Export').click(),
    'nothing pinned': () => playground.button('Compare').click(),
    saved: () => playground.fromScenarioMenu('Saved work'),
    share: async () => {
      await playground.button('Share').click();
      await expect(playground.button('Enlarge')).toBeVisible();
    },
    QR: () => page.keyboard.press('q'),
    shortcuts: () => page.keyboard.press('?'),
    glossary: () => playground.fromSettingsMenu('Glossary'),
    cluster: () => playground.button('The cluster as tables').click(),
    charts: () => playground.button('The charts as tables').click(),
    'damaged link': () => page.goto('./#s=1.x'),
  });
});

test('the gallery, a lesson and a challenge', async ({ playground, page }) => {
  const { gallery, challenge } = english.lessons;
  const learner = new Learner(page);
  await learner.open('hpa-formula');
  const { steps } = builtInLesson('hpa-formula');
  for (const step of steps.slice(0, 1 + steps.findIndex(({ predict }) => predict))) {
    if (step !== steps[0]) await learner.main.click();
    if (step.predict) await expectAccessible(page, 'a question');
    await learner.answer(step);
  }
  await expectAccessible(page, 'an answer', '[data-guide]');
  await checkDialogs(playground, {
    gallery: async () => {
      await playground.button('Lessons').click();
      await expect(playground.dialog.getByText(learner.plain(builtInLesson('hpa-formula').title))).toBeVisible();
    },
    author: async () => {
      await playground.button('Lessons').click();
      await playground.choose(playground.button(gallery.forTrainers), gallery.create);
      await expect(playground.dialog.getByRole('textbox').first()).toBeVisible();
    },
    'hand in': async () => {
      await playground.button('Lessons').click();
      await playground.button(english.lessons.handIn).click();
      await playground.fill({ 'Your name': 'Ada' });
    },
    room: async () => {
      await page.goto(`./#${readFileSync('fixtures/formats/results-link-v1.txt', 'utf8').trim().split('#').at(-1)}`);
      await expect(playground.dialog.getByRole('table')).toBeVisible();
    },
  });
  await page.goto('./#challenge=blind-hpa');
  await playground.button(challenge.showHint(1, 3)).click();
  await playground.button(challenge.check).click();
  await expect(page.getByText(challenge.failed)).toBeVisible();
  await expectAccessible(page, 'a challenge');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test('a shared link plays, explains and fits the screen', async ({ playground, page }) => {
    await playground.open(libraryScenario('examples/flash-sale'), 150);
    await playground.dismissToast();
    await expect(page.locator('[data-chart]').first()).toBeVisible();
    await expectAccessible(page, 'charts');
    await playground.workload('web').getByText('web', { exact: true }).tap();
    await expect(playground.card('web')).toBeVisible();
    for (const control of [playground.settingsMenu, playground.clock])
      await expect(control).toBeInViewport({ ratio: 1 });
    await expectAccessible(page, 'inspector');
    await explanation(page).getByText('HPA', { exact: true }).first().tap();
    await expect(page.getByRole('tooltip')).toBeInViewport({ ratio: 1 });
    await playground.button('Play').tap();
    await expect(playground.clock).not.toHaveAttribute('data-time', '150');
  });
});
