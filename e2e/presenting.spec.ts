import { randomBytes } from 'node:crypto';
import type { Locator, Page } from '@playwright/test';
import jsQR from 'jsqr';
import { decodeLink, encodeLink } from '../src/scenario/link';
import { english } from '../src/text/catalog';
import { japanese } from '../src/text/japanese';
import { libraryScenario } from '../tests/support/run';
import { builtInLesson, Learner } from './support/lessons';
import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';
import { boxOf, chart, scrubber } from './support/stage';

const qrCode = (page: Page) => page.getByRole('img', { name: 'QR code of the link' });

/** Reads the code from the pixels on the screen. */
async function scan(code: Locator) {
  const { pixels, width, height } = await code.page().evaluate(
    async (png) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas?.drawImage(image, 0, 0);
      const data = canvas?.getImageData(0, 0, image.width, image.height).data;
      return { pixels: new Uint8Array(data ?? []), width: image.width, height: image.height };
    },
    (await code.screenshot()).toString('base64'),
  );
  return jsQR(new Uint8ClampedArray(pixels), width, height)?.data;
}

test.use({ viewport: { width: 1280, height: 720 } });

test('presenting enlarges the type, fits the screen and outlasts a reload', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/flash-sale'), 180);
  const figure = page.locator('[data-stats]');
  const heightOfFigure = async () => (await figure.boundingBox())?.height ?? 0;
  const usual = await heightOfFigure();
  await page.keyboard.press('p');
  await expect(playground.controls).toBeHidden();
  expect(await heightOfFigure()).toBeGreaterThan(1.15 * usual);
  for (const part of [figure, playground.clock, scrubber(page), playground.nodes().last()]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  await page.keyboard.press('c');
  await expect(playground.controls).toBeVisible();
  await page.reload();
  await playground.button('Stop presenting').click();
  await expect(playground.button('Share')).toBeVisible();
  expect(new URL(page.url()).search).toBe('');
});

test('a remote steps between decisions', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/flash-sale'), 70);
  await page.keyboard.press('p');
  // The load rises at 1:00, and the HPA looks every 15 s.
  await page.keyboard.press('PageDown');
  await playground.expectTime(75);
  await page.keyboard.press('c');
  await expect(playground.controls).toContainText('HPA');
  await playground.goTo('80s');
  await page.keyboard.press('ArrowLeft');
  await playground.expectTime(75);
});

test('the QR code scans to the shared link, in the dark theme too', async ({ playground, page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await playground.open(quietCluster(), 30);
  await playground.button('Share').click();
  const url = await playground.field('Link').inputValue();
  expect(await scan(qrCode(page))).toBe(url);
  await playground.button('Enlarge').click();
  await expect(playground.dialog).toHaveAccessibleName('QR code');
  await expect(playground.dialog).toContainText('works only on this computer');
  await page.keyboard.press('Escape');
  await page.keyboard.press('p');
  await page.keyboard.press('q');
  await expect(qrCode(page)).toBeInViewport({ ratio: 1 });
  expect(await scan(qrCode(page))).toBe(url);
});

test('a link too long for a QR code says so', async ({ playground, page }) => {
  const timeline = Array.from({ length: 200 }, (_, at) => ({
    at,
    label: { pool: 'main', key: 'mark', value: randomBytes(20).toString('hex') },
  }));
  await playground.open({ ...quietCluster(), timeline });
  await page.keyboard.press('q');
  await expect(playground.dialog).toContainText('a QR code holds at most 2,953');
  await expect(qrCode(page)).toBeHidden();
});

test('the snippet embeds the run, which links back and leaves saved work alone', async ({ playground, page }) => {
  await playground.open(quietCluster(), 30);
  await playground.setLoad('web', 150);
  await playground.button('Share').click();
  await playground.dialog.getByText('Embed in a page or slide').click();
  const snippet = await playground.field('HTML').inputValue();
  // A page on the same origin, so the frame could reach everything that was saved.
  await page.route('**/post', (route) => route.fulfill({ contentType: 'text/html', body: snippet }));
  await page.goto('./post');
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  const before = await stored();
  expect(before).toContain('scalescope.saved.');

  const frame = page.getByTitle('Scalescope: Quiet').contentFrame();
  await expect(frame.locator('[data-time]')).toHaveAttribute('data-time', '30');
  await expect(frame.getByRole('button', { name: 'Share' })).toBeHidden();
  await frame.getByRole('button', { name: 'Show the inspector' }).click();
  await frame.locator('[data-workload=web]').getByText('web', { exact: true }).click();
  await frame.getByLabel('Load', { exact: true }).fill('200');
  await page.keyboard.press('Enter');
  const link = frame.getByRole('link', { name: 'Open in Scalescope' });
  await link.focus();
  const address = new URL(String(await link.getAttribute('href')));
  const run = decodeLink(address.hash);
  expect(address.search).toBe('');
  expect(run.ok && changesIn(run).at(-1)).toEqual({ load: { app: 'web', to: 200 } });
  await page.reload();
  expect(await stored()).toBe(before);
});

test('an embed works with storage blocked, and keeps its link for a reload', async ({ playground, page }) => {
  await page.addInitScript(() => {
    for (const area of ['localStorage', 'sessionStorage', 'indexedDB']) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    }
  });
  await page.setViewportSize({ width: 700, height: 640 });
  await page.goto(`./?embed#${encodeLink({ scenario: quietCluster(), time: 30 })}`);
  await playground.ready();
  await playground.setLoad('web', 150);
  await playground.goTo('1m');
  await expect(page.getByRole('alert')).toBeHidden();
  await page.reload();
  await playground.expectTime(30);
});

