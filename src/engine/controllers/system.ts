import { clusterWideSystemPods, perNodeSystemPods } from '../../gke/system-pods';
import { qualifiedName } from '../../kube/manifests';
import type { World } from '../cluster/world';
import { addWorkload, removeWorkload } from './lifecycle';

/** Installs GKE's system pods in place of another rule set's. A scenario's workload of the same name wins. */
export function installSystemPods(world: World): void {
  const { systemPods, mode } = world.settings;
  const { systemPodSet } = world.rules;
  for (const workload of world.workloads.values()) if (workload.system) removeWorkload(world, workload);
  const manifests = [
    ...(systemPods === 'none' ? [] : perNodeSystemPods(systemPodSet)),
    // On Autopilot these are neither billed nor in the way, and they do not keep a node.
    ...(systemPods === 'all' && mode !== 'autopilot' ? clusterWideSystemPods(systemPodSet) : []),
  ];
  for (const manifest of manifests) {
    if (!world.workloads.has(qualifiedName(manifest.metadata))) addWorkload(world, Object.freeze(manifest), true);
  }
  world.nodesChanged = true;
}
