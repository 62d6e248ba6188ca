import { STATIC_POD } from '../../gke/system-pods';
import { KINDS } from '../../kube/kinds';
import { hashLabels, namespaceOf, ownsReplicaSets } from '../../kube/manifests';
import type { PodSpec } from '../../kube/objects/pod';
import type { Labels } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';
import { canonicalJson } from '../../scenario/canonical-json';
import { createPodShape, type PodOwner, type PodShape, type VolumeNeeds } from '../cluster/placement';
import { reshapePod } from '../cluster/pods';
import type { Pod, Revision, Workload, World } from '../cluster/world';

function ownerOf({ manifest, system }: Workload, { name, hash }: Revision): PodOwner | null {
  if (ownsReplicaSets(manifest)) {
    const { selector } = manifest.spec;
    const matchLabels = { ...selector.matchLabels, ...hashLabels(manifest, hash) };
    return { kind: 'ReplicaSet', name, selector: { ...selector, matchLabels } };
  }
  switch (manifest.kind) {
    case 'StatefulSet':
      return { kind: 'StatefulSet', name, selector: manifest.spec.selector };
    case 'DaemonSet':
      return { kind: system && name === STATIC_POD ? 'Node' : 'DaemonSet', name };
    case 'Job':
    case 'CronJob':
      return { kind: 'Job', name };
    case 'Pod':
      return null;
  }
}

/** What a controller adds to the template's labels. Selectors in affinities and budgets may name these. */
function controllerLabels({ manifest }: Workload, { name, hash }: Revision): Labels {
  const { kind } = manifest;
  if (ownsReplicaSets(manifest)) return hashLabels(manifest, hash);
  return kind === 'Job' || kind === 'CronJob' ? { [LABEL.jobName]: name, [LABEL.legacyJobName]: name } : {};
}

/** The keys of those labels. */
export const CONTROLLER_LABELS: ReadonlySet<string> = new Set([
  ...Object.values(KINDS).flatMap(({ hashLabel }) => hashLabel ?? []),
  LABEL.jobName,
  LABEL.legacyJobName,
]);

export const annotationsOf = ({ template }: Revision): Labels => template.metadata?.annotations ?? {};

export const shapeKey = (spec: PodSpec, annotations: Labels): string =>
  canonicalJson([spec.containers, spec.initContainers, spec.priority, spec.preemptionPolicy, annotations]);

/** The one shape for this revision's pods with this spec. */
export function shapeOf(
  workload: Workload,
  revision: Revision,
  spec: PodSpec,
  annotations = annotationsOf(revision),
  volumes: VolumeNeeds | null = null,
): PodShape {
  const key = shapeKey(spec, annotations) + (volumes ? JSON.stringify(volumes) : '');
  const known = revision.shapes.get(key);
  if (known) return known;
  for (const [oldKey, old] of revision.shapes)
    if (!workload.traffic.cohorts.some(({ shape }) => shape === old)) revision.shapes.delete(oldKey);
  const { app, manifest } = workload;
  const labels = { ...revision.template.metadata?.labels, ...controllerLabels(workload, revision) };
  const owner = ownerOf(workload, revision);
  const shape = createPodShape({ app, namespace: namespaceOf(manifest), labels, annotations, owner, spec, volumes });
  revision.shapes.set(key, shape);
  return shape;
}

/** An in-place resize; whether the node has room is for the caller to check. */
export function resizePod(world: World, pod: Pod, spec: PodSpec): void {
  reshapePod(world, pod, shapeOf(pod.workload, pod.revision, spec, pod.shape.annotations, pod.shape.volumes));
}
