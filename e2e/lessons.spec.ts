import { readFileSync } from 'node:fs';
import { chunk } from 'es-toolkit';
import { english } from '../src/text/catalog';
import { builtInLesson, completeLesson, Learner, LESSON_IDS, type Tasks } from './support/lessons';
import { expect, test, type Playground } from './support/playground';

/** One task of each kind, by lesson and step, done with the controls as its words say. The lessons do the others. */
function tasksByHand(playground: Playground): Record<string, Tasks> {
  const { page } = playground;
  const edit = async (card: string, control: string | RegExp, values = {}, add = ''): Promise<void> => {
    await playground.press(card, control);
    if (add) await playground.button(`Add to ${add}`).click();
    await playground.submit(values, control === '+ MPA' ? 'Add' : 'Apply');
  };
  const autoscale = async (): Promise<void> => {
    await page.getByRole('tab', { name: 'kubectl' }).click();
    await page.getByLabel('kubectl command').fill('kubectl autoscale deployment api --cpu=60% --min=2 --max=6');
    await page.keyboard.press('Enter');
  };
  const separate = async (): Promise<void> => {
    await edit('router', /affinity/i, { Key: 'team', Value: 'maps' }, 'Node selector');
    await edit('router', /^Tolerations/, { 'Taint key': 'team', 'Taint value': 'maps' }, 'Tolerations');
    await playground.set('router', { Replicas: '1' });
  };
  return {
    'hpa-formula': { 4: autoscale },
    'hpa-metrics': { 2: () => edit('web', /^Metrics/, { 'Target type': 'AverageValue', Target: '200m' }) },
    'vpa-advice': { 3: () => edit('web', /^Bounds/, { 'Min CPU': '200m', 'Max CPU': '300m' }, 'Container policies') },
    'vpa-evicts': { 4: () => edit('main', /^Machine type/, { Autoscaling: true, 'Min nodes': '1', 'Max nodes': '3' }) },
    'vpa-on-gke': { 2: () => playground.button(/^End:/).click() },
    'both-ways': { 2: () => edit('web', '+ MPA', { 'CPU target': '50' }) },
    'nap-limits': { 2: () => playground.set('Cluster', { 'CPU limit': '10' }) },
    'affinity-and-toleration': { 3: separate },
  };
}

// Several share one load of the page.
for (const ids of chunk(LESSON_IDS, 6)) {
  test(`the lessons ${ids.join(', ')} can be completed`, async ({ playground }) => {
    for (const id of ids)
      await test.step(id, () => completeLesson(playground.page, id, english, tasksByHand(playground)[id]));
  });
}

test('tasks are done with the few controls that the lesson shows, and progress is kept', async ({ playground }) => {
  const { page, controls, dialog } = playground;
  const learner = new Learner(page);
  await learner.open('five-autoscalers');
  await expect(page.locator('[data-pointed=pool]')).toContainText('main');
  await expect(controls.getByLabel('Load', { exact: true }).first()).toBeVisible();
  await expect(controls.getByRole('button', { name: /Requests|Toleration|Add/ })).toHaveCount(0);
  await expect(playground.card('main')).toHaveCount(0);
  await learner.complete(builtInLesson('five-autoscalers'), {
    2: () => playground.setLoad('web', 100),
    4: () => playground.set('api', { 'VPA mode': 'Recreate' }),
  });
  await expect(learner.panel).toContainText('You predicted 2 of 2 correctly.');

  await page.reload();
  await expect(learner.panel).toContainText('You predicted 2 of 2 correctly.');
  await playground.button('Next lesson').click();
  await learner.answer(builtInLesson('hpa-formula').steps[0]);
  await learner.main.click();
  await playground.expectTime(180);
  await page.reload();
  await expect(learner.panel).toContainText('Step 2 of 4');
  await playground.button('Lessons').click();
  await expect(dialog).toContainText('1 of 3 done');
  await expect(dialog.getByRole('link').first()).toContainText('Done');
  await expect(dialog.getByRole('link', { name: /one formula/ })).toContainText('Continue at step 2');
});

