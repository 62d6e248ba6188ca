import { DAY } from '../../src/kube/duration';
import { heapOverTime, oneDecision, slowestRewind, wholeRun } from './engine';
import { kubectlExport, readAll, trafficExport } from './imports';
import { startClock, type Measurement, type Result, type Run } from './measure';
import { callingApps, dailyCycles, hourlyWave, largeCluster, manyWorkloads, withCronJob } from './scenarios';
import { tuneFlashSale, tuneThirtyApps } from './tune';

type Goal = Omit<Run, 'measure'>;

const whole = (value: number): string => Math.round(value).toLocaleString('en-US');
const duration = (seconds: number): string =>
  seconds < 1 ? `${whole(seconds * 1000)} ms` : `${Number(seconds.toFixed(1))} s`;

const rateOfAtLeast = (least: number): Goal => ({
  target: `${whole(least)} simulated s per CPU s`,
  grade: ({ value = 0 }) => ({ figure: whole(value), met: value >= least }),
});

const atMost = (seconds: number, cost: 'cpuSeconds' | 'elapsedSeconds' = 'cpuSeconds'): Goal => ({
  target: `${duration(seconds)}${cost === 'cpuSeconds' ? '' : ' elapsed'}`,
  grade: (result) => ({ figure: duration(result[cost]), met: result[cost] <= seconds }),
});

const timesTheCostOf = (other: string, most: number): Goal => ({
  target: `${most} × ${other}`,
  comparedWith: other,
  grade: ({ cpuSeconds }, earlier) => {
    const times = cpuSeconds / (earlier.get(other)?.cpuSeconds ?? NaN);
    return { figure: `${times.toFixed(1)} ×`, met: times <= most };
  },
});

const withinMegabytes = (most: number): Goal => ({
  target: `${whole(most)} MB`,
  grade: ({ peakMegabytes }) => ({ figure: `${whole(peakMegabytes)} MB`, met: peakMegabytes <= most }),
});

const allOf = (...goals: Goal[]): Goal => ({
  target: goals.map(({ target }) => target).join(', '),
  comparedWith: goals.find(({ comparedWith }) => comparedWith)?.comparedWith,
  grade: (result, earlier) => {
    const verdicts = goals.map(({ grade }) => grade(result, earlier));
    return { figure: verdicts.map(({ figure }) => figure).join(', '), met: verdicts.every(({ met }) => met) };
  },
});

const NO_TARGET: Goal = {
  target: '',
  grade: ({ cpuSeconds }: Result) => ({ figure: duration(cpuSeconds), met: null }),
};

const MOST_GROWTH_PERCENT = 5;
const LEVELS_OFF: Goal = {
  target: `heap grows at most ${MOST_GROWTH_PERCENT}%`,
  grade: ({ value = Infinity }) => ({ figure: `${value.toFixed(1)}%`, met: value <= MOST_GROWTH_PERCENT }),
};

function importOf(texts: string[]): Measurement {
  const clock = startClock();
  const activity = readAll(texts);
  return { ...clock(), activity };
}

export const RUNS: Record<string, Run> = {
  'wave-200': { ...rateOfAtLeast(150_000), measure: () => wholeRun(hourlyWave(200, 14 * DAY)) },
  'wave-2000': { ...rateOfAtLeast(30_000), measure: () => wholeRun(hourlyWave(2000, 3 * DAY)) },
  week: { ...atMost(5), measure: () => wholeRun(dailyCycles(7)) },
  'calls-day': { ...atMost(10), measure: () => wholeRun(callingApps()) },
  'hour-500': { ...NO_TARGET, measure: () => wholeRun(largeCluster(500)) },
  'hour-1000': { ...atMost(2), measure: () => wholeRun(largeCluster(1000)) },
  'decision-1000': { ...atMost(0.1), measure: oneDecision },
  'hour-5000': {
    ...allOf(atMost(10), withinMegabytes(1000), timesTheCostOf('hour-500', 12)),
    measure: () => wholeRun(largeCluster(5000)),
  },
  'hour-15000': { ...allOf(atMost(20), withinMegabytes(1500)), measure: () => wholeRun(largeCluster(15_000)) },
  'hour-1000-constrained': {
    ...timesTheCostOf('hour-1000', 3),
    measure: () => wholeRun(largeCluster(1000, { constrained: true })),
  },
  'many-200': { ...NO_TARGET, measure: () => wholeRun(manyWorkloads(200)) },
  'many-2000': {
    ...allOf(atMost(15), withinMegabytes(600), timesTheCostOf('many-200', 10)),
    measure: () => wholeRun(manyWorkloads(2000)),
  },
  month: { ...LEVELS_OFF, measure: () => heapOverTime(withCronJob(30)) },
  'rewind-week': { ...atMost(0.2, 'elapsedSeconds'), measure: () => slowestRewind(dailyCycles(7)) },
  'rewind-5000': {
    ...allOf(atMost(1, 'elapsedSeconds'), withinMegabytes(1000)),
    measure: () => slowestRewind(largeCluster(5000)),
  },
  'tune-200': { ...atMost(20), measure: tuneFlashSale },
  'tune-all-30': { ...atMost(120), measure: tuneThirtyApps },
  'import-1mb': { ...NO_TARGET, measure: () => importOf([kubectlExport(1)]) },
  'import-10mb': { ...timesTheCostOf('import-1mb', 12), measure: () => importOf([kubectlExport(10)]) },
  'traffic-1mb': { ...NO_TARGET, measure: () => importOf(trafficExport(1)) },
  'traffic-10mb': { ...timesTheCostOf('traffic-1mb', 12), measure: () => importOf(trafficExport(10)) },
};
