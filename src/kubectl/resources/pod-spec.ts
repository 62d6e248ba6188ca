import { handlerOf, PROBE_DEFAULTS, type Probe } from '../../kube/objects/lifecycle';
import type { TopologySpreadConstraint } from '../../kube/objects/placement';
import type { Container, PodSpec, PodTemplate, ResourceRequirements } from '../../kube/objects/pod';
import type { Toleration } from '../../kube/taints';
import { formatLabelQuery } from '../label-query';
import { compareText, field, optionalField, pairs, section } from '../printers';
import { imageOf, storedList, withoutEmpty } from './stored';

// The parts of `kubectl describe` that pods and pod templates share.

function describeToleration({ key = '', operator, value, effect, tolerationSeconds }: Toleration): string {
  const target = `${key}${value ? `=${value}` : ''}${effect ? `:${effect}` : ''}`;
  const seconds = tolerationSeconds === undefined ? '' : `for ${tolerationSeconds}s`;
  return [target, operator === 'Exists' ? 'op=Exists' : '', seconds].filter(Boolean).join(' ');
}

function describeSpread({ topologyKey, whenUnsatisfiable, maxSkew, labelSelector }: TopologySpreadConstraint): string {
  const selector = labelSelector ? ` for selector ${formatLabelQuery(labelSelector)}` : '';
  return `${topologyKey}:${whenUnsatisfiable} when max skew ${maxSkew} is exceeded${selector}`;
}

export const describeResources = ({ limits, requests }: ResourceRequirements = {}): string[] => [
  ...section('Limits', pairs(storedList(limits), ':\t')),
  ...section('Requests', pairs(storedList(requests), ':\t')),
];

/** The stand-ins of the stored object. */
const HANDLERS = { httpGet: 'http-get http://:80/', tcpSocket: 'tcp-socket :80', exec: 'exec [true]' };

function describeProbe(probe: Probe): string {
  const { timeoutSeconds, periodSeconds, successThreshold, failureThreshold } = {
    ...PROBE_DEFAULTS,
    ...withoutEmpty(probe),
  };
  const times = `delay=${probe.initialDelaySeconds ?? 0}s timeout=${timeoutSeconds}s period=${periodSeconds}s`;
  return `${HANDLERS[handlerOf(probe)]} ${times} #success=${successThreshold} #failure=${failureThreshold}`;
}

export function describeContainers(spec: PodSpec, stateOf: (container: Container) => string[] = () => []): string[] {
  const describe = (container: Container): string[] =>
    section(container.name, [
      ...field('Image', imageOf(container)),
      ...stateOf(container),
      ...describeResources(container.resources),
      ...optionalField('Liveness', container.livenessProbe && describeProbe(container.livenessProbe)),
      ...optionalField('Readiness', container.readinessProbe && describeProbe(container.readinessProbe)),
      ...optionalField('Startup', container.startupProbe && describeProbe(container.startupProbe)),
    ]);
  return [
    ...section('Init Containers', spec.initContainers?.flatMap(describe) ?? []),
    ...section('Containers', spec.containers.flatMap(describe)),
  ];
}

export const describePlacement = ({ nodeSelector, tolerations = [] }: PodSpec): string[] => [
  ...field('Node-Selectors', pairs(nodeSelector)),
  ...field('Tolerations', tolerations.toSorted((a, b) => compareText(a.key, b.key)).map(describeToleration)),
];

export const describeSpreading = ({ topologySpreadConstraints: constraints = [] }: PodSpec): string[] =>
  constraints.length > 0
    ? field(
        'Topology Spread Constraints',
        constraints.toSorted((a, b) => compareText(a.topologyKey, b.topologyKey)).map(describeSpread),
      )
    : [];

export function describeTemplate({ metadata, spec }: PodTemplate): string[] {
  const annotations = pairs(metadata?.annotations, ': ');
  // In a template, a container's name is indented by one space and not two.
  const containers = describeContainers(spec).map((line) => line.replace(/^  (?! )/, ' ').replace(/^    /, '  '));
  return section('Pod Template', [
    ...field('Labels', pairs(metadata?.labels)),
    ...(annotations.length > 0 ? field('Annotations', annotations) : []),
    ...containers,
    ...describeSpreading(spec),
    ...optionalField('Priority Class Name', spec.priorityClassName),
    ...describePlacement(spec),
  ]);
}
