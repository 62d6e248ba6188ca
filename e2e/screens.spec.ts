import { withAnalysis } from '../src/text/analysis-catalog';
import { english as coreEnglish } from '../src/text/catalog';
import { libraryScenario } from '../tests/support/run';
import { expectAccessible } from './support/axe';
import { builtInLesson, Learner } from './support/lessons';
import { expect, manifestFixture, test, type Playground } from './support/playground';
import { quietCluster } from './support/scenarios';
import { boxOf, nodeCard, selectNode } from './support/stage';

const english = withAnalysis(coreEnglish, 'en');

// axe finds no violation on any screen, in either theme. A new screen or dialog gets a line here.

test.beforeEach(({ page }) => page.emulateMedia({ reducedMotion: 'reduce' }));
test.slow();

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
  await playground.goTo('3m');
  await page.locator('[data-term=p95]').first().hover();
  await expect(page.getByRole('tooltip')).toBeVisible();
  await expectAccessible(page, 'tour and a term');
  for (const menu of [playground.button(/^Scenario:/), playground.settingsMenu]) {
    await menu.click();
    await expectAccessible(page, 'menu');
    await page.keyboard.press('Escape');
  }
  await playground.more('web', 'Spike');
  await page.getByRole('tab', { name: 'web', exact: true }).click();
  await expectAccessible(page, 'a workload explained, and a toast');
  await selectNode(page, 'default-pool-1');
  await page.getByRole('tab', { name: 'Details' }).click();
  await page.getByRole('tab', { name: 'Cost' }).click();
  await expectAccessible(page, 'details and cost');
  await page.getByRole('tab', { name: 'YAML' }).click();
  await expect(page.getByRole('textbox', { name: 'Scenario as YAML' })).toBeVisible();
  await expectAccessible(page, 'editor');
  await page.getByRole('tab', { name: 'kubectl' }).click();
  await expectAccessible(page, 'console');
});

test('the popovers, and a large cluster', async ({ playground, page }) => {
  const scenario = quietCluster();
  await playground.open({ ...scenario, timeline: [{ at: 30, scale: { app: 'web', replicas: 5 } }] }, 60);
  await playground.button(/^Action at/).click();
  await expectAccessible(page, 'an action');
  await page.keyboard.press('Escape');
  await playground.button('Find a node or pod by name').click();
  await page.getByRole('searchbox').fill('web-');
  await expect(playground.button(/^Pod web-/, playground.dialog).first()).toBeVisible();
  await expectAccessible(page, 'search');
  await page.keyboard.press('Escape');
  await playground.open({ ...scenario, cluster: { ...scenario.cluster, nodePools: [{ name: 'main', nodes: 600 }] } });
  await expect(page.locator('main canvas')).toBeVisible();
  await expectAccessible(page, 'heat map');
});

test('a VPA, a fault, presenting and embedding', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/right-sizing'), 600);
  await page.locator('[data-workload]').first().click();
  await expectAccessible(page, 'VPA');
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
    workload: fromCard('web', /^Requests/),
    load: fromCard('web', 'Shape the load'),
    HPA: fromCard('web', '+ HPA'),
    VPA: fromCard('web', '+ VPA'),
    MPA: fromCard('web', '+ MPA'),
    budget: () => playground.more('web', 'Disruption budget'),
    pool: fromCard('main', 'Edit'),
    taint: fromCard('main', 'Add a taint'),
    cluster: fromCard('Cluster', 'Settings'),
    start: fromCard('Cluster', 'Run start'),
    parameters: fromCard('Cluster', /^Parameters/),
    fault: () => playground.choose(playground.button('+ Fault'), /zone/i),
    traffic: async () => {
      await playground.press('web', english.data.traffic.open);
      const buffer = Buffer.from('time,rps\n2024-01-01 10:00,10\n2024-01-01 10:05,20\n');
      await page.locator('input[type=file]').setInputFiles({ name: 'load.csv', mimeType: 'text/csv', buffer });
      await expect(playground.dialog.getByRole('img', { name: /requests per second/ })).toBeVisible();
    },
  });
});

