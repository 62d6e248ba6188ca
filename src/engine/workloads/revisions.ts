import { STATIC_POD } from '../../gke/system-pods';
import { namespaceOf, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import type { PodSpec } from '../../kube/pod-spec';
import type { Labels } from '../../kube/selectors';
import type { Toleration } from '../../kube/taints';
import { LABEL, TAINT } from '../../kube/well-known';
import { canonicalJson } from '../../scenario/canonical-json';
import type { CreationRefusal } from '../cluster/evidence';
import { createPodShape, type PodOwner, type PodShape } from '../cluster/placement';
import { addPod, reshapePod } from '../cluster/pods';
import type { Node, Pod, Revision, Workload, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import { merged } from '../merged';
import { hashText } from '../random';
import { admitPod } from '../vpa/controller';
import { applyPodDefaults } from './admission';
import { checkLimitRanges } from './limit-checks';
import { checkQuotas } from './quota';
import { wakeWorkloadAt } from './scaling';

const CREATION_RETRY_SECONDS = 15;
const REVISION_HISTORY_LIMIT = 10;

const DAEMON_TOLERATIONS: Toleration[] = [
  { key: TAINT.notReady, operator: 'Exists', effect: 'NoExecute' },
  { key: TAINT.unreachable, operator: 'Exists', effect: 'NoExecute' },
  { key: TAINT.unschedulable, operator: 'Exists', effect: 'NoSchedule' },
];

export function templateHash({ manifest, restartedAt }: Pick<Workload, 'manifest' | 'restartedAt'>): string {
  return hashText(canonicalJson([podTemplateOf(manifest), restartedAt]))
    .toString(16)
    .padStart(8, '0');
}

export function addRevision(workload: Workload, name: string, now: number): Revision {
  const revision: Revision = {
    name,
    hash: workload.templateHash,
    createdAt: now,
    template: Object.freeze(podTemplateOf(workload.manifest)),
    replicas: 0,
    pods: new Set(),
    readyPods: 0,
    shapes: new Map(),
    succeeded: 0,
    failed: 0,
  };
  workload.revisions.push(revision);
  return revision;
}

/** The revision of the present template, which is made if need be. */
export function currentRevision(world: World, workload: Workload): Revision {
  const { manifest, templateHash: hash } = workload;
  const name = manifest.kind === 'Deployment' ? `${manifest.metadata.name}-${hash}` : manifest.metadata.name;
  const known = workload.revisions.find((revision) => revision.hash === hash);
  if (known) return known;
  const createdAt = workload.retired.find((revision) => revision.hash === hash)?.createdAt ?? world.time;
  const added = addRevision(workload, name, createdAt);
  workload.revisions.sort((a, b) => a.createdAt - b.createdAt);
  return added;
}

export function dropEmptyRevisions(workload: Workload, current: Revision): void {
  if (workload.revisions.length === 1) return;
  const empty = workload.revisions.filter((each) => each !== current && each.pods.size + each.replicas === 0);
  if (empty.length === 0) return;
  workload.revisions = workload.revisions.filter((each) => !empty.includes(each));
  const retiring = empty.map(({ hash, createdAt }) => ({ hash, createdAt }));
  workload.retired = [...workload.retired, ...retiring].slice(-REVISION_HISTORY_LIMIT);
}

function ownerOf({ manifest, system }: Workload, { name }: Revision, labels: Labels): PodOwner | null {
  switch (manifest.kind) {
    case 'Deployment': {
      const { selector } = manifest.spec;
      const matchLabels = merged(selector.matchLabels ?? {}, {
        [LABEL.templateHash]: labels[LABEL.templateHash] ?? '',
      });
      return { kind: 'ReplicaSet', name, selector: { ...selector, matchLabels } };
    }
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
function controllerLabels({ manifest: { kind } }: Workload, { name, hash }: Revision): Labels {
  if (kind === 'Deployment') return { [LABEL.templateHash]: hash };
  return kind === 'Job' || kind === 'CronJob' ? { [LABEL.jobName]: name, [LABEL.legacyJobName]: name } : {};
}

const annotationsOf = ({ template }: Revision): Labels => template.metadata?.annotations ?? {};

const shapeKey = (spec: PodSpec, annotations: Labels): string =>
  canonicalJson([spec.containers, spec.initContainers, spec.priority, spec.preemptionPolicy, annotations]);

/** The one shape for this revision's pods with this spec. */
export function shapeOf(
  workload: Workload,
  revision: Revision,
  spec: PodSpec,
  annotations = annotationsOf(revision),
): PodShape {
  const key = shapeKey(spec, annotations);
  const known = revision.shapes.get(key);
  if (known) return known;
  for (const [oldKey, old] of revision.shapes) if (!workload.traffic.cohorts.has(old)) revision.shapes.delete(oldKey);
  const { app, manifest } = workload;
  const labels = merged(revision.template.metadata?.labels ?? {}, controllerLabels(workload, revision));
  const owner = ownerOf(workload, revision, labels);
  const shape = createPodShape({ app, namespace: namespaceOf(manifest), labels, annotations, owner, spec });
  revision.shapes.set(key, shape);
  return shape;
}

/** A revision's template as the API server fills it in, before the VPA sees it. */
interface Defaulted {
  configRevision: number;
  spec: PodSpec;
  key: string;
}

const defaultedTemplates = new WeakMap<Revision, Defaulted>();

function defaultedTemplate(world: World, { manifest }: Workload, revision: Revision): Defaulted {
  const { configRevision } = world;
  let known = defaultedTemplates.get(revision);
  if (known?.configRevision === configRevision) return known;
  let spec = applyPodDefaults(world, namespaceOf(manifest), revision.template.spec);
  if (manifest.kind === 'DaemonSet')
    spec = merged(spec, { tolerations: [...(spec.tolerations ?? []), ...DAEMON_TOLERATIONS] });
  known = { configRevision, spec, key: shapeKey(spec, annotationsOf(revision)) };
  defaultedTemplates.set(revision, known);
  return known;
}

/** The shape that a pod of this revision would get if it were created now. */
export function admittedShape(world: World, workload: Workload, revision: Revision): PodShape {
  const { spec, key } = defaultedTemplate(world, workload, revision);
  const admitted = admitPod(world, workload, spec);
  return (admitted === spec && revision.shapes.get(key)) || shapeOf(workload, revision, admitted);
}

/** An in-place resize; whether the node has room is for the caller to check. */
export function resizePod(world: World, pod: Pod, spec: PodSpec): void {
  reshapePod(world, pod, shapeOf(pod.workload, pod.revision, spec, pod.shape.annotations));
}

/** As the pod's controller reports it. */
function refusalMessage({ kind, metadata }: WorkloadManifest, pod: string, { cause, detail }: CreationRefusal): string {
  const error = `${cause === 'defaultLimit' ? `Pod "${pod}" is invalid` : `pods "${pod}" is forbidden`}: ${detail}`;
  return kind === 'StatefulSet'
    ? `create Pod ${pod} in StatefulSet ${metadata.name} failed error: ${error}`
    : `Error creating: ${error}`;
}

function refuseCreation(
  world: World,
  workload: Workload,
  shape: PodShape,
  pod: string,
  refusal: CreationRefusal,
): void {
  const { app, manifest } = workload;
  const message = refusalMessage(manifest, pod, refusal);
  const evidence = { kind: 'world.creation-refused', app, refusal, message } as const;
  if (workload.creationRefused?.message !== message) {
    const object = `${shape.owner?.kind.toLowerCase() ?? 'pod'}/${shape.owner?.name ?? pod}`;
    recordEvent(world, { type: 'Warning', reason: 'FailedCreate', object, namespace: shape.namespace, message });
    const subject = { kind: 'workload', name: app } as const;
    recordDecision(
      world,
      { controller: 'Workload', subject, reason: 'FailedCreate', acted: false, evidence },
      'refused',
    );
  }
  workload.creationRefused = evidence;
  wakeWorkloadAt(world, workload, world.time + CREATION_RETRY_SECONDS);
}

/** Null if the API server refuses it, or another pod has that name. By default the name ends in a counter. */
export function createPod(
  world: World,
  workload: Workload,
  revision: Revision,
  shape: PodShape,
  { name, pinnedNode = null }: { name?: string; pinnedNode?: Node | null } = {},
): Pod | null {
  const refusal = workload.system ? null : (checkLimitRanges(world, shape) ?? checkQuotas(world, shape));
  if (refusal) {
    refuseCreation(world, workload, shape, name ?? `${revision.name}-${workload.podsCreated + 1}`, refusal);
    return null;
  }
  workload.creationRefused = null;
  const isTaken = (podName: string): boolean =>
    world.pods.has(qualifiedName({ name: podName, namespace: shape.namespace }));
  if (name !== undefined && isTaken(name)) {
    wakeWorkloadAt(world, workload, world.time + 1);
    return null;
  }
  let podName = name;
  while (podName === undefined || isTaken(podName)) podName = `${revision.name}-${++workload.podsCreated}`;
  return addPod(world, { name: podName, workload, revision, shape, pinnedNode });
}
