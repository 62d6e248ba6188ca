import { manifestKey, namespaceOf, type Mpa } from '../../kube/manifests';
import { toTimestamp } from '../base/clock';
import { manifestsOfKind } from '../cluster/config';
import type { World } from '../cluster/world';
import { hpaStatus, type HpaStatus } from '../hpa/status';
import { vpaStatus, type VpaStatus } from '../vpa/status';

export interface MpaObject extends Mpa {
  metadata: Mpa['metadata'] & { namespace: string; creationTimestamp: string };
  status: HpaStatus & { recommendedPodResources?: VpaStatus['recommendation'] };
}

export function listMpaObjects(world: World): MpaObject[] {
  return manifestsOfKind(world, 'MultidimPodAutoscaler').flatMap((mpa): MpaObject[] => {
    const key = manifestKey(mpa.kind, mpa.metadata);
    const horizontal = world.hpa.entries.get(key);
    const vertical = world.vpa.entries.get(key);
    if (!horizontal || !vertical) return [];
    const { recommendation } = vpaStatus(world, vertical);
    const creationTimestamp = toTimestamp(world, horizontal.createdAt);
    const metadata = { ...mpa.metadata, namespace: namespaceOf(mpa), creationTimestamp };
    const status = {
      ...hpaStatus(world, horizontal),
      ...(recommendation && { recommendedPodResources: recommendation }),
    };
    return [{ ...mpa, metadata, status }];
  });
}
