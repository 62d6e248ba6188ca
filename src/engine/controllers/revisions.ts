import { ownsReplicaSets, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import { canonicalJson } from '../../scenario/canonical-json';
import { validatePod } from '../admission/admit';
import { autopilotFinding } from '../api/autopilot';
import { hashText } from '../base/random';
import type { CreationRefusal } from '../cluster/evidence';
import type { PodShape } from '../cluster/placement';
import { addPod, creationTime } from '../cluster/pods';
import { wakeWorkloadAt } from '../cluster/timers';
import type { Node, Pod, Revision, TemplateVersion, Workload, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import { claimVolumes } from '../volumes/controller';
import { awaitsRetry, scheduleRetry } from './creation-retry';

const REVISION_HISTORY_LIMIT = 10;

export function templateHash({ manifest, restartedAt }: Pick<Workload, 'manifest' | 'restartedAt'>): string {
  // A change of claim templates is treated as recreating the StatefulSet, which replaces its pods.
  const claims = (manifest.kind === 'StatefulSet' && manifest.spec.volumeClaimTemplates) || [];
  return hashText(canonicalJson([podTemplateOf(manifest), restartedAt, ...claims.map(({ metadata }) => metadata.name)]))
    .toString(16)
    .padStart(8, '0');
}

/** Call after setting the workload's `templateHash`. */
export function noteTemplateVersion(workload: Workload): void {
  const { versions, templateHash: hash, manifest, restartedAt } = workload;
  const revision = (versions.at(-1)?.revision ?? 0) + 1;
  const earlier = versions.filter((version) => version.hash !== hash).slice(-REVISION_HISTORY_LIMIT);
  workload.versions = [...earlier, Object.freeze({ revision, hash, template: podTemplateOf(manifest), restartedAt })];
}

/** By default, the one before the current. */
export const findVersion = ({ versions }: Workload, revision?: number): TemplateVersion | undefined =>
  revision === undefined ? versions.at(-2) : versions.find((version) => version.revision === revision);

export function addRevision(workload: Workload, name: string, now: number): Revision {
  const revision: Revision = {
    name,
    hash: workload.templateHash,
    createdAt: now,
    template: Object.freeze(podTemplateOf(workload.manifest)),
    replicas: 0,
    livePods: 0,
    readyPods: 0,
    shapes: new Map(),
    job: null,
    retry: null,
  };
  workload.revisions.push(revision);
  return revision;
}

/** The revision of the current template, created if needed. */
export function currentRevision(world: World, workload: Workload): Revision {
  const { manifest, templateHash: hash } = workload;
  const known = workload.revisions.find((revision) => revision.hash === hash);
  if (known) return known;
  const name = ownsReplicaSets(manifest) ? `${manifest.metadata.name}-${hash}` : manifest.metadata.name;
  const createdAt =
    workload.retired.find((revision) => revision.hash === hash)?.createdAt ?? creationTime(world, workload);
  const added = addRevision(workload, name, createdAt);
  workload.revisions.sort((a, b) => a.createdAt - b.createdAt);
  return added;
}

export function dropEmptyRevisions(workload: Workload, current: Revision): void {
  if (workload.revisions.length === 1) return;
  const empty = workload.revisions.filter((each) => each !== current && each.livePods + each.replicas === 0);
  if (empty.length === 0) return;
  workload.revisions = workload.revisions.filter((each) => !empty.includes(each));
  const retiring = empty.map(({ hash, createdAt }) => ({ hash, createdAt }));
  workload.retired = [...workload.retired, ...retiring].slice(-REVISION_HISTORY_LIMIT);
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
  revision: Revision,
  shape: PodShape,
  pod: string,
  refusal: CreationRefusal,
): void {
  const { app, manifest } = workload;
  const message = refusalMessage(manifest, pod, refusal);
  const evidence = { kind: 'world.creation-refused', app, refusal, message } as const;
  if (revision.retry?.evidence.message !== message) {
    const object = `${shape.owner?.kind.toLowerCase() ?? 'pod'}/${shape.owner?.name ?? pod}`;
    recordEvent(world, { type: 'Warning', reason: 'FailedCreate', object, namespace: shape.namespace, message });
    const subject = { kind: 'workload', name: app } as const;
    recordDecision(
      world,
      { controller: 'Workload', subject, reason: 'FailedCreate', acted: false, evidence },
      'refused',
    );
  }
  scheduleRetry(world, workload, revision, shape, evidence);
}

/** Null if the API server refuses it or has just done so, or another pod has that name. By default the name ends in a counter. */
export function createPod(
  world: World,
  workload: Workload,
  revision: Revision,
  shape: PodShape,
  { name, pinnedNode = null }: { name?: string; pinnedNode?: Node | null } = {},
): Pod | null {
  if (awaitsRetry(world, workload, revision)) return null;
  const refusal = workload.system ? null : validatePod(world, workload, revision, shape);
  if (refusal) {
    refuseCreation(world, workload, revision, shape, name ?? `${revision.name}-${workload.podsCreated + 1}`, refusal);
    return null;
  }
  const isTaken = (podName: string): boolean =>
    world.pods.has(qualifiedName({ name: podName, namespace: shape.namespace }));
  if (name !== undefined && isTaken(name)) {
    wakeWorkloadAt(world, workload, world.time + 1);
    return null;
  }
  let podName = name;
  while (podName === undefined || isTaken(podName)) podName = `${revision.name}-${++workload.podsCreated}`;
  const adjusted = revision.livePods === 0 && autopilotFinding(world, workload, revision.template, shape);
  if (adjusted && adjusted.acted) recordDecision(world, adjusted, revision.hash);
  const pod = addPod(world, { name: podName, workload, revision, shape, pinnedNode });
  claimVolumes(world, pod);
  return pod;
}
