import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { japanese } from '../src/text/japanese';
import { libraryScenario } from '../tests/support/run';
import { namesIn, strayEnglish } from '../tests/support/stray-english';
import { expect, test } from './support/playground';

const sale = libraryScenario('examples/flash-sale');
const { shell, controls, inspector, lessons } = japanese;

const expectLanguage = (page: Page, language: string) => expect(page.locator('html')).toHaveAttribute('lang', language);

/** What is written or spoken, other than code and Kubernetes' own messages. */
function wording(page: Page): Promise<string> {
  return page.evaluate(() =>
    [...document.body.querySelectorAll('*')]
      .filter(
        (element) => !element.closest('noscript, [aria-hidden], pre, code, samp, .font-mono, .react-flow__attribution'),
      )
      .filter((element) => element.checkVisibility())
      .flatMap((element) => [
        ...[...element.childNodes].map((node) => (node instanceof Text ? node.data : null)),
        ...['aria-label', 'aria-valuetext', 'aria-roledescription', 'title'].map((name) => element.getAttribute(name)),
      ])
      .filter(Boolean)
      .join('\n'),
  );
}

async function expectNoEnglish(page: Page): Promise<void> {
  // With the names that users gave: of a team in a field case, and of the learner in the results.
  const names = new Set([...namesIn(sale), 'team', 'shop', 'maps', 'Learner']);
  const englishLines = async () =>
    (await wording(page)).split('\n').filter((line) => strayEnglish(line, names).length > 0);
  await expect.configure({ soft: true }).poll(englishLines, { timeout: 5000 }).toEqual([]);
}

test('the core of the Japanese catalog is fetched only on a switch, and then all is reworded', async ({
  playground,
  page,
}) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await playground.open(sale, 170);
  await playground.dismissToast();
  await playground.select('web');
  await expectLanguage(page, 'en');
  expect(fetched.join()).not.toContain('japanese-core');

  await playground.button('日本語').click();
  await expectLanguage(page, 'ja');
  expect(fetched.join()).toContain('japanese-core');
  await expectNoEnglish(page);
  await page.getByRole('tab', { name: shell.layout.sideTabs.decisions }).click();
  await expect(page.getByRole('region', { name: '判断の履歴' })).toContainText(
    'default-pool にノード 1 台を追加します。',
  );
  await expectNoEnglish(page);
  await playground.expectTime(170);

  await page.reload();
  await expect(playground.button('再生')).toBeVisible();
  await playground.button('English').click();
  await expect(playground.button('Play')).toBeVisible();
  expect((await wording(page)).replace('日本語', '')).not.toMatch(/[ぁ-んァ-ン一-龠]/);
});

test('a catalog that cannot be fetched leaves the page in English, and says so', async ({ playground, page }) => {
  await page.route('**/japanese-*', (route) => route.abort());
  await playground.open(sale);
  await playground.button('日本語').click();
  await expect(page.getByText(/language could not be loaded/).first()).toBeVisible();
  await expectLanguage(page, 'en');
});

test('the address can ask for a language, which is not kept', async ({ playground, page }) => {
  await page.goto('./?embed&lang=ja#example=flash-sale');
  await expect(playground.button(shell.top.next)).toBeVisible();
  await page.goto('./');
  await expect(playground.button('Share')).toBeVisible();
});

test.describe('in a Japanese browser', () => {
  test.use({ locale: 'ja-JP' });

  test('nothing is drawn before the Japanese is there, and a choice of English is kept', async ({
    playground,
    page,
  }) => {
    const asked = new Promise<() => Promise<void>>((resolve) => {
      void page.route('**/japanese-*', (route) => resolve(() => route.continue()), { times: 1 });
    });
    await page.goto('./', { waitUntil: 'commit' });
    const answer = await asked;
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await expect(page.locator('#root')).toBeEmpty();
    await answer();
    await playground.button('English').click();
    await expectLanguage(page, 'en');
    await page.reload();
    await expect(playground.button('Share')).toBeVisible();
  });

  test('the panels, menus and dialogs hold no English', async ({ playground, page }) => {
    const { dialog } = playground;
    const click = (name: string) => () => playground.button(name).click();
    const row = (label: string) => () => playground.controls.getByRole('button', { name: label }).first().click();
    const select = async (kind: string) => {
      await page.locator(`[data-target=${kind}]`).first().press('Enter');
      await expect(page.locator('[data-panel=side] :is(article, li)').first()).toBeVisible();
    };
    async function checkMenu(name: string | RegExp) {
      await playground.button(name).click();
      await expect(page.getByRole('menuitem').first()).toBeVisible();
      await expectNoEnglish(page);
      await page.keyboard.press('Escape');
    }
    async function checkDialogs(...openers: (() => Promise<unknown>)[]) {
      for (const open of openers) {
        await open();
        await expect(dialog).toBeVisible();
        await expectNoEnglish(page);
        for (const tab of await dialog.getByRole('tab').all()) {
          await tab.click();
          await expectNoEnglish(page);
        }
        await page.keyboard.press('Escape');
        await expect(dialog).toBeHidden();
      }
    }
    const progress = readFileSync('fixtures/formats/progress-v1.json', 'utf8');
    await page.addInitScript((text) => localStorage.setItem('scalescope.progress', text), progress);
    await playground.open(sale, 170);
    await playground.button(japanese.stage.charts.more).click();
    await row(inspector.more.settings)();
    await checkDialogs(row(controls.cluster.start.label));
    for (const kind of ['users', 'hpa', 'pending', 'ca', 'zone', 'node', 'pod']) {
      await select(kind);
      await expectNoEnglish(page);
    }

    await select('pool');
    await checkMenu(japanese.gestures.actionsFor('default-pool'));
    await checkDialogs(row(inspector.more.pool));
    await playground.workload('web').press('Enter');
    await row(inspector.more.workload)();
    await checkMenu(japanese.gestures.actionsFor('web'));
    await checkDialogs(...[inspector.more.containers, inspector.more.hpa, '+ VPA', controls.load.custom].map(row));
    await checkMenu(shell.top.more);
    await checkDialogs(
      click(shell.commands.import),
      click(shell.commands.share),
      async () => {
        await playground.button(shell.top.search).click();
        await expect(dialog.getByRole('option').first()).toBeVisible();
      },
      async () => {
        await playground.button(shell.commands.lessons).click();
        await playground.button(lessons.handIn).click();
        await dialog.getByRole('textbox').fill('花子');
      },
      async () => {
        await page.goto(`./#${readFileSync('fixtures/formats/results-link-v1.txt', 'utf8').trim().split('#').at(-1)}`);
        await expect(dialog.getByRole('table')).toBeVisible();
      },
    );

    await test.step('kubectl prints what a real one does, and its help is Japanese', async () => {
      await page.getByRole('tab', { name: 'kubectl' }).click();
      const { input, output } = japanese.kubectl.panel;
      for (const [command, printed] of [
        ['get hpa', /NAME +REFERENCE +TARGETS/],
        ['help', /レプリカ数を設定/],
      ] as const) {
        await page.getByLabel(input).fill(command);
        await page.keyboard.press('Enter');
        await expect(page.getByLabel(output)).toContainText(printed);
      }
    });
  });

  test('a phone switches from the menu', async ({ playground, page }) => {
    await page.setViewportSize({ width: 375, height: 667 });
    await playground.open(sale);
    await expect(playground.button(shell.top.more)).toBeInViewport({ ratio: 1 });
    await expectNoEnglish(page);
    await playground.choose(playground.button(shell.top.more), 'English');
    await expectLanguage(page, 'en');
  });
});
