import { API_VERSIONS } from '../../kube/kinds';
import { namespaceOf, type Vpa } from '../../kube/manifests';
import type { ResourceList } from '../../kube/objects/pod';
import { toTimestamp } from '../base/clock';
import type { World } from '../cluster/world';
import { formatAmounts } from './amounts';
import type { VpaEntry } from './entries';
import type { EstimateName } from './recommender';

type ContainerStatus = { containerName: string } & Record<EstimateName | 'uncappedTarget', ResourceList>;

export interface VpaStatus {
  conditions: {
    type: string;
    status: 'True' | 'False';
    lastTransitionTime: string;
    reason?: string;
    message?: string;
  }[];
  recommendation?: { containerRecommendations: ContainerStatus[] };
}

export interface VpaObject extends Vpa {
  metadata: Vpa['metadata'] & { namespace: string; creationTimestamp: string };
  status: VpaStatus;
}

const NO_PODS = { reason: 'NoPodsMatched', message: 'No pods match this VPA object' };

export function vpaStatus(world: World, { recommendation, silence, providedChangedAt }: VpaEntry): VpaStatus {
  const provided = { type: 'RecommendationProvided', lastTransitionTime: toTimestamp(world, providedChangedAt) };
  if (silence) return { conditions: [{ ...provided, status: 'False', ...(silence === 'no-target' && NO_PODS) }] };
  const containerRecommendations = recommendation.map((container) => ({
    containerName: container.containerName,
    lowerBound: formatAmounts(container.lowerBound),
    target: formatAmounts(container.target),
    uncappedTarget: formatAmounts(container.uncappedTarget),
    upperBound: formatAmounts(container.upperBound),
  }));
  return { conditions: [{ ...provided, status: 'True' }], recommendation: { containerRecommendations } };
}

/** As `kubectl get vpa -o json` lists them, those behind MPAs included. */
export function listVpaObjects(world: World): VpaObject[] {
  return [...world.vpa.entries.values()].map((entry) => {
    const { source, spec, config, createdAt } = entry;
    return {
      apiVersion: API_VERSIONS.VerticalPodAutoscaler,
      kind: 'VerticalPodAutoscaler',
      metadata: {
        ...source.metadata,
        namespace: namespaceOf(source),
        creationTimestamp: toTimestamp(world, createdAt),
      },
      spec: { ...spec, updatePolicy: { ...spec.updatePolicy, updateMode: config.mode } },
      status: vpaStatus(world, entry),
    };
  });
}