test('a wrong action is caught by the simulation, and the step can be tried again', async ({ playground }) => {
  const learner = new Learner(playground.page);
  await learner.open('hpa-formula');
  await expect(learner.main).toBeDisabled();
  await expect(playground.controls.getByText('No peeking.')).toBeVisible();
  await playground.setLoad('web', 200);
  await learner.panel.getByRole('radio', { name: '6' }).check();
  await learner.main.click();
  await expect(learner.panel).toContainText('Replicas of web: 8 (expected 7)');
  await expect(learner.panel).not.toContainText('rounds up to 7');
  await expect(playground.page.getByText('No peeking.')).toHaveCount(0);

  await playground.button('Try the step again').click();
  await playground.expectTime(0);
  await playground.setLoad('web', 160);
  await learner.panel.getByRole('radio', { name: '6' }).check();
  await learner.main.click();
  await expect(learner.panel).toContainText('The answer: 7');
});

test('a detour replaces the step’s text, is kept, and one press returns', async ({ playground, page }) => {
  const learner = new Learner(page);
  const [first, second] = builtInLesson('hpa-formula').steps;
  await learner.open('hpa-formula');
  await playground.setLoad('web', 170);
  await learner.panel.getByRole('radio', { name: '7' }).check();
  await learner.main.click();
  await expect(learner.panel).toContainText('Load of web: 170 (expected 160)');
  await expect(learner.panel).not.toContainText('rounds up to 7');
  await playground.button('Run it the lesson’s way').click();
  await learner.expectOutcome(first);
  await learner.main.click();

  const detours = [
    () => page.keyboard.press('Control+z'),
    () => playground.button('Restart from 0:00').click(),
    () => playground.setLoad('web', 400),
  ];
  for (const detour of detours) {
    await expect(learner.panel).toContainText(learner.matching(second.say));
    await detour();
    await expect(learner.main).toHaveText('Back to the lesson');
    await expect(learner.panel).not.toContainText(learner.matching(second.say));
    await learner.main.click();
    await playground.expectTime(180);
  }
  await page.reload();
  await playground.button('Open my detour').click();
  await playground.select('web');
  await expect(playground.knob('Load')).toHaveValue('400');
  await learner.main.click();
  await learner.answer(second);
});

test('a step plays to its moment and stops there, by keyboard alone', async ({ playground }) => {
  const { page } = playground;
  const learner = new Learner(page);
  await learner.open('hpa-metrics');
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await learner.panel.getByRole('radio').first().focus();
  for (const key of ['ArrowUp', 'Tab']) await page.keyboard.press(key);
  await expect(learner.panel.getByRole('radio', { name: 'Nothing' })).toBeChecked();
  await expect(learner.main).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(learner.panel).toContainText('You called it.');
  await playground.expectTime(180);
  await page.keyboard.press('Enter');
  await expect(learner.panel).toContainText('Step 2 of 3');

  await playground.button(/^Leave/).click();
  await expect(learner.panel).toHaveCount(0);
  await expect(playground.button('Spike')).toBeVisible();
});

test('short links open examples, and one that names nothing opens the gallery', async ({ playground }) => {
  const { page, dialog } = playground;
  const stored = readFileSync('fixtures/formats/progress-v1.json', 'utf8');
  await page.addInitScript((text) => localStorage.setItem('scalescope.progress', text), stored);
  await page.goto('./#example=zone-outage');
  await expect(playground.button('Scenario: Zone outage')).toBeVisible();
  await page.goto('./#lesson=constructor');
  await expect(dialog).toContainText('There is nothing called “constructor” here.');
  await dialog.getByRole('link', { name: /Continue at step 3/ }).click();
  await expect(new Learner(page).panel).toContainText('Step 3 of 4');
  await playground.expectTime(420);
  await expect(playground.workload('web')).toContainText(/7 (pods )?ready/);
});
