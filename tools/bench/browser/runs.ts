import type { Browser, Page } from '@playwright/test';
import { DAY, MINUTE } from '../../../src/kube/duration';
import type { Scenario } from '../../../src/scenario/scenario';
import { english } from '../../../src/text/catalog';
import type { Speed } from '../../../src/worker/protocol';
import { libraryScenario } from '../../../tests/support/run';
import { dailyCycles, hourlyWave, largeCluster, manyWorkloads } from '../scenarios';
import {
  openPaused,
  playAgain,
  playAt,
  timeJumpToEnd,
  timePause,
  timeRewind,
  waitForMoment,
  zoomToNode,
} from './driving';
import { FIRST_SCREEN_BYTES, measureFirstScreen } from './first-screen';
import { watchRenderers } from './renderers';
import { traceUpdates } from './updates';

export interface Stage {
  browser: Browser;
  page: Page;
  url: string;
}

/** One row of the table. */
export interface Figure {
  what: string;
  value: number;
  most: number;
  unit: 'ms' | 'kB' | 'MB';
  note: string;
}

const UPDATE_MS = 16;
/** Of fewer, the 95th percentile would be nearly the maximum. */
const LEAST_UPDATES = 100;
const REDRAW_AT_PAUSE_MS = 500;
const PAUSE_MS = 100;
const WATCHED_SPEED = 60;
/** Backwards, so that each is a rewind. */
const REWINDS = [0.83, 0.61, 0.47, 0.29, 0.13];

const percentile = (values: number[], share: number): number =>
  values.toSorted((first, second) => first - second)[Math.ceil(share * values.length) - 1] ?? NaN;

async function playThrough({ browser, page }: Stage, until: number, speed: Speed = 'max'): Promise<Figure[]> {
  const restart = await page.getByRole('button', { name: english.shell.top.restart }).elementHandle();
  const button = await playAt(page, speed);
  let pauseMs = NaN;
  const costs = await traceUpdates(browser, page, async (count) => {
    await waitForMoment(page, until);
    while ((await count()) < LEAST_UPDATES) {
      await playAgain(restart);
      await waitForMoment(page, until);
    }
    pauseMs = await timePause(button);
    await page.waitForTimeout(REDRAW_AT_PAUSE_MS);
  });
  const note = `${costs.length} updates, median ${percentile(costs, 0.5).toFixed(1)} ms, costliest ${percentile(costs, 1).toFixed(1)} ms`;
  return [
    { what: 'update, 95th percentile', value: percentile(costs, 0.95), most: UPDATE_MS, unit: 'ms', note },
    { what: 'pause', value: pauseMs, most: PAUSE_MS, unit: 'ms', note: '' },
  ];
}

async function rewind({ page }: Stage, most: number): Promise<Figure> {
  const times: number[] = [];
  const scrubber = page.getByRole('slider', { name: english.stage.timeline.label });
  const reached = await scrubber.evaluate(
    ({ ariaValueNow, ariaValueMax }) => Number(ariaValueNow) / Number(ariaValueMax),
  );
  for (const share of REWINDS) times.push(await timeRewind(page, share * reached));
  return {
    what: 'slowest rewind',
    value: Math.max(...times),
    most,
    unit: 'ms',
    note: times.map(Math.round).join(', '),
  };
}

async function playAndRewind(stage: Stage, scenario: Scenario, rewindMs: number): Promise<Figure[]> {
  await openPaused(stage.page, stage.url, scenario, 0);
  return [...(await playThrough(stage, scenario.duration)), await rewind(stage, rewindMs)];
}

async function playZoomedIn(stage: Stage, scenario: Scenario): Promise<Figure[]> {
  await openPaused(stage.page, stage.url, scenario, 0);
  await zoomToNode(stage.page, 'main-2500');
  return playThrough(stage, scenario.duration);
}

/** At a speed at which pods travel and decisions are explained in full. */
async function watch(stage: Stage, scenario: Scenario, until: number): Promise<Figure[]> {
  await openPaused(stage.page, stage.url, scenario, 0);
  return playThrough(stage, until, WATCHED_SPEED);
}

async function openAndJump({ browser, page, url }: Stage, scenario: Scenario): Promise<Figure[]> {
  const renderers = await watchRenderers(browser);
  const cpuNote = async (): Promise<string> => `${(await renderers.cpuSinceLastAsked()).toFixed(1)} CPU s`;
  const openMs = await openPaused(page, url, scenario, 0);
  const open: Figure = { what: 'open', value: openMs, most: 2000, unit: 'ms', note: await cpuNote() };
  const jumpMs = await timeJumpToEnd(page, scenario.duration);
  const jump: Figure = { what: 'jump to the end', value: jumpMs, most: 5000, unit: 'ms', note: await cpuNote() };
  return [open, jump, { what: 'peak memory', value: await renderers.peakMegabytes(), most: 500, unit: 'MB', note: '' }];
}

async function firstScreen({ page, url }: Stage, language: string): Promise<Figure[]> {
  const { bytes, scripts } = await measureFirstScreen(page, `${url}?lang=${language}`);
  const note = `${scripts.length} files`;
  return [{ what: 'gzipped scripts', value: bytes / 1000, most: FIRST_SCREEN_BYTES / 1000, unit: 'kB', note }];
}

export const BROWSER_RUNS: Record<string, (stage: Stage) => Promise<Figure[]>> = {
  'page-first': (stage) => firstScreen(stage, 'en'),
  'page-first-ja': (stage) => firstScreen(stage, 'ja'),
  'page-sale': (stage) => watch(stage, libraryScenario('examples/flash-sale'), 10 * MINUTE),
  'page-wave-200': (stage) => playAndRewind(stage, hourlyWave(200, 4 * DAY), 200),
  'page-week': (stage) => playAndRewind(stage, dailyCycles(7), 200),
  'page-1000': (stage) => playAndRewind(stage, largeCluster(1000), 2000),
  'page-many-500': (stage) => openAndJump(stage, manyWorkloads(500)),
  'page-5000': (stage) => playAndRewind(stage, largeCluster(5000), 2000),
  'page-5000-pods': (stage) => playZoomedIn(stage, largeCluster(5000)),
};
