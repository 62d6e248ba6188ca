import { readFileSync } from 'node:fs';
import { encodeLink } from '../src/scenario/link';
import { parseScenario } from '../tests/support/run';
import { expect, Playground, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

const load = (to: number) => ({ load: { app: 'web', to } });

async function savedNames(playground: Playground) {
  await playground.fromScenarioMenu('Saved work');
  await expect(playground.dialog).toBeVisible();
  const names = await playground.dialog.locator('li > button:first-child > :first-child').allTextContents();
  await playground.button('Close').click();
  return names;
}

test('a reload keeps the scenario, actions, moment and speed, even straight after an action', async ({
  playground,
  page,
}) => {
  await playground.open(quietCluster(), 300);
  await expect(playground.button('Speed: 60×')).toBeVisible();
  await page.keyboard.press(']');
  await playground.setLoad('web', 250);
  await page.reload();
  await playground.ready();
  await playground.expectTime(300);
  await expect(playground.button('Speed: 120×')).toBeVisible();
  expect((await playground.share()).scenario.timeline).toEqual([{ at: 300, by: 'user', ...load(250) }]);
  await playground.button('Play').click();
  await page.reload();
  await expect(playground.clock).not.toHaveAttribute('data-time', '300');
  await playground.button('Pause').click();

  await test.step('two reloads keep one entry of saved work', async () => {
    await playground.setLoad('web', 300);
    expect(await savedNames(playground)).toEqual(['Quiet']);
  });
});

test('a link in the address bar of an open page opens, and saved work stays', async ({ playground, page }) => {
  await playground.open(quietCluster());
  await playground.setLoad('web', 250);
  await playground.open({ ...quietCluster(), name: 'Theirs' }, 120);
  await playground.setLoad('web', 7);
  await playground.fromScenarioMenu('Flash sale');
  await expect(playground.workload('api')).toBeVisible();
  await playground.button('Pause').click();
  expect(await savedNames(playground)).toEqual(['Theirs', 'Quiet']);
  await playground.fromScenarioMenu('Saved work');
  await page.getByRole('button', { name: /^Quiet/ }).click();
  expect(changesIn(await playground.share())).toEqual([load(250)]);

  await test.step('the top bar shows the number that a namesake is saved under', async () => {
    await playground.open(quietCluster(), 60);
    await playground.setLoad('web', 250);
    await expect(playground.button('Scenario: Quiet (2)')).toBeVisible();
  });
});

test('the list of saved work', async ({ playground, page }) => {
  await test.step('saved work can be renamed, duplicated, deleted and brought back', async () => {
    await playground.open(quietCluster());
    await playground.setLoad('web', 250);
    await playground.fromScenarioMenu('Saved work');
    await playground.button('Rename Quiet').click();
    await playground.field('Name').fill('<b>Mine</b>');
    await page.keyboard.press('Enter');
    await playground.button('Duplicate <b>Mine</b>').click();
    await playground.button('Delete <b>Mine</b>').click();
    await expect(playground.dialog.getByRole('listitem')).toHaveCount(1);
    await playground.button('Undo', playground.dialog).click();
    await playground.button('Close').click();
    expect(await savedNames(playground)).toEqual(['<b>Mine</b> (copy)', '<b>Mine</b>']);
    await expect(playground.button('Scenario: <b>Mine</b>')).toBeVisible();
  });

  await test.step('a fault in drawing one part is contained, and that part can be resumed', async () => {
    // The list of saved work formats dates as it is drawn.
    await page.evaluate(() => {
      Date.prototype.toLocaleString = () => {
        throw new Error('no dates today', { cause: new Error('no calendar') });
      };
    });
    await playground.fromScenarioMenu('Saved work');
    await expect(page.getByRole('alert')).toContainText('no dates today');
    await page.getByText('Details for a bug report').click();
    await expect(page.getByRole('alert').locator('pre')).toContainText(
      /at .*toLocaleString[^]*Caused by: .*no calendar/,
    );
    await playground.button('Resume').click();
    expect(changesIn(await playground.share())).toEqual([load(250)]);
  });
});

test('two tabs that change the same work both keep theirs', async ({ playground, context }) => {
  await playground.open(quietCluster());
  await playground.setLoad('web', 250);
  const other = new Playground(await context.newPage());
  await other.page.goto('./');
  await other.ready();
  await other.setLoad('web', 300);
  expect(changesIn(await other.share())).toEqual([load(250), load(300)]);
  await playground.page.bringToFront();
  await playground.setLoad('web', 400);
  await expect(playground.page.getByText('Another tab changed this scenario too')).toBeVisible();
  expect(await savedNames(playground)).toEqual(['Quiet (copy)', 'Quiet']);
});

for (const { state, error, message } of [
  { state: 'full', error: 'QuotaExceededError', message: 'storage is full' },
  { state: 'blocked', error: 'SecurityError', message: 'blocks storage' },
]) {
  test(`${state} storage is reported, and the work is not replaced unasked`, async ({ playground, page }) => {
    await page.addInitScript((name) => {
      Storage.prototype.setItem = () => {
        throw new DOMException('refused', name);
      };
    }, error);
    await playground.open(quietCluster());
    await playground.setLoad('web', 250);
    await expect(page.getByRole('alert')).toContainText(message);
    await playground.fromScenarioMenu('New empty cluster');
    await playground.button('OK').click();
    expect(changesIn(await playground.share())).toEqual([load(250)]);
  });
}

test('a cut-off, damaged or too-new link says so, and leaves a working page', async ({ playground, page }) => {
  const link = encodeLink({ scenario: quietCluster(), time: 0 });
  for (const [message, fragment] of Object.entries({
    'cut off': link.slice(0, -40),
    damaged: `${link.slice(0, 60)}AAAA${link.slice(64)}`,
    'newer version': link.replace('s=1.', 's=99.'),
  })) {
    await page.goto(`./#${fragment}`);
    await expect(playground.dialog).toContainText(message);
    await playground.button('OK').click();
    await playground.ready();
  }
});

test('Share copies the link, and still shows it when the clipboard is refused', async ({
  playground,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await playground.open(quietCluster(), 90);
  const { url } = await playground.share();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(url);
  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error('refused'))));
  await playground.button('Share').click();
  await expect(playground.dialog).toContainText('refused to copy');
  await expect(playground.field('Link')).toHaveValue(url);
});

test('the page outlasts its worker', async ({ playground, page, context }) => {
  await test.step('a worker that does not load is reported, and the run resumes once it does', async () => {
    await context.route(/engine\.worker/, (route) => route.abort());
    await page.goto(`./#${encodeLink({ scenario: quietCluster(), time: 200 })}`);
    await expect(page.getByRole('alert')).toContainText('could not be loaded');
    await context.unrouteAll();
    await playground.button('Resume').click();
    await playground.ready();
    await playground.expectTime(200);
  });

  await test.step('a worker that fails leaves the scenario to download and to resume', async () => {
    await playground.setLoad('web', 250);
    const before = await playground.share();
    await page
      .workers()
      .findLast((worker) => worker.url().includes('engine.worker'))
      ?.evaluate(() => void setTimeout(() => reportError(new Error('out of luck'))));
    await expect(page.getByRole('alert')).toContainText('out of luck');
    const download = page.waitForEvent('download');
    await playground.button('Download as YAML').click();
    expect(parseScenario(readFileSync(await (await download).path(), 'utf8'))).toEqual(before.scenario);
    await playground.button('Resume').click();
    await expect(page.getByRole('alert')).toBeHidden();
    expect(await playground.share()).toEqual(before);
  });
});
