import { deepStrictEqual } from 'node:assert';
import { startRun } from '../../../src/engine/simulation';
import type { Container, PodSpec, ResourceRequirements } from '../../../src/kube/objects/pod';
import type { LimitRangeItem, QuotaSpec } from '../../../src/kube/objects/policies';
import { allContainers, limitOf, requestOf } from '../../../src/kube/requests';
import { scenarioOf, workloadOf } from './scenario';

interface Outcome {
  created: number;
  /** By container. */
  resources: Record<string, ResourceRequirements | undefined> | null;
  message: string | null;
}

interface AdmissionCase extends QuotaSpec {
  replicas: number;
  podSpec: PodSpec;
  limits?: LimitRangeItem[];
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
  return { created, amounts, verdict, errors: list?.split(/, (?=minimum|maximum|spec\.|\w+ max limit)/).toSorted() };
}

export function check({ replicas, podSpec, limits, hard, scopes, scopeSelector, expect }: AdmissionCase): void {
  const pod = {
    ...podSpec,
    containers: withImages(podSpec.containers),
    initContainers: withImages(podSpec.initContainers),
  };
  const scenario = scenarioOf(
    { cluster: { systemPods: 'none' } },
    workloadOf('Deployment', { replicas }, pod),
    ...(limits ? [policy('LimitRange', { limits })] : []),
    ...(hard ? [policy('ResourceQuota', { hard, scopes, scopeSelector })] : []),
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
