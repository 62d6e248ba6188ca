import { readsResource } from '../../kube/objects/autoscalers';
import type { PodSpec } from '../../kube/objects/pod';
import { toMilli } from '../../kube/quantity';
import { runningContainers } from '../../kube/requests';
import { Cache } from '../base/caching';
import type { Metric, Tolerance } from './config';
import type { HpaRules, MetricInput, Observation, PodGroup } from './observation';
import {
  ceilToInt32,
  withinTolerance,
  type Failure,
  type PodCounts,
  type Proposal,
  type Reading,
  type Recount,
} from './reading';

// Resource, ContainerResource and Pods metrics, after upstream's replica_calculator.go.

type Standing = 'ignored' | 'unready' | 'missing' | 'ready' | 'gone';

/** Samples and requests are sums in thousandths. It is flat because one is made for every metric at every sync. */
interface Tally extends PodCounts {
  ignored: number;
  /** Vanished pods whose samples remain. */
  gone: number;
  readySamples: number;
  goneSamples: number;
  readyRequests: number;
  unreadyRequests: number;
  missingRequests: number;
  /** The usage assumed for missing pods when the others are below target. */
  standIns: number;
  lacksRequest: { container: string; spec: PodSpec } | null;
}

/** Thousandths, or the name of a container that has no request. */
type PodRequest = number | string;

const requestsBySpec = new Cache<PodSpec, Cache<Metric, PodRequest>>();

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
  if (!byMetric) requestsBySpec.set(spec, (byMetric = new Cache()));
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

function addGroup(tally: Tally, metric: Metric, standing: Standing, group: PodGroup, request: number): void {
  const { count, value } = group;
  switch (standing) {
    case 'ready':
      tally.ready += count;
      tally.readySamples += (value ?? 0) * count;
      tally.readyRequests += request * count;
      if (group.warmingUp) tally.warmingUp += count;
      return;
    case 'unready':
      tally.unready += count;
      tally.unreadyRequests += request * count;
      return;
    case 'missing': {
      const { goal, target } = metric;
      tally.missing += count;
      tally.missingRequests += request * count;
      tally.standIns += (goal === 'utilization' ? scaleDown(request, Math.max(100, target), 100) : target) * count;
      return;
    }
    case 'gone':
      if (value !== null) tally.gone += count;
      tally.goneSamples += (value ?? 0) * count;
      return;
    case 'ignored':
      tally.ignored += count;
  }
}

function tallyPods(metric: Metric, groups: readonly PodGroup[], now: number, rules: HpaRules): Tally {
  const tally: Tally = {
    ready: 0,
    unready: 0,
    missing: 0,
    warmingUp: 0,
    ignored: 0,
    gone: 0,
    readySamples: 0,
    goneSamples: 0,
    readyRequests: 0,
    unreadyRequests: 0,
    missingRequests: 0,
    standIns: 0,
    lacksRequest: null,
  };
  let spec: PodSpec | undefined;
  let ofSpec: PodRequest = 0;
  for (const group of groups) {
    const standing = standingOf(group, metric, now, rules);
    if (metric.goal === 'utilization' && standing !== 'gone' && group.spec !== spec)
      ofSpec = podRequest((spec = group.spec), metric);
    const request = standing === 'gone' ? 0 : ofSpec;
    if (typeof request === 'string') tally.lacksRequest ??= { container: request, spec: group.spec };
    addGroup(tally, metric, standing, group, typeof request === 'string' ? 0 : request);
  }
  return tally;
}

function lackContainer(groups: readonly PodGroup[], { container }: Metric): boolean {
  return (
    container !== null && groups.every(({ spec }) => runningContainers(spec).every(({ name }) => name !== container))
  );
}

function findFailure(metric: Metric, groups: readonly PodGroup[], tally: Tally, observed: Observation): Failure | null {
  const { ignored, unready, missing, ready, gone, lacksRequest } = tally;
  if (ignored + unready + missing + ready === 0) return { code: 'no-pods' };
  if (ready + gone === 0) return { code: lackContainer(groups, metric) ? 'no-such-container' : 'none-usable' };
  if (lacksRequest) {
    const { container, spec } = lacksRequest;
    const sidecar = spec.containers.every(({ name }) => name !== container);
    return { code: 'missing-request', container, sidecar, pod: observed.podWith(spec) };
  }
  return metric.goal === 'utilization' && tally.readyRequests === 0 ? { code: 'zero-request' } : null;
}

/** Pods that are counted with an assumed sample. */
interface StandIns {
  pods: number;
  samples: number;
  requests: number;
}

const NO_STAND_INS: StandIns = { pods: 0, samples: 0, requests: 0 };

/** Utilization is cut to a whole percent. A vanished pod's sample counts only towards an average: it has no request. */
function measure(metric: Metric, tally: Tally, extra: StandIns): Recount {
  const pods = tally.ready + tally.gone + extra.pods;
  const value =
    metric.goal === 'utilization'
      ? scaleDown(tally.readySamples + extra.samples, 100, tally.readyRequests + extra.requests)
      : scaleDown(tally.readySamples + tally.goneSamples + extra.samples, 1, pods);
  return { value, ratio: value / metric.target, pods };
}

/** The assumed samples oppose the change: missing pods count as busy for a scale-down and idle for a scale-up. */
function standInsFor({ missing, unready, standIns, missingRequests, unreadyRequests }: Tally, ratio: number): StandIns {
  if (ratio < 1) return { pods: missing, samples: standIns, requests: missingRequests };
  return ratio > 1
    ? { pods: missing + unready, samples: 0, requests: missingRequests + unreadyRequests }
    : NO_STAND_INS;
}

function isReversed(first: number, second: number, replicas: number, current: number): boolean {
  if (second > 1) return first < 1 || replicas < current;
  return second < 1 && (first > 1 || replicas > current);
}

export function readPodMetric(
  metric: Metric,
  input: MetricInput,
  observed: Observation,
  rules: HpaRules,
  tolerance: Tolerance,
): Reading {
  const tally = tallyPods(metric, input.pods, observed.now, rules);
  const failure = findFailure(metric, input.pods, tally, observed);
  if (failure) return { metric, failure };

  const { ready, unready, missing, warmingUp } = tally;
  const { value, ratio } = measure(metric, tally, NO_STAND_INS);
  const inDoubt = missing > 0 || (unready > 0 && ratio > 1);
  const recount = inDoubt ? measure(metric, tally, standInsFor(tally, ratio)) : null;
  const byFormula = ceilToInt32(recount ? recount.ratio * recount.pods : ratio * ready);
  let rule: Proposal['rule'] = 'formula';
  if (withinTolerance(recount?.ratio ?? ratio, tolerance)) rule = 'tolerance';
  else if (recount && isReversed(ratio, recount.ratio, byFormula, observed.replicas)) rule = 'reversed';
  return {
    metric,
    failure: null,
    value,
    average: metric.goal === 'utilization' ? scaleDown(tally.readySamples, 1, ready) : null,
    total: null,
    ratio,
    pods: ready,
    counts: { ready, unready, missing, warmingUp },
    recount,
    rule,
    replicas: rule === 'formula' ? byFormula : observed.replicas,
  };
}
