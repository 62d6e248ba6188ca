import { selectsSpot } from '../../gke/autopilot-classes';
import { admitToAutopilot, isManagedNamespace, type Admitted } from '../../gke/autopilot-requests';
import { podPrice, podRatesOf } from '../../gke/prices';
import { namespaceOf, podTemplateOf } from '../../kube/manifests';
import type { PodSpec, PodTemplate } from '../../kube/objects/pod';
import { classOfPod } from '../cluster/compute-classes';
import { minorVersion } from '../cluster/config';
import type { PodShape } from '../cluster/placement';
import type { Workload, World } from '../cluster/world';
import type { Finding } from '../history/decision';

/** Null if Autopilot leaves such a pod alone. */
export function autopilotVerdict(
  world: World,
  { manifest }: Workload,
  { spec, metadata }: PodTemplate = podTemplateOf(manifest),
): Admitted | null {
  if (isManagedNamespace(namespaceOf(manifest))) return null;
  return admitToAutopilot(spec, {
    mode: world.settings.mode,
    minor: minorVersion(world),
    isDaemon: manifest.kind === 'DaemonSet',
    annotations: metadata?.annotations ?? {},
    ownClass: classOfPod(world, spec),
  });
}

/** For a spec that a LimitRange or the VPA has changed since Autopilot adjusted the template. */
export const readmitted = (world: World, workload: Workload, spec: PodSpec, template: PodTemplate): PodSpec =>
  autopilotVerdict(world, workload, { ...template, spec })?.spec ?? spec;

type AutopilotFinding = Finding<Extract<Finding['evidence'], { kind: 'world.autopilot' }>>;

/** What Autopilot made of the template, and what a pod of this shape costs. */
export function autopilotFinding(
  world: World,
  workload: Workload,
  template: PodTemplate,
  { requests, spec }: PodShape,
  { spot = selectsSpot(spec), isThrottled = false } = {},
): AutopilotFinding | null {
  const verdict = autopilotVerdict(world, workload, template);
  if (!verdict) return null;
  const { app } = workload;
  const { adjustments, computeClass } = verdict;
  const { name, billing } = computeClass;
  const rates = billing && podRatesOf(billing, spot, world.bill.region);
  const billed = billing && rates && { ratio: billing.ratio, ...rates, perHour: podPrice(requests, rates) };
  const { cpuMilli, memoryBytes } = requests;
  return {
    time: world.time,
    controller: 'Cloud',
    subject: { kind: 'workload', name: app },
    reason: 'autopilot-default-resources-mutator',
    acted: adjustments.length > 0,
    evidence: {
      kind: 'world.autopilot',
      app,
      computeClass: name,
      spot,
      isThrottled,
      adjustments,
      billed,
      cpuMilli,
      memoryBytes,
    },
  };
}
