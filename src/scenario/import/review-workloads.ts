import { MACHINES } from '../../gke/machines';
import { defaultTolerationsOf } from '../../gke/node-shape';
import { podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import { findUntoleratedTaint, matchesNodeAffinity } from '../../kube/node-affinity';
import type { PodSpec } from '../../kube/objects/pod';
import { GI, parseMilli } from '../../kube/quantity';
import { podRequests } from '../../kube/requests';
import { EPHEMERAL_STORAGE, GPU_RESOURCE, LABEL } from '../../kube/well-known';
import { DEFAULT_JOB_RUNTIME, defaultAppSpec } from '../default-app';
import { containersOf } from '../manifest/admit';
import { podSpecPath } from '../pod-patch';
import type { PlacedRemark } from './notes';
import { goesAnywhere } from './pod-demands';
import { autopilotRemarks } from './review-autopilot';
import { getsPoolsFromClass, missingClass } from './review-classes';
import { assumedStorage } from './review-storage';
import type { Setting } from './setting';

const BUILT_IN_PRIORITY_CLASSES = ['system-cluster-critical', 'system-node-critical'];

function assumptions(workload: WorkloadManifest, setting: Setting): PlacedRemark[] {
  const app = qualifiedName(workload.metadata);
  const given = setting.apps.get(app);
  const remarks: PlacedRemark[] = given
    ? []
    : [{ code: 'assumed-app', values: { app, spec: defaultAppSpec(workload) } }];
  if ((workload.kind === 'Job' || workload.kind === 'CronJob') && given?.runtime === undefined) {
    remarks.push({ code: 'assumed-runtime', values: { app, runtime: DEFAULT_JOB_RUNTIME } });
  }
  return remarks;
}

const MEBIBYTE_IN_MILLI = 1000n * 2n ** 20n;

function oddResources(workload: WorkloadManifest): PlacedRemark[] {
  return containersOf(workload).flatMap(({ container, path }) =>
    (['requests', 'limits'] as const).flatMap((side) =>
      Object.entries(container.resources?.[side] ?? {}).flatMap(([resource, quantity]): PlacedRemark[] => {
        const at = [...path, 'resources', side, resource];
        if (['cpu', EPHEMERAL_STORAGE, GPU_RESOURCE].includes(resource)) return [];
        if (resource !== 'memory') return [{ code: 'unsimulated-resource', values: { resource }, at }];
        const milli = parseMilli(quantity) ?? 0n;
        // The API server writes 1.2Gi as 1288490188800m, which is not a mistake.
        if (milli % 1000n === 0n || milli >= MEBIBYTE_IN_MILLI) return [];
        const found = String(quantity).trim();
        return [
          {
            code: 'fractional-bytes',
            values: { found, suggestion: found.endsWith('m') ? `${found.slice(0, -1)}Mi` : null },
            at,
          },
        ];
      }),
    ),
  );
}

function hasMatchingPool(spec: PodSpec, setting: Setting): boolean {
  // Node names are not known yet.
  if (spec.nodeName) return true;
  if (goesAnywhere(spec) && setting.nodeShapes.some(({ taints }) => taints.length === 0)) return true;
  if (JSON.stringify([spec.nodeSelector, spec.affinity?.nodeAffinity]).includes(LABEL.hostname)) return true;
  const admitted = { ...spec, tolerations: [...(spec.tolerations ?? []), ...defaultTolerationsOf(spec)] };
  return setting.nodeShapes.some(
    ({ labels, taints }) => matchesNodeAffinity(spec, { name: '', labels }) && !findUntoleratedTaint(admitted, taints),
  );
}

function placement(workload: WorkloadManifest, setting: Setting): PlacedRemark[] {
  const { spec } = podTemplateOf(workload);
  const { cpuMilli, memoryBytes } = podRequests(spec);
  if (!MACHINES.some(({ vcpu, memoryGiB }) => vcpu * 1000 > cpuMilli && memoryGiB * GI > memoryBytes)) {
    return [{ code: 'no-machine-fits', values: { cpuMilli, memoryBytes } }];
  }
  // Auto-provisioning chooses its pools' names itself.
  const mayGetPool = setting.mayAutoProvision && (spec.nodeSelector?.[LABEL.nodePool] ?? 'nap-').startsWith('nap-');
  if (
    workload.kind === 'DaemonSet' ||
    mayGetPool ||
    getsPoolsFromClass(spec, setting) ||
    hasMatchingPool(spec, setting)
  )
    return [];
  return [{ code: 'no-matching-pool', values: {} }];
}

function priority(workload: WorkloadManifest, setting: Setting): PlacedRemark[] {
  const name = podTemplateOf(workload).spec.priorityClassName;
  if (!name || BUILT_IN_PRIORITY_CLASSES.includes(name) || setting.objectKeys.has(`PriorityClass/${name}`)) return [];
  return [
    { code: 'missing-priority-class', values: { name }, at: [...podSpecPath(workload.kind), 'priorityClassName'] },
  ];
}

export function reviewWorkload(workload: WorkloadManifest, setting: Setting): PlacedRemark[] {
  return [assumptions, assumedStorage, oddResources, autopilotRemarks, missingClass, placement, priority].flatMap(
    (review) => review(workload, setting),
  );
}
