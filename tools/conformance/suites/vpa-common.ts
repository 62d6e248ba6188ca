import { parseAmounts } from '../../../src/engine/vpa/amounts';
import { parseLimitRanges, parseVpa } from '../../../src/engine/vpa/config';
import type { Advice } from '../../../src/engine/vpa/fitting';
import type { EstimateName } from '../../../src/engine/vpa/recommender';
import type { LimitRange } from '../../../src/kube/manifests';
import type { VpaSpec } from '../../../src/kube/objects/autoscalers';
import type { ResourceList } from '../../../src/kube/objects/pod';

/** The open-source VPA's default flags. */
export const RECORDED_RULES = {
  vpaIntervalSeconds: 60,
  vpaMinCpu: 25,
  vpaMinMemory: 250,
  vpaMargin: 0.15,
  vpaMinReplicas: 2,
  vpaEvictionAgeSeconds: 12 * 3600,
  vpaEvictionTolerance: 0.5,
  vpaUpdateThreshold: 0.1,
};

export interface RecordedRecommendation extends Partial<Record<EstimateName | 'uncappedTarget', ResourceList>> {
  containerName: string;
}

export interface RecordedAdvice {
  vpa: { spec: VpaSpec; status?: { recommendation?: { containerRecommendations?: RecordedRecommendation[] } } };
  limitRange?: Pick<LimitRange, 'spec'>;
}

export const toSeconds = (timestamp: string): number => Date.parse(timestamp) / 1000;

export function toAdvice({ vpa, limitRange }: RecordedAdvice): Advice {
  return {
    config: parseVpa(vpa.spec),
    limitRanges: parseLimitRanges(limitRange?.spec.limits ?? []),
    recommendation: (vpa.status?.recommendation?.containerRecommendations ?? []).map((container) => ({
      containerName: container.containerName,
      lowerBound: parseAmounts(container.lowerBound),
      target: parseAmounts(container.target),
      upperBound: parseAmounts(container.upperBound),
    })),
  };
}
