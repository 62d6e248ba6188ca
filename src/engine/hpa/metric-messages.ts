import { readsResource } from '../../kube/objects/autoscalers';
import type { LabelSelector } from '../../kube/selectors';
import { readsEachPod, type Metric } from './config';
import type { FailedReading } from './reading';

// How the real controller names a metric and words its failure.

const UNAVAILABLE = 'the server is currently unable to handle the request';
const NO_PODS = 'no pods returned by selector while calculating replica count';

/** As Go prints the selector's struct. */
function formatSelector(selector: LabelSelector | undefined): string {
  if (!selector) return 'nil';
  const labels = Object.entries(selector.matchLabels ?? {})
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, value]) => `${key}: ${value},`);
  const expressions = (selector.matchExpressions ?? []).map(
    ({ key, operator, values = [] }) =>
      `LabelSelectorRequirement{Key:${key},Operator:${operator},Values:[${values.join(' ')}],},`,
  );
  return `&LabelSelector{MatchLabels:map[string]string{${labels.join('')}},MatchExpressions:[]LabelSelectorRequirement{${expressions.join('')}},}`;
}

export function metricTitle({ spec, name, goal }: Metric): string {
  switch (spec.type) {
    case 'Resource':
    case 'ContainerResource': {
      if (goal !== 'utilization') return `${name} resource`;
      const scope = spec.type === 'Resource' ? '' : ' container';
      return `${name}${scope} resource utilization (percentage of request)`;
    }
    case 'Pods':
      return `pods metric ${name}`;
    case 'Object':
      return goal === 'value'
        ? `${spec.object.describedObject.kind} metric ${name}`
        : `external metric ${name}(${formatSelector(spec.object.metric.selector)})`;
    case 'External':
      return `external metric ${name}(${formatSelector(spec.external.metric.selector)})`;
  }
}

function pluralOf(kind: string): string {
  const lower = kind.toLowerCase();
  return lower.endsWith('s') ? `${lower}es` : lower.endsWith('y') ? `${lower.slice(0, -1)}ies` : `${lower}s`;
}

function fetchError({ spec, name }: Metric, namespace: string, empty: boolean): string {
  const cause = (api: string, request: string): string =>
    empty
      ? `no metrics returned from ${api} metrics API`
      : `unable to fetch metrics from ${api} metrics API: ${UNAVAILABLE} (get ${request})`;
  switch (spec.type) {
    case 'Resource':
    case 'ContainerResource':
      return `unable to get metrics for resource ${name}: ${cause('resource', 'pods.metrics.k8s.io')}`;
    case 'Pods':
      return `unable to get metric ${name}: ${cause('custom', 'pods.custom.metrics.k8s.io *')}`;
    case 'Object': {
      const { kind, name: object, apiVersion = '' } = spec.object.describedObject;
      const group = apiVersion.includes('/') ? `.${apiVersion.split('/')[0]}` : '';
      const request = `${pluralOf(kind)}${group}.custom.metrics.k8s.io ${object}`;
      return `unable to get metric ${name}: ${kind} on ${namespace} ${object}/${cause('custom', request)}`;
    }
    case 'External': {
      const metric = `${namespace}/${name}/${formatSelector(spec.external.metric.selector)}`;
      return `unable to get external metric ${metric}: ${cause('external', `${name}.external.metrics.k8s.io`)}`;
    }
  }
}

function failureCause({ metric, failure }: FailedReading, namespace: string): string {
  switch (failure.code) {
    case 'api-error':
    case 'no-samples':
      return fetchError(metric, namespace, failure.code === 'no-samples');
    case 'no-pods':
      return readsEachPod(metric) ? NO_PODS : `unable to calculate ready pods: ${NO_PODS}`;
    case 'none-usable':
    case 'no-such-container':
      return 'did not receive metrics for targeted pods (pods might be unready)';
    case 'missing-request':
      return `missing request for ${metric.name} in container ${failure.container} of Pod ${failure.pod}`;
    case 'zero-request':
      return 'no metrics returned matched known pods';
  }
}

export const failureReason = ({ metric }: FailedReading): string => `FailedGet${metric.type}Metric`;

export function failureMessage(reading: FailedReading, namespace: string): string {
  const { name, goal } = reading.metric;
  const cause = failureCause(reading, namespace);
  if (!readsResource(reading.metric)) return cause;
  return `failed to get ${name} ${goal === 'utilization' ? 'utilization' : 'usage'}: ${cause}`;
}

/** What the FailedComputeMetricsReplicas event puts before the first failure. */
export function failurePrefix({ type, name, container, goal }: Metric): string {
  switch (type) {
    case 'Resource':
      return `failed to get ${name} resource metric value: `;
    case 'ContainerResource':
      return `failed to get ${container} container metric value: `;
    case 'Pods':
      return 'failed to get pods metric value: ';
    case 'Object':
      return `failed to get object metric value: ${goal === 'value' ? '' : `failed to get ${name} object metric: `}`;
    case 'External': {
      const inner = goal === 'value' ? `external metric ${name}` : `${name} external metric`;
      return `failed to get ${name} external metric value: failed to get ${inner}: `;
    }
  }
}
