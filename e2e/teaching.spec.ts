import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import type { Action } from '../src/scenario/actions';
import { decodeLink, encodeLink } from '../src/scenario/link';
import { sealed } from '../src/scenario/lesson/seal';
import { writeScenario } from '../src/scenario/write';
import { english } from '../src/text/catalog';
import { libraryScenario } from '../tests/support/run';
import { Learner } from './support/lessons';
import { expect, Playground, test } from './support/playground';
import { quietCluster } from './support/scenarios';
import { feed } from './support/stage';

const challengeOn = (page: Page): Locator => page.getByRole('region', { name: 'Challenge', exact: true });

async function check(playground: Playground, verdict: string): Promise<void> {
  await playground.button('Check').click();
  await expect(challengeOn(playground.page).getByRole('status')).toContainText(verdict);
}

async function startAuthoring(playground: Playground): Promise<void> {
  await playground.button('Lessons').click();
  await playground.choose(playground.button('For trainers'), 'Make your own…');
}

async function createLink(playground: Playground): Promise<string> {
  await playground.button('Create the link').click();
  return playground.field('Link').inputValue();
}

test('a learner solves a challenge, and the trainer sees the link checked again', async ({ playground, browser }) => {
  const { page } = playground;
  await page.goto('./#challenge=hidden-ceiling');
  await check(playground, 'Not yet');
  await playground.button('Hint 1 of 3').click();
  await expect(challengeOn(page)).toContainText('Select a Pending pod');
  await expect(challengeOn(page)).not.toContainText(/not the only limit|With 48/);

  await playground.press('Cluster', /^Limits/);
  await playground.submit({ 'CPU limit': '32' });
  await check(playground, 'Solved');
  await expect(challengeOn(page)).toContainText('Your changes were moved to 0:00');
  await playground.expectTime(1500);
  await expect(playground.button('Share my solution')).toBeInViewport();
  const { url } = await playground.share();

  const trainer = await browser.newPage();
  await trainer.goto(url);
  await expect(challengeOn(trainer).getByRole('status')).toContainText('Solved', { timeout: 60_000 });
  await expect(challengeOn(trainer).locator('[data-holds=true]')).toHaveCount(3);
  await trainer.close();

  await playground.button('Reset').click();
  await playground.expectTime(0);
  await check(playground, 'Not yet');
  for (const help of ['Hint 2 of 3', 'Hint 3 of 3', 'Solution', 'Apply it and check'])
    await playground.button(help).click();
  await expect(challengeOn(page).getByRole('status')).toContainText('Solved');
});

test('the YAML tab neither shows nor unseals a challenge, and Reset undoes it', async ({ playground, page }) => {
  await page.goto('./#challenge=blind-hpa');
  await playground.showTab('YAML');
  const editor = page.locator('.cm-content');
  await expect(editor).toContainText('orders');
  await expect(editor).not.toContainText(/seal:|hints:|challenge:/);
  const { challenge: _challenge, ...issued } = libraryScenario('challenges/blind-hpa');
  await editor.click();
  await page.keyboard.press('Control+a');
  // Chromium would carry the selection's colour over as an inline style, which the page's policy refuses.
  await page.keyboard.press('Backspace');
  await page.keyboard.insertText(writeScenario({ ...issued, timeline: [], apps: { orders: { load: 1 } } }));
  await playground.button('Apply').click();
  await check(playground, 'The problem itself was edited');
  await page.reload();
  await playground.button('Reset').click();
  await playground.showTab('YAML');
  await expect(editor).toContainText('timeline:');
  await check(playground, 'Find the cause');
});

test('a learner hands in a link, and the trainer’s table replays it', async ({ playground, page }) => {
  await page.goto('./#challenge=hidden-ceiling');
  for (const help of ['Hint 1 of 3', 'Hint 2 of 3', 'Hint 3 of 3', 'Solution', 'Apply it and check'])
    await playground.button(help).click();
  await expect(challengeOn(page).getByRole('status')).toContainText('Solved');
  await playground.button('Check').click();
  await expect.poll(() => page.evaluate(() => localStorage.getItem('scalescope.progress'))).toContain('attempt');
  await playground.button('Hand in…').click();
  await playground.fill({ 'Your name': '<b>two</b>' });
  const url = await playground.field('Link').inputValue();
  await page.goto(url);
  const rows = playground.dialog.getByRole('row');
  await expect(rows.nth(1)).toHaveText('<b>two</b>Solvedsaw the solution');
  await playground.fill({
    Links: `${readFileSync('fixtures/formats/results-link-v1.txt', 'utf8')}here is mine ${url}`,
  });
  await expect(rows).toHaveCount(3);
  await expect(playground.dialog.getByRole('figure').first()).toContainText('How many pods will there be?');
});

test('a trainer records a lesson by playing it, previews it and revises it', async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await playground.open(quietCluster(), 10);
  await startAuthoring(playground);
  await playground.fill({ Title: 'Six' });
  await playground.button('Play the run').click();
  await playground.set('web', { Replicas: '6' });
  await playground.goTo('1m');
  await playground.button('Note at 1:00').click();
  await playground.dialog.getByRole('checkbox', { name: /^Leave this to the learner/ }).check();
  await playground.fill({ 'What to say': 'Six of them.', 'Ask to predict': 'readyPods/web' });
  await createLink(playground);
  await playground.button('Preview').click();
  const learner = new Learner(page);
  await playground.button('Do it for me').click();
  await learner.panel.getByRole('radio', { name: '6', exact: true }).check();
  await learner.main.click();
  await expect(learner.panel).toContainText('Six of them.');
  await playground.button('Revise').click();
  await expect(playground.field('What to say')).toHaveValue('Six of them.');
  await playground.fill({ 'What to say': 'Half a dozen.' });
  const { steps } = decodeLink(await createLink(playground)).scenario.lesson;
  expect(steps).toMatchObject([{ explain: 'Half a dozen.', task: { do: [{ scale: { replicas: 6 } }] } }]);
});

