import type { PodSpec } from '../../kube/pod-spec';
import { toMilli } from '../../kube/quantity';
import { runningContainers } from '../../kube/requests';
import { readsResource, type Metric } from './config';
import type { HpaRules, MetricInput, Observation, PodGroup } from './observation';
import { ceilToInt32, withinTolerance, type Failure, type Proposal, type Reading, type Recount } from './reading';

// Resource, ContainerResource and Pods metrics, after upstream's replica_calculator.go.

type Standing = 'ignored' | 'unready' | 'missing' | 'ready' | 'gone';

/** Pods of one standing. Samples and requests are in thousandths. */
interface Sum {
  pods: number;
  samples: number;
  requests: number;
}

interface Tally extends Record<Standing, Sum> {
  warmingUp: number;
  /** What the missing pods are taken to use when the others are below target. */
  standIns: number;
  missingRequest: { container: string; spec: PodSpec } | null;
}

/** Thousandths, or the name of a container that has no request. */
type PodRequest = number | string;

const requestsBySpec = new WeakMap<PodSpec, WeakMap<Metric, PodRequest>>();

function sumRequest(spec: PodSpec, { name, container }: Metric): PodRequest {
  const podLevel = container === null ? spec.resources?.requests?.[name] : undefined;
  if (podLevel !== undefined) return toMilli(podLevel);
  let total = 0;
  for (const { name: containerName, resources } of runningContainers(spec)) {
    if (container !== null && containerName !== container) continue;
    const request = resources?.requests?.[name] ?? resources?.limits?.[name];
    if (request === undefined) return containerName;
    total += toMilli(request);
  }
  return total;
}

function podRequest(spec: PodSpec, metric: Metric): PodRequest {
  let byMetric = requestsBySpec.get(spec);
  if (!byMetric) requestsBySpec.set(spec, (byMetric = new WeakMap()));
  let request = byMetric.get(metric);
  if (request === undefined) byMetric.set(metric, (request = sumRequest(spec, metric)));
  return request;
}

/** `floor(amount × factor / divisor)`, exactly: thousandths of bytes soon pass 2^53. */
function scaleDown(amount: number, factor: number, divisor: number): number {
  const product = amount * factor;
  if (Number.isSafeInteger(product)) return (product - (product % divisor)) / divisor;
  return Number((BigInt(amount) * BigInt(factor)) / BigInt(divisor));
}

function isStarting(
  { ready, startedAt, readyChangedAt, sampledFrom }: PodGroup,
  now: number,
  rules: HpaRules,
): boolean {
  if (ready === null || startedAt === null) return true;
  if (now - startedAt < rules.hpaCpuInitializationSeconds) return ready === 'False' || sampledFrom < readyChangedAt;
  return ready === 'False' && readyChangedAt < startedAt + rules.hpaInitialReadinessSeconds;
}

function standingOf(group: PodGroup, metric: Metric, now: number, rules: HpaRules): Standing {
  if (group.phase === 'Gone') return 'gone';
  if (group.terminating || group.phase === 'Failed') return 'ignored';
  if (group.phase === 'Pending') return 'unready';
  if (group.value === null) return 'missing';
  return readsResource(metric) && metric.name === 'cpu' && isStarting(group, now, rules) ? 'unready' : 'ready';
}

const emptySum = (): Sum => ({ pods: 0, samples: 0, requests: 0 });

