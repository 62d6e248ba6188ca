import type { Admitted } from '../../gke/autopilot-requests';
import { podTemplateOf } from '../../kube/manifests';
import { MI } from '../../kube/quantity';
import { readmitted } from '../api/autopilot';
import type { Workload, World } from '../cluster/world';
import { applyRecommendation } from './admission';
import { mapAmounts, sizesOf, VPA_RESOURCES, type Amounts } from './amounts';
import type { VpaEntry } from './entries';
import { ESTIMATES } from './recommender';

// On Autopilot the VPA recommends what admission would make of its target. Otherwise it would evict pods for ever.

/** The largest pod of the workload's class, if Autopilot bills it by the pod. */
export function classMaximum(verdict: Admitted | null): Amounts | undefined {
  const max = verdict?.computeClass.billing?.max;
  return max && { cpu: max[0], memory: max[1] * MI };
}

/** Sets the entry's floors, and raises its recommendation to them in place. */
export function raiseToAutopilot(world: World, workload: Workload, entry: VpaEntry, verdict: Admitted | null): void {
  entry.floors = undefined;
  if (!verdict?.computeClass.billing) return;
  const resized = applyRecommendation(verdict.spec, { ...entry, config: { ...entry.config, mode: 'Initial' } });
  const admitted = sizesOf(readmitted(world, workload, resized, podTemplateOf(workload.manifest)));
  entry.floors = new Map();
  for (const [index, { name, requests }] of sizesOf(resized).entries()) {
    const raised = admitted[index]?.requests ?? {};
    const floor = mapAmounts((resource) => (raised[resource] === requests[resource] ? undefined : raised[resource]));
    entry.floors.set(name, floor);
    const recommendation = entry.recommendation.find(({ containerName }) => containerName === name);
    for (const amounts of recommendation ? ESTIMATES.map((estimate) => recommendation[estimate]) : []) {
      for (const resource of VPA_RESOURCES)
        if (amounts[resource] !== undefined) amounts[resource] = Math.max(amounts[resource], floor[resource] ?? 0);
    }
  }
}
