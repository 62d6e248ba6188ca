import { deepStrictEqual } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import type { World } from '../../../src/engine/cluster/world';
import { advance, startRun } from '../../../src/engine/simulation';
import { scenarioOf, workloadOf } from './scenario';

interface Round {
  replicas?: number;
  version?: string;
  /** Merged into the workload's spec. */
  set?: object;
  deletePod?: string;
}

type PodCounts = Record<string, number>;

interface RolloutCase {
  kind: 'Deployment' | 'StatefulSet' | 'DaemonSet';
  /** Any `minReadySeconds` stands for one round. */
  spec: { minReadySeconds?: number };
  rounds: Round[];
  expect: PodCounts[][];
}

/** A pod takes one round to start, and one to stop. */
const ROUND_SECONDS = 10;

const podSpec = (version: string): object => ({
  containers: [
    { name: 'app', image: version, resources: { requests: { cpu: version.startsWith('stuck') ? 1000 : 0 } } },
  ],
});

function changesOf(kind: string, { replicas, version, set, deletePod }: Round): object[] {
  return [
    ...(replicas === undefined ? [] : [{ scale: { app: 'web', replicas } }]),
    ...(version ? [{ patch: { kind, name: 'web', patch: { spec: { template: { spec: podSpec(version) } } } } }] : []),
    ...(set ? [{ patch: { kind, name: 'web', patch: { spec: set } } }] : []),
    ...(deletePod ? [{ delete: { kind: 'Pod', name: deletePod } }] : []),
  ];
}

const settingsOf = ({ kind, rounds }: RolloutCase): object => ({
  cluster: { systemPods: 'none', nodePools: [{ name: 'pool', nodes: 5 }], parameters: { imagePullSeconds: 0 } },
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
  const spec = { ...recorded.spec, minReadySeconds: recorded.spec.minReadySeconds && ROUND_SECONDS };
  const scenario = scenarioOf(settingsOf(recorded), workloadOf(recorded.kind, spec, podSpec('v1')));
  const world = startRun(scenario, Infinity);
  const trace = recorded.rounds.map((_, index) => {
    advance(world, scenario.timeline, (index + 1) * ROUND_SECONDS);
    return countPods(world, recorded.kind);
  });
  if (!recorded.expect.some((seen) => isDeepStrictEqual(trace, seen))) deepStrictEqual(trace, recorded.expect[0]);
}
