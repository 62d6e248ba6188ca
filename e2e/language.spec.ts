import type { Page } from '@playwright/test';
import { japanese } from '../src/text/japanese';
import { libraryScenario } from '../tests/support/run';
import { namesIn, strayEnglish } from '../tests/support/stray-english';
import { expect, test } from './support/playground';
import { selectNode } from './support/stage';

const sale = libraryScenario('examples/flash-sale');
const { shell, controls } = japanese;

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
  const names = namesIn(sale).add('team').add('shop');
  const englishLines = async () =>
    (await wording(page)).split('\n').filter((line) => strayEnglish(line, names).length > 0);
  await expect.poll(englishLines, { timeout: 15_000 }).toEqual([]);
}

test('an English browser fetches no Japanese until it switches, and then all is reworded', async ({
  playground,
  page,
}) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await playground.open(sale, 170);
  await playground.dismissToast();
  await playground.workload('web').click();
  await expectLanguage(page, 'en');
  expect(fetched.join()).not.toContain('japanese');

  await playground.button('日本語').click();
  await expectLanguage(page, 'ja');
  expect(fetched.join()).toContain('japanese');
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

  test('the panels and dialogs hold no English', async ({ playground, page }) => {
    const tab = (name: string) => page.getByRole('tab', { name, exact: true });
    await playground.open(sale, 170);
    await expectNoEnglish(page);
    await selectNode(page, 'default-pool-1');
    for (const name of [shell.layout.sideTabs.details, 'web', japanese.stage.charts.tabs.cost]) {
      await tab(name).click();
      await expectNoEnglish(page);
    }
    const panel = page.getByRole('region', { name: shell.layout.panels.controls });
    const onCard = (card: string, name: string | RegExp) => async () => {
      const article = panel.getByRole('article', { name: card, exact: true });
      await article.getByRole('button').first().click();
      await playground.button(name, article).click();
    };
    for (const open of [
      onCard('web', /^リクエスト/),
      onCard('web', /^CPU の目標値/),
      onCard('web', '+ VPA'),
      onCard('web', controls.load.custom),
      onCard('default-pool', controls.panel.editPool.label),
      onCard(controls.cluster.name, controls.cluster.start.label),
      () => playground.button(shell.top.import).click(),
      () => playground.button(shell.top.share).click(),
    ]) {
      await open();
      await expect(playground.dialog).toBeVisible();
      await expectNoEnglish(page);
      for (const each of await playground.dialog.getByRole('tab').all()) {
        await each.click();
        await expectNoEnglish(page);
      }
      await playground.button(shell.close, playground.dialog).click();
    }
  });

  test('kubectl prints what a real one does, and its help is Japanese', async ({ playground, page }) => {
    await playground.open(sale);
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

  test('a phone switches from the menu', async ({ playground, page }) => {
    await page.setViewportSize({ width: 375, height: 667 });
    await playground.open(sale);
    await expect(playground.button(shell.top.share)).toBeInViewport({ ratio: 1 });
    await playground.choose(playground.button(shell.top.more), 'English');
    await expectLanguage(page, 'en');
  });
});