function tallyPods(metric: Metric, groups: readonly PodGroup[], now: number, rules: HpaRules): Tally {
  const tally: Tally = {
    ignored: emptySum(),
    unready: emptySum(),
    missing: emptySum(),
    ready: emptySum(),
    gone: emptySum(),
    warmingUp: 0,
    standIns: 0,
    missingRequest: null,
  };
  for (const group of groups) {
    const standing = standingOf(group, metric, now, rules);
    if (standing === 'gone' && group.value === null) continue;
    const request = metric.goal === 'utilization' && standing !== 'gone' ? podRequest(group.spec, metric) : 0;
    const sum = tally[standing];
    sum.pods += group.count;
    sum.samples += (group.value ?? 0) * group.count;
    if (standing === 'ready' && group.warmingUp) tally.warmingUp += group.count;
    if (typeof request === 'string') {
      tally.missingRequest ??= { container: request, spec: group.spec };
      continue;
    }
    sum.requests += request * group.count;
    if (standing !== 'missing') continue;
    const standIn =
      metric.goal === 'utilization' ? scaleDown(request, Math.max(100, metric.target), 100) : metric.target;
    tally.standIns += standIn * group.count;
  }
  return tally;
}

function findFailure(metric: Metric, tally: Tally, observed: Observation): Failure | null {
  const { ignored, unready, missing, ready, gone } = tally;
  if (ignored.pods + unready.pods + missing.pods + ready.pods === 0) return { code: 'no-pods' };
  if (ready.pods + gone.pods === 0) return { code: 'none-usable' };
  if (tally.missingRequest) {
    const { container, spec } = tally.missingRequest;
    const sidecar = spec.containers.every(({ name }) => name !== container);
    return { code: 'missing-request', container, sidecar, pod: observed.podWith(spec) };
  }
  return metric.goal === 'utilization' && ready.requests === 0 ? { code: 'zero-request' } : null;
}

/** Utilization is cut to a whole percent. A vanished pod's sample counts towards an average, having no request. */
function measure(metric: Metric, { ready, gone }: Tally, extra: Sum): Recount {
  const pods = ready.pods + gone.pods + extra.pods;
  const value =
    metric.goal === 'utilization'
      ? scaleDown(ready.samples + extra.samples, 100, ready.requests + extra.requests)
      : scaleDown(ready.samples + gone.samples + extra.samples, 1, pods);
  return { value, ratio: value / metric.target, pods };
}

/** Doubt always counts against the change: missing pods are busy on the way down and idle on the way up. */
function standInsFor({ missing, unready, standIns }: Tally, ratio: number): Sum {
  if (ratio < 1) return { pods: missing.pods, samples: standIns, requests: missing.requests };
  if (ratio === 1) return emptySum();
  return { pods: missing.pods + unready.pods, samples: 0, requests: missing.requests + unready.requests };
}

function isReversed(first: number, second: number, replicas: number, current: number): boolean {
  if (second > 1) return first < 1 || replicas < current;
  return second < 1 && (first > 1 || replicas > current);
}

export function readPodMetric(metric: Metric, input: MetricInput, observed: Observation, rules: HpaRules): Reading {
  const tally = tallyPods(metric, input.pods, observed.now, rules);
  const failure = findFailure(metric, tally, observed);
  if (failure) return { metric, failure };

  const { ready, unready, missing, warmingUp } = tally;
  const { value, ratio } = measure(metric, tally, emptySum());
  const inDoubt = missing.pods > 0 || (unready.pods > 0 && ratio > 1);
  const recount = inDoubt ? measure(metric, tally, standInsFor(tally, ratio)) : null;
  const byFormula = ceilToInt32(recount ? recount.ratio * recount.pods : ratio * ready.pods);
  let rule: Proposal['rule'] = 'formula';
  if (withinTolerance(recount?.ratio ?? ratio, rules.hpaTolerance)) rule = 'tolerance';
  else if (recount && isReversed(ratio, recount.ratio, byFormula, observed.replicas)) rule = 'reversed';
  return {
    metric,
    failure: null,
    value,
    average: metric.goal === 'utilization' ? scaleDown(ready.samples, 1, ready.pods) : null,
    total: null,
    ratio,
    pods: ready.pods,
    counts: { ready: ready.pods, unready: unready.pods, missing: missing.pods, warmingUp },
    recount,
    rule,
    replicas: rule === 'formula' ? byFormula : observed.replicas,
  };
}