test('a built-in’s code holds its short link until something is changed', async ({ playground, page, baseURL }) => {
  await page.goto('./#example=flash-sale');
  await playground.goTo('1m');
  await page.reload();
  await playground.ready();
  await page.keyboard.press('q');
  expect(await scan(qrCode(page))).toBe(`${baseURL}#example=flash-sale`);
  await page.keyboard.press('Escape');
  await playground.more('web', 'Spike');
  await page.keyboard.press('q');
  expect(await scan(qrCode(page))).toContain(`${baseURL}#s=`);
});

test('a presenter takes a lesson to its end with the keyboard alone', async ({ playground, page, baseURL }) => {
  const learner = new Learner(page);
  await learner.open('hpa-formula');
  await playground.ready();
  await page.keyboard.press('p');
  for (const step of builtInLesson('hpa-formula').steps) {
    await expect(learner.panel).toContainText(learner.matching(step.say));
    if (step.task) {
      await page.keyboard.press('PageDown');
      await expect(learner.panel).toContainText(english.lessons.lesson.acted);
    }
    if (step.predict) {
      // The keys must work while a choice has the focus.
      await learner.panel.getByRole('radio').first().focus();
      await page.keyboard.press(String(step.predict.answer));
    }
    if (step.explain !== undefined) {
      await page.keyboard.press('ArrowRight');
      await learner.expectOutcome(step);
    }
    await page.keyboard.press('PageDown');
  }
  await expect(learner.panel).toContainText(english.lessons.lesson.finished);
  await page.keyboard.press('PageUp');
  await expect(learner.main).toHaveAttribute('data-phase', 'asking');
  await page.keyboard.press('q');
  await expect(playground.dialog).toContainText(`${baseURL}#lesson=hpa-formula`);
});

/** The text as the browser has broken it into lines. */
function linesOf(element: Locator): Promise<string[]> {
  return element.evaluate((root) => {
    const lines = new Map<number, string>();
    const [texts, range] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Range()];
    while (texts.nextNode()) {
      for (const [index, letter] of (texts.currentNode.textContent ?? '').split('').entries()) {
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + 1);
        const { top } = range.getBoundingClientRect();
        const line = [...lines.keys()].find((other) => Math.abs(other - top) < 8) ?? top;
        lines.set(line, (lines.get(line) ?? '') + letter.trim());
      }
    }
    return [...lines.values()];
  });
}

for (const t of [english, japanese]) {
  const { language } = t.lessons;
  test(`the first lesson’s drop in a request can be read from a slide, in ${language}`, async ({
    playground: { page },
  }) => {
    const learner = new Learner(page, t);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.goto(`./?present&lang=${language}#lesson=five-autoscalers`);
    for (const [index, step] of builtInLesson('five-autoscalers').steps.slice(0, 4).entries()) {
      if (index > 0) await learner.main.click();
      await learner.answer(step);
    }
    await page.keyboard.press('t');
    const request = chart(page, 'cpu').locator('.recharts-area-curve[name="cpuRequested/api"]');
    await expect(request).toBeInViewport({ ratio: 0.99 });
    await expect.poll(async () => (await boxOf(request)).height).toBeGreaterThan(30);
    await expect(chart(page, 'cpu').getByText(t.stage.charts.lines.bounds)).toBeInViewport({ ratio: 0.99 });
  });
}

test('Japanese breaks between phrases, and not after a number', async ({ playground: { page } }) => {
  const learner = new Learner(page, japanese);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('./?present&lang=ja#lesson=five-autoscalers');
  await learner.panel.getByRole('button', { name: japanese.lessons.lesson.goToStep(5) }).click();
  const hint = learner.panel.getByText(japanese.lessons.lesson.chooseFirst);
  await expect.poll(async () => (await linesOf(hint)).at(-1)).toMatch(/^(答えを)?選びましょう。$/);
  expect((await linesOf(learner.panel.getByRole('heading', { level: 2 }))).at(-1)).toMatch(/5つの役割$/);
});

test('a slide shows the HPA’s target, and the knob for a task', async ({ playground, page }) => {
  await page.goto('./?present#lesson=hpa-formula');
  await expect(page.locator('[data-hpa=web]')).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator('[data-hpa=web]')).toContainText('50%');
  await playground.turn({ Load: '160' });
  await expect(new Learner(page).panel).toContainText(english.lessons.lesson.acted);
});
