import type { WorkloadManifest } from '../kube/manifests';
import type { PodSpec } from '../kube/pod-spec';
import type { Change } from './actions';
import type { Fields, MergePatch } from './merge-patch';

export interface WorkloadTarget {
  kind: WorkloadManifest['kind'];
  app: string;
}

/** The keys that lead from a workload's manifest to its pod spec. */
export function podSpecPath(kind: string): string[] {
  if (kind === 'Pod') return ['spec'];
  return kind === 'CronJob' ? ['spec', 'jobTemplate', 'spec', 'template', 'spec'] : ['spec', 'template', 'spec'];
}

/** The change that merges `fields` into a workload's pod spec. */
export function patchPodSpec({ kind, app }: WorkloadTarget, fields: MergePatch<PodSpec>): Change {
  const patch = podSpecPath(kind).reduceRight<Fields>((inner, key) => ({ [key]: inner }), fields);
  return { patch: { kind, name: app, patch } };
}
