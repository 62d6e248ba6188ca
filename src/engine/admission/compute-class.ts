import { selectedValue } from '../../gke/autopilot-classes';
import { LABEL } from '../../kube/well-known';
import { findClass } from '../cluster/compute-classes';
import type { CreationRefusal } from '../cluster/evidence';
import type { PodShape } from '../cluster/placement';
import type { World } from '../cluster/world';

const DECIDED_BY_CLASS = [LABEL.machineFamily, LABEL.instanceType, LABEL.spot, LABEL.accelerator, LABEL.bootDisk];

/** GKE refuses a pod that selects both a class and something that the class decides. The message is not GKE's wording. */
export function checkClassSelectors(world: World, { spec, isPlain }: PodShape): CreationRefusal | null {
  const name = isPlain ? undefined : selectedValue(spec, LABEL.computeClass);
  if (name === undefined || !findClass(world, name)) return null;
  const key = DECIDED_BY_CLASS.find((each) => selectedValue(spec, each) !== undefined);
  if (!key) return null;
  return {
    cause: 'computeClass',
    resource: key,
    detail: `${key} cannot be selected together with ${LABEL.computeClass}`,
  };
}
