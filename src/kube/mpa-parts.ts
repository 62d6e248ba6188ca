import type { Mpa } from './manifests';
import type { HpaSpec, VpaSpec } from './objects/autoscalers';

// An MPA works as an HPA and a memory-only VPA of its own name.

const UNBOUNDED_REPLICAS = 0x7fffffff;

export function horizontalPart({ spec }: Mpa): HpaSpec {
  const { minReplicas = 1, maxReplicas = UNBOUNDED_REPLICAS } = spec.constraints?.global ?? {};
  return { scaleTargetRef: spec.scaleTargetRef, minReplicas, maxReplicas, metrics: spec.goals.metrics };
}

export function verticalPart({ spec }: Mpa): VpaSpec {
  const constraints = spec.constraints?.container ?? [];
  const forTheRest = constraints.some(({ name }) => name === '*') ? [] : [{ name: '*', requests: {} }];
  return {
    targetRef: spec.scaleTargetRef,
    updatePolicy: { updateMode: 'Auto' },
    resourcePolicy: {
      containerPolicies: [...constraints, ...forTheRest].map(({ name, requests }) => ({
        containerName: name,
        controlledResources: ['memory'],
        ...requests,
      })),
    },
  };
}
