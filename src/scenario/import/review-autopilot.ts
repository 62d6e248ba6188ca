import { selectedValue } from '../../gke/autopilot-classes';
import { admitToAutopilot, isManagedNamespace, type Admitted } from '../../gke/autopilot-requests';
import { kubernetesVersionOf } from '../../gke/rules';
import { namespaceOf, podTemplateOf, type WorkloadManifest } from '../../kube/manifests';
import { podRequests } from '../../kube/requests';
import { minorOf } from '../../kube/version';
import { LABEL } from '../../kube/well-known';
import type { PlacedRemark } from './notes';
import { classNamed } from './review-classes';
import type { Setting } from './setting';

/** Null if Autopilot leaves the workload alone. */
export function onAutopilot(workload: WorkloadManifest, setting: Setting): Admitted | null {
  const { cluster } = setting.settings;
  if (isManagedNamespace(namespaceOf(workload))) return null;
  const { spec, metadata } = podTemplateOf(workload);
  return admitToAutopilot(spec, {
    mode: cluster.mode,
    minor: minorOf(kubernetesVersionOf(cluster)),
    isDaemon: workload.kind === 'DaemonSet',
    annotations: metadata?.annotations ?? {},
    ownClass: classNamed(
      setting,
      selectedValue(spec, LABEL.computeClass) ?? (cluster.defaultComputeClass ? 'default' : undefined),
    ),
  });
}

export function autopilotRemarks(workload: WorkloadManifest, setting: Setting): PlacedRemark[] {
  const admitted = onAutopilot(workload, setting);
  if (admitted?.rejection) return [{ code: 'autopilot-rejects', values: admitted.rejection }];
  if (!admitted?.adjustments.length) return [];
  const { cpuMilli, memoryBytes } = podRequests(admitted.spec);
  return [{ code: 'autopilot-adjusts', values: { cpuMilli, memoryBytes } }];
}