test('the dialogs of the top bar, and the tables', async ({ playground, page }) => {
  await playground.open(quietCluster(), 60);
  await playground.more('web', 'Spike');
  await checkDialogs(playground, {
    moment: () => playground.clock.click(),
    import: () => playground.paste(manifestFixture('12-everyday-mistakes.yaml')),
    export: () => playground.fromScenarioMenu('Export…'),
    saved: () => playground.fromScenarioMenu('Saved work'),
    cases: () => playground.fromScenarioMenu('Field cases'),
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

test('the report, a comparison and tuning', async ({ playground, page }) => {
  const { analysis } = english;
  const openAnalysis = () => playground.button(analysis.button).click();
  await playground.open({ ...libraryScenario('examples/flash-sale'), duration: 300 }, 300);
  await checkDialogs(playground, { 'nothing pinned': openAnalysis });
  await openAnalysis();
  await page.getByRole('tab', { name: analysis.tabs.compare }).click();
  await playground.button(analysis.compare.pin).click();
  await expect(playground.dialog).toBeHidden();
  await playground.press('web', /^CPU target/);
  await playground.dialog.getByRole('textbox').first().fill('5');
  await playground.submit();
  await openAnalysis();
  await expect(playground.dialog.getByRole('table').first()).toBeVisible();
  await expectAccessible(page, 'comparison');
  await page.getByRole('tab', { name: analysis.tabs.tune }).click();
  await playground.fill({ 'HPA target': false, 'Spare pods': false, 'Machine type': false });
  await playground.button(analysis.tune.start).click();
  await expect(playground.button(analysis.tune.views.table)).toBeVisible();
  await expectAccessible(page, 'tuned, as a plot');
  await playground.button(analysis.tune.views.table).click();
  await expectAccessible(page, 'tuned, as a table');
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
  await expectAccessible(page, 'an answer');
  await checkDialogs(playground, {
    gallery: async () => {
      await playground.button(gallery.open).click();
      await expect(playground.dialog.getByText(learner.plain(builtInLesson('hpa-formula').title))).toBeVisible();
    },
    author: async () => {
      await playground.button(gallery.open).click();
      await playground.button(gallery.create).click();
      await expect(playground.dialog.getByRole('textbox').first()).toBeVisible();
    },
  });
  await page.goto('./#challenge=blind-hpa');
  await playground.button(challenge.showHint(1, 3)).click();
  await playground.button(challenge.check).click();
  await expect(page.getByText(challenge.failed)).toBeVisible();
  await expectAccessible(page, 'a challenge');
});

test('beside the console the stat cards keep one row, and a toast leaves the selection in view', async ({
  playground,
  page,
}) => {
  await playground.open(libraryScenario('examples/right-sizing'), 900);
  await page.getByRole('tab', { name: 'kubectl' }).click();
  for (const size of [
    { width: 1440, height: 900 },
    { width: 1280, height: 720 },
  ]) {
    await page.setViewportSize(size);
    const [first, last] = [page.locator('[data-stats] > :first-child'), page.locator('[data-stats] > :last-child')];
    const [row, served, cost] = [await boxOf(page.locator('[data-stats]')), await boxOf(first), await boxOf(last)];
    expect(cost.y).toBe(served.y);
    expect(cost.x + cost.width).toBeCloseTo(row.x + row.width, 0);
  }
  await playground.dismissToast();
  await selectNode(page, 'default-pool-2');
  await page.getByRole('tab', { name: 'kubectl' }).click();
  await page.getByLabel('kubectl command').fill('set resources deploy/search --requests=cpu=300m');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-toasts]')).toContainText('kubectl patch');
  const [toast, node] = [await boxOf(page.locator('[data-toasts]')), await boxOf(nodeCard(page, 'default-pool-2'))];
  expect(toast.y + toast.height).toBeLessThan(node.y);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test('a shared link plays, explains and fits the screen', async ({ playground, page }) => {
    await playground.open(libraryScenario('examples/flash-sale'), 150);
    await playground.dismissToast();
    await playground.workload('web').tap();
    for (const name of ['Controls', 'Charts', 'Cluster', 'Inspect']) {
      await page.getByRole('tab', { name, exact: true }).tap();
      await expect(playground.button('Share')).toBeInViewport({ ratio: 1 });
      await expect(playground.clock).toBeInViewport({ ratio: 1 });
      await expectAccessible(page, name);
    }
    await page.getByRole('region', { name: 'Explanation' }).getByText('HPA', { exact: true }).first().tap();
    await expect(page.getByRole('tooltip')).toBeInViewport({ ratio: 1 });
    await playground.button('Play').tap();
    await expect(playground.clock).not.toHaveAttribute('data-time', '150');
  });
});
