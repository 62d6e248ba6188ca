import { autopilotClassOf, GENERAL_PURPOSE, selectsSpot, type Mode } from '../../gke/autopilot-classes';
import { GPUS, MACHINES } from '../../gke/machines';
import type { PodSpec } from '../../kube/objects/pod';
import type { Taint } from '../../kube/taints';
import { LABEL } from '../../kube/well-known';
import type { PodShape } from '../cluster/placement';
import type { InvalidRequirement } from './evidence';
import { readPoolRequirements, type PoolRequirements } from './pool-requirements';

/** GKE's default nodes are ek-standard-16 and -32, which grow with their pods. Whole machines stand in for them. */
const LEAST_VCPU = 16;

/** Empty room is not billed, so the size only decides how often a pod has to wait for a node. */
export const machinesOf = (wanted: string): string[] =>
  MACHINES.filter(
    ({ name, family, vcpu }) => family === wanted && vcpu >= LEAST_VCPU && name.includes('-standard-'),
  ).map(({ name }) => name);

/** The pod without its choice of a class, which the pool meets by a label. */
function withoutClass(spec: PodSpec): PodSpec {
  const { [LABEL.computeClass]: _, ...nodeSelector } = spec.nodeSelector ?? {};
  if (selectsSpot(spec)) nodeSelector[LABEL.spot] = 'true';
  const affinity = structuredClone(spec.affinity);
  for (const term of affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [])
    term.matchExpressions = term.matchExpressions?.filter(({ key }) => key !== LABEL.computeClass);
  return { ...spec, nodeSelector, affinity };
}

/** The pools for a pod of one of Autopilot's built-in classes. Null for any other pod. */
export function autopilotRequirements(
  shape: PodShape,
  mode: Mode | undefined,
): PoolRequirements[] | InvalidRequirement | null {
  const computeClass = autopilotClassOf(shape.spec, mode);
  if (!computeClass) return null;
  const { name, billing } = computeClass;
  const everyGpu = GPUS.map(({ type }) => type);
  const alternatives = readPoolRequirements({ ...shape, spec: withoutClass(shape.spec) }, everyGpu);
  if (!Array.isArray(alternatives)) return alternatives;
  const taint: Taint = { key: LABEL.computeClass, value: name, effect: 'NoSchedule' };
  return alternatives.map((each) => ({
    ...each,
    ...(billing && { families: [billing.family], machineTypes: machinesOf(billing.family) }),
    ...(name !== GENERAL_PURPOSE && { labels: { ...each.labels, [taint.key]: name }, taints: [...each.taints, taint] }),
  }));
}
