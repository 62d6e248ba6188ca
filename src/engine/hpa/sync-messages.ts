import type { TargetRef } from '../../kube/objects/autoscalers';
import type { ConditionType } from './memory';
import { failureMessage, failurePrefix, failureReason, metricTitle } from './metric-messages';
import type { AmbiguousSync, Sync } from './sync';

// The real controller's conditions and events for a sync.

/** The HPA's namespace and target. */
export interface HpaPlace {
  namespace: string;
  target: TargetRef;
  /** The target's pod selector, as text. */
  selector: string;
}

export interface Notice {
  reason: string;
  message: string;
}

export interface HpaEvent extends Notice {
  type: 'Normal' | 'Warning';
}

const FIXED_MESSAGES = {
  SucceededGetScale: "the HPA controller was able to get the target's current scale",
  ReadyForNewScale: 'recommended size matches current size',
  ScaleUpStabilized: 'recent recommendations were lower than current one, applying the lowest recent recommendation',
  ScaleDownStabilized:
    'recent recommendations were higher than current one, applying the highest recent recommendation',
  ScalingDisabled: 'scaling is disabled since the replica count of the target is zero',
  ScaledToZero: 'the HPA controller scaled the workload to zero',
  NotScaledToZero: 'the HPA controller did not scale the workload to zero',
  DesiredWithinRange: 'the desired count is within the acceptable range',
  ScaleUpLimit: 'the desired replica count is increasing faster than the maximum scale rate',
  ScaleDownLimit: 'the desired replica count is decreasing faster than the maximum scale rate',
  TooManyReplicas: 'the desired replica count is more than the maximum replica count',
  TooFewReplicas: 'the desired replica count is less than the minimum replica count',
};

const fixed = (reason: keyof typeof FIXED_MESSAGES): Notice => ({ reason, message: FIXED_MESSAGES[reason] });

const notFound = ({ target }: HpaPlace): string =>
  `${target.kind.toLowerCase()}s/scale.apps "${target.name}" not found`;

function ambiguity({ rivals }: AmbiguousSync, { namespace, selector }: HpaPlace): string {
  const names = rivals.map((name) => `${namespace}/${name}`).join(' ');
  return `pods by selector ${selector} are controlled by multiple HPAs: [${names}]`;
}

function ableToScale(sync: Sync, place: HpaPlace): Notice {
  if (sync.outcome === 'no-target') {
    const message = `the HPA controller was unable to get the target's current scale: ${notFound(place)}`;
    return { reason: 'FailedGetScale', message };
  }
  if (sync.desired !== sync.current) {
    const message = `the HPA controller was able to update the target scale to ${sync.desired}`;
    return { reason: 'SucceededRescale', message };
  }
  if (sync.outcome !== 'computed') return fixed('SucceededGetScale');
  if (!sync.hold) return fixed('ReadyForNewScale');
  return fixed(sync.heldOnTheWayUp ? 'ScaleUpStabilized' : 'ScaleDownStabilized');
}

function scalingActive(sync: Sync, place: HpaPlace): Notice {
  switch (sync.outcome) {
    case 'computed': {
      const title = metricTitle(sync.winner.metric);
      const message = `the HPA was able to successfully calculate a replica count from ${title}`;
      return { reason: 'ValidMetricFound', message };
    }
    case 'failed': {
      const cause = failureMessage(sync.firstFailure, place.namespace);
      const message = `the HPA was unable to compute the replica count: ${cause}`;
      return { reason: failureReason(sync.firstFailure), message };
    }
    case 'ambiguous':
      return { reason: 'AmbiguousSelector', message: ambiguity(sync, place) };
    default:
      return fixed('ScalingDisabled');
  }
}

export function conditionNotice(type: ConditionType, sync: Sync, place: HpaPlace): Notice {
  if (type === 'AbleToScale') return ableToScale(sync, place);
  if (type === 'ScalingActive') return scalingActive(sync, place);
  if (type === 'ScaledToZero') return fixed(sync.desired === 0 ? 'ScaledToZero' : 'NotScaledToZero');
  return fixed(sync.outcome === 'computed' && sync.limit ? sync.limit.reason : 'DesiredWithinRange');
}

function rescaleCause(sync: Sync): string {
  if (sync.outcome === 'above-max') return 'Current number of replicas above Spec.MaxReplicas';
  if (sync.outcome !== 'computed') return 'Current number of replicas below Spec.MinReplicas';
  if (sync.recommendation > sync.current) return `${metricTitle(sync.winner.metric)} above target`;
  return sync.recommendation < sync.current ? 'All metrics below target' : '';
}

const rescaled = (sync: Sync): Notice => ({
  reason: 'SuccessfulRescale',
  message: `New size: ${sync.desired}; reason: ${rescaleCause(sync)}`,
});

export function eventsOf(sync: Sync, place: HpaPlace): HpaEvent[] {
  const events: HpaEvent[] = [];
  const warn = (reason: string, message: string): number => events.push({ type: 'Warning', reason, message });
  if (sync.outcome === 'no-target') warn('FailedGetScale', notFound(place));
  if (sync.outcome === 'ambiguous') {
    warn('AmbiguousSelector', ambiguity(sync, place));
    warn('FailedComputeMetricsReplicas', ambiguity(sync, place));
  }
  for (const reading of 'readings' in sync ? sync.readings : []) {
    if (reading.failure) warn(failureReason(reading), failureMessage(reading, place.namespace));
  }
  if (sync.outcome === 'failed') {
    const first = failurePrefix(sync.firstFailure.metric) + failureMessage(sync.firstFailure, place.namespace);
    const tally = `${events.length} invalid out of ${sync.readings.length}`;
    warn('FailedComputeMetricsReplicas', `invalid metrics (${tally}), first error is: ${first}`);
  }
  if (sync.desired !== sync.current) events.push({ type: 'Normal', ...rescaled(sync) });
  return events;
}

/** The most informative reason and message of a sync. */
export function headline(sync: Sync, place: HpaPlace): Notice {
  if (sync.desired !== sync.current) return rescaled(sync);
  if (sync.outcome === 'no-target') return ableToScale(sync, place);
  if (sync.outcome !== 'computed') return scalingActive(sync, place);
  return conditionNotice(sync.hold && !sync.limit ? 'AbleToScale' : 'ScalingLimited', sync, place);
}
