import type { Container, PodSpec } from '../../kube/objects/pod';
import { formatAmounts, mapAmounts, sizesOf, VPA_RESOURCES, type Amounts } from './amounts';
import { policyFor } from './config';
import { fitRecommendation, limitFor, type Advice, type FittedContainer } from './fitting';

const changes = (amounts: Amounts, before: Amounts): boolean =>
  VPA_RESOURCES.some((resource) => amounts[resource] !== undefined && amounts[resource] !== before[resource]);

function resized(container: Container, { size, target }: FittedContainer, { config, limitRanges }: Advice): Container {
  const limits = policyFor(config, size.name).requestsOnly
    ? {}
    : mapAmounts((resource) => limitFor(size, resource, target[resource], limitRanges.container));
  const limitsChange = changes(limits, size.limits);
  if (!limitsChange && !changes(target, size.requests)) return container;
  const { resources } = container;
  return {
    ...container,
    resources: {
      ...resources,
      requests: { ...resources?.requests, ...formatAmounts(target) },
      ...(limitsChange && { limits: { ...resources?.limits, ...formatAmounts(limits) } }),
    },
  };
}

/** Requests become the fitted target and limits keep their ratio. Returns `spec` itself if nothing changes. */
export function applyRecommendation(spec: PodSpec, advice: Advice): PodSpec {
  if (advice.config.mode === 'Off') return spec;
  const fitted = fitRecommendation(sizesOf(spec), advice);
  const containers = spec.containers.map((container) => {
    const found = fitted.find(({ size }) => size.name === container.name);
    return found ? resized(container, found, advice) : container;
  });
  return containers.some((container, index) => container !== spec.containers[index]) ? { ...spec, containers } : spec;
}
