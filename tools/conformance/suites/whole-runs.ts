import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { advance, startRun } from '../../../src/engine/simulation';
import { seriesOf } from '../../../src/engine/views/sample';
import { listObjects } from '../../../src/kubectl/objects';
import { compareSeries, settledMoments, type Changes } from './whole-runs/compare';
import { statusOf, type ObjectWithStatus } from './whole-runs/status';
import { readCase } from './scenario';

/** A scenario that was recorded on another version states that one. */
const RECORDED_VERSION = '1.34.3';
/** One sync and one scrape. */
const SLACK_WITH_HPA = 30;
/** A series' step, and the time that the real control plane takes. */
const SLACK = 15;

interface Recording {
  until: number;
  series: Record<string, Changes<number>>;
  /** By `KIND/NAME`. */
  statuses?: Record<string, Changes<string>>;
}

export interface WholeRunCase extends Recording {
  id: string;
  /** The text of the scenario file. */
  scenario: string;
}

/** From `recorded.json` and the scenario files beside it, in the directory or in its `whole-runs`. */
export function readCases(directory: string): WholeRunCase[] | null {
  const folder = [join(directory, 'whole-runs'), directory].find((each) => existsSync(join(each, 'recorded.json')));
  if (folder === undefined) return null;
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const recordings = JSON.parse(read('recorded.json')) as Record<string, Recording>;
  return Object.entries(recordings).map(([id, recording]) => ({ id, scenario: read(`${id}.yaml`), ...recording }));
}

export function check({ scenario: text, until, series, statuses = {} }: WholeRunCase): void {
  const read = readCase(text);
  const scenario = { ...read, cluster: { kubernetesVersion: RECORDED_VERSION, ...read.cluster } };
  const slack = scenario.manifests.some(({ kind }) => kind === 'HorizontalPodAutoscaler') ? SLACK_WITH_HPA : SLACK;
  const world = startRun(scenario);
  const differences: string[] = [];

  const moments = Object.entries(statuses).flatMap(([object, changes]) =>
    settledMoments(changes, until, slack).map(([second, status]) => ({ object, second, status })),
  );
  for (const { object, second, status } of moments.toSorted((a, b) => a.second - b.second)) {
    advance(world, scenario.timeline, second);
    const [kind = '', name] = object.split('/');
    const found = listObjects(world, [kind.toLowerCase()]).find(({ metadata }) => metadata.name === name);
    const ours = found ? statusOf(found as ObjectWithStatus) : 'no such object';
    if (ours !== status) differences.push(`${object} at ${second} s: Kubernetes ${status}; Scalescope ${ours}`);
  }

  advance(world, scenario.timeline, until);
  const { time, ...simulated } = seriesOf(world);
  for (const [name, recorded] of Object.entries(series)) {
    const points = simulated[name]?.map((value, index): [number, number] => [time[index] ?? 0, value ?? Number.NaN]);
    differences.push(
      ...(points ? compareSeries(name, recorded, points, { until, slack }) : [`${name}: not in the run`]),
    );
  }
  if (differences.length > 0) throw new Error(differences.join('\n    '));
}
