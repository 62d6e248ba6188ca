import type { Container, PodSpec, PodTemplate, TopologySpreadConstraint } from '../../kube/pod-spec';
import { formatSelector } from '../../kube/selectors';
import type { Toleration } from '../../kube/taints';
import { field, pairs, section } from '../layout';

// The parts of `kubectl describe` that pods and pod templates share.

function describeToleration({ key = '', operator, value, effect, tolerationSeconds }: Toleration): string {
  const target = `${key}${value ? `=${value}` : ''}${effect ? `:${effect}` : ''}`;
  const seconds = tolerationSeconds === undefined ? '' : `for ${tolerationSeconds}s`;
  return [target, operator === 'Exists' ? 'op=Exists' : '', seconds].filter(Boolean).join(' ');
}

function describeSpread({ topologyKey, whenUnsatisfiable, maxSkew, labelSelector }: TopologySpreadConstraint): string {
  const selector = labelSelector ? ` for selector ${formatSelector(labelSelector)}` : '';
  return `${topologyKey}:${whenUnsatisfiable} when max skew ${maxSkew} is exceeded${selector}`;
}

export function describeContainers(spec: PodSpec, stateOf: (container: Container) => string[] = () => []): string[] {
  const describe = (container: Container): string[] =>
    section(container.name, [
      ...field('Image', container.image ?? container.name),
      ...stateOf(container),
      ...section('Limits', pairs(container.resources?.limits, ':\t')),
      ...section('Requests', pairs(container.resources?.requests, ':\t')),
    ]);
  return [
    ...section('Init Containers', spec.initContainers?.flatMap(describe) ?? []),
    ...section('Containers', spec.containers.flatMap(describe)),
  ];
}

export function describePlacement({
  nodeSelector,
  tolerations = [],
  topologySpreadConstraints = [],
}: PodSpec): string[] {
  return [
    ...field('Node-Selectors', pairs(nodeSelector)),
    ...field('Tolerations', tolerations.map(describeToleration)),
    ...(topologySpreadConstraints.length > 0
      ? field('Topology Spread Constraints', topologySpreadConstraints.map(describeSpread))
      : []),
  ];
}

export function describeTemplate({ metadata, spec }: PodTemplate): string[] {
  const lines = [...field('Labels', pairs(metadata?.labels)), ...describeContainers(spec), ...describePlacement(spec)];
  return section('Pod Template', lines);
}
