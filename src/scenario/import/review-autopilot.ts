import { admitToAutopilot, isManagedNamespace, type Admitted } from '../../gke/autopilot-requests';
import { kubernetesVersionOf } from '../../gke/rules';
import { namespaceOf, podTemplateOf, type WorkloadManifest } from '../../kube/manifests';
import { podRequests } from '../../kube/requests';
import { minorOf } from '../../kube/version';
import type { PlacedRemark } from './notes';
import type { Setting } from './setting';

/** Null if Autopilot leaves the workload alone. */
export function onAutopilot(workload: WorkloadManifest, { settings: { cluster } }: Setting): Admitted | null {
  if (isManagedNamespace(namespaceOf(workload))) return null;
  const { spec, metadata } = podTemplateOf(workload);
  return admitToAutopilot(spec, {
    mode: cluster.mode,
    minor: minorOf(kubernetesVersionOf(cluster)),
    isDaemon: workload.kind === 'DaemonSet',
    annotations: metadata?.annotations ?? {},
  });
}

export function autopilotRemarks(workload: WorkloadManifest, setting: Setting): PlacedRemark[] {
  const admitted = onAutopilot(workload, setting);
  if (admitted?.rejection) return [{ code: 'autopilot-rejects', values: admitted.rejection }];
  if (!admitted?.adjustments.length) return [];
  const { cpuMilli, memoryBytes } = podRequests(admitted.spec);
  return [{ code: 'autopilot-adjusts', values: { cpuMilli, memoryBytes } }];
}
