import { readsResource } from '../../kube/objects/autoscalers';
import { formatMilli } from '../../kube/quantity';
import { CONDITION_TYPES, type ConditionType, type HpaMemory } from './memory';
import type { Proposal, Reading } from './reading';
import { conditionNotice, type HpaPlace, type Notice } from './sync-messages';

interface MetricValueStatus {
  value?: string;
  averageValue?: string;
  averageUtilization?: number;
}

interface MetricSourceStatus {
  current: MetricValueStatus;
  [identifier: string]: unknown;
}

/** `type` is empty for a metric that could not be read. */
export interface MetricStatus {
  type: string;
  resource?: MetricSourceStatus;
  containerResource?: MetricSourceStatus;
  pods?: MetricSourceStatus;
  object?: MetricSourceStatus;
  external?: MetricSourceStatus;
}

export interface ConditionStatus extends Notice {
  type: ConditionType;
  status: 'True' | 'False';
}

const INT64_MAX = (1n << 63n) - 1n;

function currentOf({ metric, value, average }: Proposal): MetricValueStatus {
  const format = (milli: number): string => {
    const exact = BigInt(milli);
    const suffixes = readsResource(metric) && metric.name === 'memory' ? 'binary' : 'decimal';
    return formatMilli(exact > INT64_MAX ? INT64_MAX : exact, suffixes);
  };
  if (average !== null) return { averageValue: format(average), averageUtilization: value };
  return metric.goal === 'value' ? { value: format(value) } : { averageValue: format(value) };
}

export function metricStatus(reading: Reading): MetricStatus {
  if (reading.failure) return { type: '' };
  const { spec, type, name, container } = reading.metric;
  const current = currentOf(reading);
  switch (spec.type) {
    case 'Resource':
      return { type, resource: { name, current } };
    case 'ContainerResource':
      return { type, containerResource: { name, current, container } };
    case 'Pods':
      return { type, pods: { metric: spec.pods.metric, current } };
    case 'Object':
      return { type, object: { metric: spec.object.metric, current, describedObject: spec.object.describedObject } };
    case 'External':
      return { type, external: { metric: spec.external.metric, current } };
  }
}

export function conditionStatuses({ conditions }: HpaMemory, place: HpaPlace): ConditionStatus[] {
  return CONDITION_TYPES.flatMap((type): ConditionStatus[] => {
    const condition = conditions[type];
    if (!condition) return [];
    return [{ type, status: condition.holds ? 'True' : 'False', ...conditionNotice(type, condition.setBy, place) }];
  });
}
