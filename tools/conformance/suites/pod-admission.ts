import { deepStrictEqual } from 'node:assert';
import { startRun } from '../../../src/engine/simulation';
import type { Container, PodSpec, ResourceRequirements } from '../../../src/kube/objects/pod';
import type { LimitRangeItem } from '../../../src/kube/objects/policies';
import { allContainers, limitOf, requestOf } from '../../../src/kube/requests';
import { scenarioOf, workloadOf } from './scenario';

interface Outcome {
  created: number;
  /** By container. */
  resources: Record<string, ResourceRequirements | undefined> | null;
  message: string | null;
}

interface AdmissionCase {
  replicas: number;
  podSpec: PodSpec;
  limits?: LimitRangeItem[];
  hard?: Record<string, string>;
  expect: Outcome;
}

const withImages = (containers?: Container[]): Container[] | undefined =>
  containers?.map((container) => ({ ...container, image: 'app' }));

const policy = (kind: string, spec: object): object => ({ apiVersion: 'v1', kind, metadata: { name: 'team' }, spec });

/** Quantities by value. The API server walks hash maps, so its list of errors has no order. */
function comparable({ created, resources, message }: Outcome): object {
  const amounts = Object.entries(resources ?? {}).map(([name, given]) => [
    name,
    ['cpu', 'memory'].flatMap((resource) => [requestOf(given, resource), limitOf(given, resource)]),
  ]);
  const [, verdict = message, list] = /^([^:]*): \[(.*)\]$/.exec(message ?? '') ?? [];
  return { created, amounts, verdict, errors: list?.split(/, (?=minimum|maximum|spec\.)/).toSorted() };
}

export function check({ replicas, podSpec, limits, hard, expect }: AdmissionCase): void {
  const pod = { containers: withImages(podSpec.containers), initContainers: withImages(podSpec.initContainers) };
  const scenario = scenarioOf(
    { cluster: { systemPods: 'none' } },
    workloadOf('Deployment', { replicas }, pod),
    ...(limits ? [policy('LimitRange', { limits })] : []),
    ...(hard ? [policy('ResourceQuota', { hard })] : []),
  );
  const { pods, workloads } = startRun(scenario, Infinity);
  const [first] = pods.values();
  const actual = {
    created: pods.size,
    resources: first
      ? Object.fromEntries(allContainers(first.shape.spec).map((each) => [each.name, each.resources]))
      : null,
    message:
      workloads.get('web')?.creationRefused?.message.replace(/^Error creating: (\w+) "[^"]*"/, '$1 "web"') ?? null,
  };
  deepStrictEqual(comparable(actual), comparable(expect));
}
