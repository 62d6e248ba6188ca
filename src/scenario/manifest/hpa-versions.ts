import { API_VERSIONS } from '../../kube/kinds';
import { fieldsAt, isFields, type Fields } from '../../kube/schema/plain-data';
import { malformed, unknownField, type Checked, type Problem } from '../../kube/schema/problem';

// Older HPAs, rewritten as autoscaling/v2 as the API server does. The result is validated afterwards.

const V1_FIELDS = ['scaleTargetRef', 'minReplicas', 'maxReplicas', 'targetCPUUtilizationPercentage'];
const METRICS_ANNOTATION = 'autoscaling.alpha.kubernetes.io/metrics';
const BEHAVIOR_ANNOTATION = 'autoscaling.alpha.kubernetes.io/behavior';
const METRIC_SOURCES = ['resource', 'containerResource', 'pods', 'object', 'external'];

function sourceFromV2beta1(source: Fields): Fields {
  const { metricName, selector, metricSelector, target, ...rest } = source;
  const { targetAverageUtilization, targetAverageValue, averageValue, targetValue, ...others } = rest;
  // Files that are labelled v2beta1 but written in the later layout are common.
  if (isFields(target) && 'type' in target) return source;
  const average = targetAverageValue ?? averageValue;
  const averageTarget = average === undefined ? undefined : { type: 'AverageValue', averageValue: average };
  return {
    ...others,
    metric: metricName === undefined ? undefined : { name: metricName, selector: selector ?? metricSelector },
    describedObject: target,
    target:
      targetAverageUtilization === undefined
        ? (averageTarget ?? { type: 'Value', value: targetValue })
        : { type: 'Utilization', averageUtilization: targetAverageUtilization, averageValue: average },
  };
}

function metricFromV2beta1(metric: unknown): unknown {
  if (!isFields(metric)) return metric;
  const convert = ([key, value]: [string, unknown]): [string, unknown] =>
    METRIC_SOURCES.includes(key) && isFields(value) ? [key, sourceFromV2beta1(value)] : [key, value];
  return Object.fromEntries(Object.entries(metric).map(convert));
}

/** The API server writes the behavior annotation with Go's capitalised field names. */
const withLowerCaseKeys = (json: string): string => json.replace(/"[A-Z](?=\w*"\s*:)/g, (start) => start.toLowerCase());

/** An older version stores fields that it lacks as JSON in an annotation. */
function annotated(hpa: Fields, key: string, problems: Problem[]): unknown {
  const text = fieldsAt(hpa, 'metadata', 'annotations')[key];
  if (typeof text !== 'string') return undefined;
  try {
    return JSON.parse(withLowerCaseKeys(text));
  } catch {
    problems.push({ ...malformed(text, 'fields'), path: ['metadata', 'annotations', key] });
    return undefined;
  }
}

function asV2(hpa: Fields, spec: Fields, problems: Problem[]): Checked<Fields> {
  const behavior = spec.behavior ?? annotated(hpa, BEHAVIOR_ANNOTATION, problems);
  const value = { ...hpa, apiVersion: API_VERSIONS.HorizontalPodAutoscaler, spec: { ...spec, behavior } };
  return problems.length > 0 ? { ok: false, problems } : { ok: true, value };
}

export function hpaFromV1(hpa: Fields): Checked<Fields> {
  const { targetCPUUtilizationPercentage: averageUtilization, ...spec } = fieldsAt(hpa, 'spec');
  const problems: Problem[] = Object.keys(spec)
    .filter((key) => !V1_FIELDS.includes(key))
    .map((key) => ({ ...unknownField(key, V1_FIELDS), path: ['spec', key] }));
  const others = annotated(hpa, METRICS_ANNOTATION, problems);
  const metrics = Array.isArray(others) ? others.map(metricFromV2beta1) : [];
  if (averageUtilization !== undefined && averageUtilization !== null) {
    metrics.unshift({
      type: 'Resource',
      resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization } },
    });
  }
  return asV2(hpa, { ...spec, metrics: metrics.length > 0 ? metrics : undefined }, problems);
}

export function hpaFromV2beta1(hpa: Fields): Checked<Fields> {
  const spec = fieldsAt(hpa, 'spec');
  return asV2(
    hpa,
    { ...spec, metrics: Array.isArray(spec.metrics) ? spec.metrics.map(metricFromV2beta1) : spec.metrics },
    [],
  );
}
