import type { ElementHandle, Page } from '@playwright/test';
import { encodeLink } from '../../../src/scenario/link';
import type { Scenario } from '../../../src/scenario/scenario';
import { english } from '../../../src/text/catalog';
import type { Speed } from '../../../src/worker/protocol';
import { CLOCK } from './updates';

const { top } = english.shell;

const untilShown = (page: Page, time: number): Promise<void> =>
  page.locator(`${CLOCK}[data-time="${time}"][aria-busy="false"]`).waitFor();

/** Returns the ms from asking for the link until its cluster is shown. */
export async function openPaused(page: Page, url: string, scenario: Scenario, time: number): Promise<number> {
  await page.goto(`${url}#${encodeLink({ scenario, time })}`);
  await page.locator('[data-pool]').first().waitFor();
  await untilShown(page, time);
  return page.evaluate(() => performance.now());
}

/** The ms from End on the timeline until the page shows that moment. */
export async function timeJumpToEnd(page: Page, end: number): Promise<number> {
  await page.getByRole('slider', { name: english.stage.timeline.label }).focus();
  const pressedAt = performance.now();
  await page.keyboard.press('End');
  await untilShown(page, end);
  return performance.now() - pressedAt;
}

export async function zoomToNode(page: Page, name: string): Promise<void> {
  await page.keyboard.press('Control+k');
  const palette = page.getByRole('dialog');
  await palette.getByRole('combobox').fill(name);
  await palette.getByRole('option', { name }).first().click();
  const zoomIn = page.getByRole('button', { name: english.stage.graph.zoomIn });
  while (await zoomIn.isEnabled()) await zoomIn.click();
  await page.locator('[data-node] [data-pod]').first().waitFor();
}

/** Returns the button, which now pauses. Playwright's own scripts use the page's thread, so they run first. */
export async function playAt(page: Page, speed: Speed): Promise<ElementHandle> {
  await waitForMoment(page, 0);
  await page.getByRole('button', { name: top.speed('') }).click();
  await page.getByRole('menuitemradio', { name: top.longSpeed(speed), exact: true }).click();
  const button = await page.getByRole('button', { name: top.play, exact: true }).elementHandle();
  await button.click();
  return button;
}

/** Presses Restart, and waits until the clock has gone back. */
export function playAgain(restart: ElementHandle): Promise<void> {
  return restart.evaluate(async (button: HTMLElement, selector) => {
    const clock = document.querySelector<HTMLElement>(selector);
    const before = Number(clock?.dataset.time);
    button.click();
    do await new Promise(requestAnimationFrame);
    while (Number(clock?.dataset.time) >= before);
  }, CLOCK);
}

/** Polls infrequently, to add almost no work to the page. */
export async function waitForMoment(page: Page, time: number): Promise<void> {
  await page.waitForFunction(
    ([clock, wanted]) => Number(document.querySelector(clock)?.getAttribute('data-time')) >= wanted,
    [CLOCK, time] as const,
    { polling: 500 },
  );
}

/** The ms from a press on Pause until the page shows that it is paused. */
export function timePause(playButton: ElementHandle): Promise<number> {
  return playButton.evaluate(async (button: HTMLElement, play) => {
    const pressedAt = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame);
    while (button.ariaLabel !== play);
    return performance.now() - pressedAt;
  }, top.play);
}

/** The ms from a press at a share of the timeline until the page shows that moment. */
export async function timeRewind(page: Page, share: number): Promise<number> {
  const scrubber = page.getByRole('slider', { name: english.stage.timeline.label });
  const watch = await page.locator(CLOCK).evaluateHandle((clock) => ({
    elapsedMs: new Promise<number>((resolve) => {
      let pressedAt = 0;
      addEventListener('pointerdown', ({ timeStamp }) => (pressedAt = timeStamp), { once: true, capture: true });
      new MutationObserver(() => {
        if (clock.ariaBusy === 'false') requestAnimationFrame(() => resolve(performance.now() - pressedAt));
      }).observe(clock, { attributeFilter: ['data-time', 'aria-busy'] });
    }),
  }));
  const { width = 0, height = 0 } = (await scrubber.boundingBox()) ?? {};
  await scrubber.click({ position: { x: width * share, y: height - 4 } });
  return watch.evaluate(({ elapsedMs }) => elapsedMs);
}
