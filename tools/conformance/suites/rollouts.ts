import { deepStrictEqual } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import type { World } from '../../../src/engine/cluster/world';
import { advance, startRun } from '../../../src/engine/simulation';
import { scenarioOf, workloadOf } from './scenario';

interface Round {
  replicas?: number;
  version?: string;
  deletePod?: string;
}

type PodCounts = Record<string, number>;

interface RolloutCase {
  kind: 'Deployment' | 'StatefulSet';
  spec: object;
  rounds: Round[];
  expect: PodCounts[][];
}

/** A pod takes one round to start, and one to stop. */
const ROUND_SECONDS = 10;

const podSpec = (version: string): object => ({
  nodeSelector: { 'kubernetes.io/os': version.startsWith('stuck') ? 'none' : 'linux' },
  containers: [{ name: 'app', image: version }],
});

function changesOf(kind: string, { replicas, version, deletePod }: Round): object[] {
  return [
    ...(replicas === undefined ? [] : [{ scale: { app: 'web', replicas } }]),
    ...(version ? [{ patch: { kind, name: 'web', patch: { spec: { template: { spec: podSpec(version) } } } } }] : []),
    ...(deletePod ? [{ delete: { kind: 'Pod', name: deletePod } }] : []),
  ];
}

const settingsOf = ({ kind, rounds }: RolloutCase): object => ({
  cluster: { systemPods: 'none', nodePools: [{ name: 'pool', nodes: 1 }], parameters: { imagePullSeconds: 0 } },
  apps: { web: { startup: ROUND_SECONDS, shutdown: ROUND_SECONDS } },
  timeline: rounds.flatMap((round, index) =>
    changesOf(kind, round).map((change) => ({ at: (index + 1) * ROUND_SECONDS, ...change })),
  ),
});

function countPods({ pods }: World, kind: string): PodCounts {
  const counts: PodCounts = {};
  for (const { name, shape, ready, deletedAt } of pods.values()) {
    const state = deletedAt !== null ? 'terminating' : ready ? 'ready' : 'unready';
    const key = [...(kind === 'StatefulSet' ? [name] : []), shape.spec.containers[0]?.image, state].join(' ');
    counts[key] = (counts[key] ?? 0) + 1;
  }
  return counts;
}

export function check(recorded: RolloutCase): void {
  const scenario = scenarioOf(settingsOf(recorded), workloadOf(recorded.kind, recorded.spec, podSpec('v1')));
  const world = startRun(scenario, Infinity);
  const trace = recorded.rounds.map((_, index) => {
    advance(world, scenario.timeline, (index + 1) * ROUND_SECONDS);
    return countPods(world, recorded.kind);
  });
  if (!recorded.expect.some((seen) => isDeepStrictEqual(trace, seen))) deepStrictEqual(trace, recorded.expect[0]);
}
