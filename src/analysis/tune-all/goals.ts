import { MINUTE } from '../../kube/duration';
import type { Expectation } from '../../scenario/expectation';
import { splitResultName } from '../../scenario/result-names';
import type { WholeRun } from './whole-run';

// How much worse a figure may be and still count as no worse than today.
const SERVED_POINTS = 0.01;
const LATENCY_FACTOR = 1.1;
const LATENCY_MS = 10;
/** Long enough for a node to boot. */
const ALLOWED_WAIT_SECONDS = 5 * MINUTE;

export const subjectOf = ({ series, summary }: Expectation): ReturnType<typeof splitResultName> =>
  splitResultName(series ?? summary ?? '');

export const unmetIn = ({ expectations }: WholeRun): Expectation[] =>
  expectations.filter(({ holds }) => !holds).map(({ expectation }) => expectation);

function isWorse(app: string, today: WholeRun, run: WholeRun): boolean {
  const [before, after] = [today.figures.apps[app], run.figures.apps[app]];
  if (!before || !after) return false;
  // An expectation about one moment says nothing of the rest of the run.
  const stated = today.expectations
    .filter(({ expectation, holds }) => holds && expectation.at === undefined)
    .map(({ expectation }) => subjectOf(expectation))
    .filter(({ owner }) => owner === app);
  const isOpen = (measures: RegExp): boolean => !stated.some(({ measure }) => measures.test(measure));
  const failedJobs = ({ records }: WholeRun): number => records.get(app)?.failedJobs.amount ?? 0;
  return (
    (isOpen(/^servedPercent|^requestsFailed/) &&
      (after.servedPercent ?? 100) < (before.servedPercent ?? 100) - SERVED_POINTS) ||
    (isOpen(/latency/i) && !after.queue && after.latencyP95Ms > before.latencyP95Ms * LATENCY_FACTOR + LATENCY_MS) ||
    (isOpen(/^longestWait/) && after.longestWaitSeconds > Math.max(before.longestWaitSeconds, allowedWait(run))) ||
    (isOpen(/^oomKills/) && after.oomKills > before.oomKills) ||
    failedJobs(run) > failedJobs(today)
  );
}

/** In a short run, a pod that never starts must still count. */
const allowedWait = ({ scenario }: WholeRun): number => Math.min(ALLOWED_WAIT_SECONDS, scenario.duration / 2);

/**
 * The apps that `run` leaves worse off than `today`, or whose expectations it breaks although `present` met them. An
 * empty name stands for the cluster.
 */
export function missedGoals(today: WholeRun, present: WholeRun, run: WholeRun): string[] {
  const excused = unmetIn(present);
  const broken = unmetIn(run).filter((expectation) => !excused.includes(expectation));
  const waitsLonger = run.figures.longestWaitSeconds > Math.max(today.figures.longestWaitSeconds, allowedWait(run));
  const isOfSystemPod = Object.values(run.figures.apps).every(
    ({ longestWaitSeconds }) => longestWaitSeconds < run.figures.longestWaitSeconds,
  );
  return [
    ...new Set([
      ...broken.map((expectation) => subjectOf(expectation).owner),
      ...Object.keys(today.figures.apps).filter((app) => isWorse(app, today, run)),
      ...(waitsLonger && isOfSystemPod ? [''] : []),
    ]),
  ];
}
