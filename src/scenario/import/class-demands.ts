import { selectedValue } from '../../gke/autopilot-classes';
import { prioritiesOf, tiersOf } from '../../gke/class-priorities';
import { MACHINES } from '../../gke/machines';
import type { Manifest } from '../../kube/kinds';
import type { Priority } from '../../kube/objects/compute-class';
import type { Labels } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';
import { RULES, type Demand } from './pod-demands';
import { classNamed, getsPoolsFromClass } from './review-classes';

// What ComputeClasses mean for the cluster that an import assumes.

function selectorOf(rule: Priority): Labels {
  const { machineFamily, minCores = 0, minMemoryGb = 0 } = rule;
  const smallest = MACHINES.find(
    ({ name, vcpu, memoryGiB }) =>
      name.startsWith(`${machineFamily ?? RULES.napFamily}-standard-`) && vcpu >= minCores && memoryGiB >= minMemoryGb,
  );
  const wanted = {
    [LABEL.nodePool]: rule.nodepools?.[0],
    [LABEL.machineFamily]: machineFamily,
    [LABEL.instanceType]: minCores + minMemoryGb > 0 && !rule.gpu ? smallest?.name : rule.machineType,
    [LABEL.accelerator]: rule.gpu?.type,
    [LABEL.spot]: rule.spot ? 'true' : undefined,
  };
  return Object.fromEntries(Object.entries(wanted).flatMap(([key, value]) => (value ? [[key, value]] : [])));
}

/** A class that creates pools needs no assumed one. Any other gets a pool of its first priority. */
export function withClassChoices(pods: Demand[], manifests: Manifest[]): Demand[] {
  const classes = manifests.filter((manifest) => manifest.kind === 'ComputeClass');
  return pods.flatMap((pod) => {
    if (getsPoolsFromClass(pod.spec, { classes })) return [];
    const spec = classNamed({ classes }, selectedValue(pod.spec, LABEL.computeClass))?.spec;
    const first = spec?.priorities?.[tiersOf(spec).indexOf(0)];
    if (!first) return pod;
    const nodeSelector = {
      ...selectorOf(first),
      ...spec.nodePoolConfig?.nodeLabels,
      ...first.nodeLabels,
      ...pod.spec.nodeSelector,
    };
    return { ...pod, spec: { ...pod.spec, nodeSelector } };
  });
}

/** Undefined if no class names any. */
export const zonesOfClasses = (manifests: Manifest[]): string[] | undefined =>
  manifests
    .flatMap((each) => (each.kind === 'ComputeClass' ? prioritiesOf(each.spec) : []))
    .find(({ location }) => location?.zones)?.location?.zones;
