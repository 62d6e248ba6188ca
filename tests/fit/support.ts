import { fitFiles } from '../../src/analysis/fit/fit-files';
import type { Metric, Points } from '../../src/scenario/measured/metrics';
import type { Scenario } from '../../src/scenario/scenario';
import { seededRandom } from '../support/request-simulation';

export const BEGINS = 1_773_640_800;

export const csv = (series: Record<string, Points>) => {
  const rows = Object.entries(series).flatMap(([app, points]) =>
    points.map(([at, value]) => `${BEGINS + at},${app},${value}`),
  );
  return ['time,workload,value', ...rows].join('\n');
};

export const filesOf = (texts: Partial<Record<Metric, string>>) =>
  Object.entries(texts).map(([metric, text]) => ({ metric: metric as Metric, name: metric, text, choices: {} }));

export function fitOf(scenario: Scenario, texts: Partial<Record<Metric, string>>) {
  const { fit, readings } = fitFiles(scenario, filesOf(texts));
  if (!fit) throw new Error(JSON.stringify(readings));
  return { ...fit, app: fit.apps[0] };
}

export const over = (minutes: number, valueAt: (time: number) => number, step = 60): Points =>
  Array.from({ length: (60 * minutes) / step + 1 }, (_, index) => [index * step, valueAt(index * step)]);

export const wave = (time: number) => 120 - 90 * Math.cos(time / 600);

/** Normally distributed, with a mean of 0 and a deviation of 1. */
export function seededNoise(seed: number) {
  const random = seededRandom(seed);
  return () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