test('a link that removes the load or eases the goal is not accepted', async ({ playground: { page } }) => {
  const original = libraryScenario('challenges/blind-hpa');
  const timeline = [...original.timeline, { at: 180, load: { app: 'orders', to: 0 }, by: 'user' as const }];
  const challenge = original.challenge && { ...original.challenge, goal: [{ cost: 99 }], seal: undefined };
  await page.goto(`./#${encodeLink({ scenario: sealed({ ...original, timeline, challenge }), time: 0 })}`);
  await expect(challengeOn(page)).toContainText('The load is not yours to change');
  await expect(challengeOn(page)).toContainText('Serve at least 99.5% of requests');
});

test('a trainer turns a run into a lesson, whose text stays text', async ({ playground, browser }) => {
  const { dialog } = playground;
  const note = '<img src=x onerror="document.title=1"> `<b>six</b>` now';
  await playground.open(quietCluster(), 60);
  await playground.set('web', { Replicas: '6' });
  await playground.goTo('3m');
  await startAuthoring(playground);
  await playground.button('Create the link').click();
  await expect(dialog).toContainText('Give it a title.');
  await playground.fill({ Title: 'More <pods>', Introduction: 'Watch web.', 'What to say': note });
  await playground.fill({ 'Point at': 'workload/web', 'Ask to predict': 'readyPods/web' });
  const url = await createLink(playground);

  const learner = new Learner(await browser.newPage({ reducedMotion: 'reduce' }));
  await learner.page.goto(url);
  await expect(learner.panel).toContainText('More <pods>', { timeout: 60_000 });
  await learner.main.click();
  await learner.panel.getByRole('radio', { name: '6', exact: true }).check();
  await learner.main.click();
  await learner.expectOutcome({ explain: note, check: [{ series: 'readyPods/web' }] });
  await expect(learner.panel).toContainText('You called it.');
  await expect(learner.panel.locator('img, b')).toHaveCount(0);
  await learner.page.close();
});

test('a lesson starts with the settings that its author made at 0:00', async ({ playground }) => {
  await playground.open(quietCluster());
  await playground.set('web', { Replicas: '6' });
  await startAuthoring(playground);
  await playground.fill({ Title: 'Six', 'What to say': 'Count them.', 'Ask to predict': 'readyPods/web' });
  const { scenario } = decodeLink(await createLink(playground));
  expect(scenario.timeline).toEqual([]);
  expect(scenario.manifests.find(({ kind }) => kind === 'Deployment').spec.replicas).toBe(6);
  expect(scenario.expect).toEqual([{ at: 0, series: 'readyPods/web', equals: 6 }]);
});

test('a trainer turns a run into a challenge, with their fix as its solution', async ({ playground, browser }) => {
  await playground.open(quietCluster());
  await playground.set('web', { Replicas: '20' });
  await playground.goTo('5m');
  await playground.setLoad('web', 900);
  await startAuthoring(playground);
  await playground.button('Challenge', playground.dialog).click();
  await playground.fill({ Title: 'Rush', 'Judge up to': '10m', Hints: 'More pods bring more nodes.' });
  const url = await createLink(playground);
  await expect(playground.dialog.locator('[data-holds]')).toHaveText([/\(8\d\.\d%\)/, /\(100%\)/]);

  const learner = new Playground(await browser.newPage());
  await learner.page.goto(url);
  await check(learner, 'Not yet');
  for (const help of ['Hint 1 of 1', 'Solution', 'Apply it and check']) await learner.button(help).click();
  await expect(challengeOn(learner.page).getByRole('status')).toContainText('Solved');
  await learner.page.close();
});

test('a trainer’s set-up is the learner’s start, and a fix after a failed check solves it', async ({
  playground,
  browser,
}) => {
  const limit = (at: number, maxReplicas: number): Action => ({
    at,
    patch: { kind: 'HorizontalPodAutoscaler', name: 'web', patch: { spec: { maxReplicas } } },
    by: 'user',
  });
  const sale = libraryScenario('examples/flash-sale');
  await playground.open({ ...sale, timeline: [limit(0, 6), limit(30, 30), ...sale.timeline] }, 30);
  await startAuthoring(playground);
  await playground.button('Challenge', playground.dialog).click();
  await playground.dialog.getByRole('checkbox', { name: /max replicas 6/ }).uncheck();
  const { served, explain } = english.lessons.author;
  await playground.fill({ Title: 'Ceiling', [served.label]: '95', [explain.label]: 'The max was 6.' });
  const url = await createLink(playground);

  const learner = new Playground(await browser.newPage());
  await learner.page.goto(url);
  await learner.goTo('2m');
  await learner.select('web');
  await expect(learner.knob('Max replicas')).toHaveValue('6');
  await learner.showTab('Decisions');
  await expect(feed(learner.page)).toContainText('HPA');
  await expect(feed(learner.page)).not.toContainText(/Change HPA|You/);
  await check(learner, 'Not yet');
  await learner.expectTime(sale.duration);
  await expect(challengeOn(learner.page)).not.toContainText('The max was 6.');
  await learner.set('web', { 'Max replicas': '30' });
  await check(learner, 'Solved');
  await expect(challengeOn(learner.page)).toContainText('The max was 6.');
  await learner.page.close();
});
