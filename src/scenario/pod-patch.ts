import type { WorkloadManifest } from '../kube/manifests';
import type { PodSpec } from '../kube/objects/pod';
import type { MergePatch } from '../kube/schema/merge-patch';
import type { Fields } from '../kube/schema/plain-data';
import type { Change } from './actions';

export interface WorkloadTarget {
  kind: WorkloadManifest['kind'];
  app: string;
}

/** The keys that lead from a workload's manifest to its pod spec. */
export function podSpecPath(kind: string): string[] {
  if (kind === 'Pod') return ['spec'];
  return kind === 'CronJob' ? ['spec', 'jobTemplate', 'spec', 'template', 'spec'] : ['spec', 'template', 'spec'];
}

/** The patch that merges `fields` into the pod spec of a workload of this kind. */
export function podSpecPatch(kind: string, fields: MergePatch<PodSpec>): Fields {
  return podSpecPath(kind).reduceRight<Fields>((inner, key) => ({ [key]: inner }), fields);
}

export function patchPodSpec({ kind, app }: WorkloadTarget, fields: MergePatch<PodSpec>): Change {
  return { patch: { kind, name: app, patch: podSpecPatch(kind, fields) } };
}
