import type { Figures } from './figures';
import { runWatched, type Watcher } from './watch';
import type { World } from '../engine/cluster/world';
import { presentValue } from '../engine/views/sample';
import { absentValue } from '../engine/history/series-log';
import { ownField } from '../kube/schema/plain-data';
import { excessOver, isWithin } from '../scenario/bounds';
import { lastSecondOf, type Expectation } from '../scenario/expectation';
import { APP_FIGURES, CLUSTER_FIGURES, splitResultName } from '../scenario/result-names';
import type { Scenario } from '../scenario/scenario';

export interface ExpectationResult {
  expectation: Expectation;
  holds: boolean;
  /** For a window, the value furthest outside the bounds, or else closest to them. */
  actual: number | null;
  /** When a window first had that value. */
  time?: number;
  /** Why there was no value to check. */
  lack?: 'neverReached' | 'noSuchName' | 'noRequests';
}

/** These measures have perfect values when there are no requests. */
const OF_REQUESTS = new Set(['servedPercent', 'latencyMs', 'latencyP95Ms', 'worstLatencyMs']);

const unchecked = (expectation: Expectation, lack: ExpectationResult['lack']): ExpectationResult => ({
  expectation,
  holds: false,
  actual: null,
  lack,
});

function checkSummary(expectation: Expectation, figures: Figures): ExpectationResult {
  const { measure, owner } = splitResultName(expectation.summary ?? '');
  const [ofCluster, ofApp] = [CLUSTER_FIGURES, APP_FIGURES].map((names) => names.some((name) => name === measure));
  const subject: Partial<Record<(typeof CLUSTER_FIGURES)[number], number | null>> | undefined | false =
    owner === '' ? ofCluster && figures : ofApp && ownField(figures.apps, owner);
  const name = CLUSTER_FIGURES.find((each) => each === measure);
  if (!subject || !name) return unchecked(expectation, 'noSuchName');
  if (OF_REQUESTS.has(name) && subject.servedPercent === null) return unchecked(expectation, 'noRequests');
  const actual = subject[name] ?? null;
  return { expectation, holds: isWithin(expectation, actual), actual };
}

interface SeriesWatch {
  from: number;
  to: number;
  observe(): void;
  result(figures: Figures): ExpectationResult;
}

function watchSeries(world: World, expectation: Expectation, end: number): SeriesWatch {
  const { at, from = at ?? 0, to = at ?? end, series = '' } = expectation;
  const { measure, owner } = splitResultName(series);
  let worst = { actual: null as number | null, time: from, excess: -Infinity };
  let [existed, hadRequests] = [false, false];
  return {
    from,
    to: Math.min(to, end),
    observe() {
      if (world.time < from || world.time > to) return;
      const present = presentValue(world, series);
      existed ||= present !== undefined;
      hadRequests ||= OF_REQUESTS.has(measure) && (presentValue(world, `load/${owner}`) ?? 0) > 0;
      const value = present === undefined ? absentValue(measure) : (present ?? NaN);
      const actual = Number.isNaN(value) ? null : value;
      const excess = actual === null ? Infinity : excessOver(expectation, actual);
      if (excess > worst.excess) worst = { actual, time: world.time, excess };
    },
    result(figures) {
      if (!existed) return unchecked(expectation, 'noSuchName');
      // A single moment may have no load, so it is enough that the run had requests.
      const isIdle =
        at === undefined ? !hadRequests : ownField(figures.apps, owner)?.servedPercent === null && !hadRequests;
      if (OF_REQUESTS.has(measure) && isIdle) return unchecked(expectation, 'noRequests');
      const { actual, time } = worst;
      return { expectation, holds: isWithin(expectation, actual), actual, ...(at === undefined && { time }) };
    },
  };
}

interface CheckOptions {
  figures: Watcher<Figures>;
  /** Further watchers of the same run. */
  watchers: Pick<Watcher<unknown>, 'observe'>[];
  /** Whether the user chose the end. Later expectations are then skipped, and windows end there; otherwise they fail. */
  isCutShort: boolean;
}

/** Runs to the end of the scenario, and checks its expectations at every busy second. */
export function checkExpectations(
  world: World,
  { timeline, duration, expect }: Scenario,
  { figures, watchers, isCutShort }: CheckOptions,
): ExpectationResult[] {
  const due = expect
    .filter(({ at, from = at ?? 0 }) => !isCutShort || from <= duration)
    .toSorted((a, b) => (a.at ?? a.to ?? duration) - (b.at ?? b.to ?? duration));
  const isReached = (expectation: Expectation): boolean => isCutShort || lastSecondOf(expectation) <= duration;
  const watches = new Map(
    due
      .filter((each) => each.series !== undefined && isReached(each))
      .map((each) => [each, watchSeries(world, each, duration)]),
  );
  const waiting = [...watches.values()].toSorted((a, b) => b.from - a.from);
  const stops = new Set([...waiting.flatMap(({ from, to }) => [from, to]), duration]);
  let open: SeriesWatch[] = [];
  for (const stop of [...stops].toSorted((a, b) => a - b)) {
    runWatched(world, { timeline, duration: stop }, [figures, ...watchers, ...open]);
    while (waiting.at(-1)?.from === stop) open.push(...waiting.splice(-1));
    for (const watch of open) watch.observe();
    open = open.filter(({ to }) => to > stop);
  }
  const summary = figures.read();
  return due.map((each) =>
    isReached(each)
      ? (watches.get(each)?.result(summary) ?? checkSummary(each, summary))
      : unchecked(each, 'neverReached'),
  );
}
