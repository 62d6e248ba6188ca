import assert from 'node:assert/strict';
import { podCountOf } from '../../../src/engine/ca/expanders';
import type { ScaleUpOption, ScaleUpPlan } from '../../../src/engine/ca/scale-up';
import type { World } from '../../../src/engine/cluster/world';
import { advance, startRun } from '../../../src/engine/simulation';
import type { ResourceList } from '../../../src/kube/objects/pod';
import { scenarioOf } from './scenario';

interface Workload {
  name: string;
  replicas: number;
  /** It has no pods until 0:01. */
  late?: boolean;
  requests: ResourceList;
  pod?: object;
}

export interface PriceInput {
  cluster: object;
  workloads: Workload[];
}

interface PriceCase extends PriceInput {
  /** Each option's nodes and pods were given to GKE's expander, which returned the score. `best` has its winner and any tie. */
  expect: { options: Record<string, [nodes: number, pods: number, score: number]>; best: string[] };
}

/** GKE works in whole millicores and bytes, and prints six decimals. */
const TOLERANCE = 1e-4;

function deploymentOf({ name, replicas, late, requests, pod }: Workload): object {
  const labels = { app: name };
  const gpus = requests['nvidia.com/gpu'];
  const containers = [
    { name, image: name, resources: { requests, ...(gpus && { limits: { 'nvidia.com/gpu': gpus } }) } },
  ];
  const template = { metadata: { labels }, spec: { containers, ...pod } };
  const spec = { replicas: late ? 0 : replicas, selector: { matchLabels: labels }, template };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name }, spec };
}

/** Runs the case up to its first scale-up. `before` sees the world before each scan. */
export function firstScaleUp({ cluster, workloads }: PriceInput, before?: (world: World) => void): ScaleUpPlan | null {
  const timeline = workloads.flatMap(({ name, replicas, late }) =>
    late ? [{ at: 1, scale: { app: name, replicas } }] : [],
  );
  const scenario = scenarioOf({ cluster, timeline }, ...workloads.map(deploymentOf));
  const world = startRun(scenario);
  for (let time = 10; time <= 40; time += 10) {
    advance(world, scenario.timeline, time - 1);
    before?.(world);
    advance(world, scenario.timeline, time);
    if (world.ca.report?.plan?.ranking) return world.ca.report.plan;
  }
  return null;
}

/** The zones of a pool that does not exist yet share a name. */
export function optionName({ group }: ScaleUpOption): string {
  if (!group.blueprint) return group.id;
  const { machineType, spot, gpu, labels = {} } = group.blueprint.spec;
  return [machineType, spot && 'spot', gpu && `${gpu.count}x${gpu.type}`, ...Object.values(labels)]
    .filter(Boolean)
    .join(' ');
}

export function check(recorded: PriceCase): void {
  const plan = firstScaleUp(recorded);
  assert.ok(plan?.ranking, 'no scale-up');
  for (const [name, expected] of Object.entries(recorded.expect.options)) {
    const option: ScaleUpOption | undefined = plan.options.find((each) => optionName(each) === name);
    assert.ok(option, `${name} is not an option`);
    const score: number = plan.ranking.scores.get('gke-price')?.get(option)?.value ?? NaN;
    const rounded = Math.abs(score / expected[2] - 1) <= TOLERANCE ? expected[2] : score;
    assert.deepEqual({ [name]: [option.nodeCount, podCountOf(option), rounded] }, { [name]: expected });
  }
  const best = optionName(plan.ranking.best);
  assert.ok(recorded.expect.best.includes(best), `${best} won, not ${recorded.expect.best.join(' or ')}`);
}
