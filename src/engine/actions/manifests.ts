import type { Manifest } from '../../kube/kinds';
import {
  isWorkload,
  keyOfManifest,
  manifestKey,
  qualifiedName,
  targetAppOf,
  templateSourceOf,
  type Deployment,
  type Rollout,
  type WorkloadManifest,
} from '../../kube/manifests';
import { keyOfInCluster } from '../../kube/name-in-cluster';
import { applyMergePatch, isFields } from '../../kube/schema/merge-patch';
import { fieldsAt } from '../../kube/schema/plain-data';
import { problemsIn } from '../../kube/version';
import type { Changes } from '../../scenario/actions';
import { checkManifest } from '../../scenario/validate';
import { scaleByHand } from '../api/scaling';
import { replaceNode } from '../cloud/node-trouble';
import { deletePool } from '../cloud/pools';
import { manifestsOfKind, minorVersion, noteConfigChange, noteLoadChange } from '../cluster/config';
import { creationTime, deletePod } from '../cluster/pods';
import type { Workload, World } from '../cluster/world';
import {
  addWorkload,
  declaredReplicas,
  knownAppSpec,
  noteWorkloadChange,
  removeWorkload,
  replaceManifest,
} from '../controllers/lifecycle';
import { recordDecision, recordEvent } from '../history/history';
import { deleteClaim } from '../volumes/claims';
import { callProblems } from './apps';
import { absent, onNodes, type ActionResult } from './result';

/** The manifest and an HPA write the same field, and the last writer wins. */
function overwriteReplicas(world: World, workload: Workload, replicas: number): void {
  const { app, replicas: from } = workload;
  const hpa = manifestsOfKind(world, 'HorizontalPodAutoscaler').find((each) => targetAppOf(each) === app);
  const mpa = manifestsOfKind(world, 'MultidimPodAutoscaler').find((each) => targetAppOf(each) === app);
  scaleByHand(world, workload, replicas);
  if (from === replicas || !(hpa ?? mpa)) return;
  const hpaMinReplicas = hpa?.spec.minReplicas ?? mpa?.spec.constraints?.global?.minReplicas ?? 1;
  const { kind } = workload.manifest;
  const evidence = {
    kind: 'world.replicas-overwritten',
    app,
    workloadKind: kind,
    from,
    to: replicas,
    hpaMinReplicas,
  } as const;
  workload.overwrite = { time: world.time, evidence };
  const subject = { kind: 'workload', name: app } as const;
  recordDecision(world, { controller: 'Workload', subject, reason: 'ScalingReplicaSet', acted: true, evidence });
}

function applyWorkload(world: World, manifest: WorkloadManifest, writeReplicas: boolean): ActionResult {
  const app = qualifiedName(manifest.metadata);
  const workload = world.workloads.get(app);
  if (!workload || workload.system) {
    const spec = knownAppSpec(world, manifest) ?? {};
    const problems = world.layingOut ? [] : callProblems(world, app, spec, spec);
    if (problems.length > 0) return { cause: 'invalid', problems };
    if (workload) removeWorkload(world, workload);
    addWorkload(world, manifest);
    return null;
  }
  if (workload.manifest.kind !== manifest.kind)
    return { cause: 'nameTaken', name: app, byKind: workload.manifest.kind };
  replaceManifest(world, workload, manifest);
  const replicas = declaredReplicas(manifest);
  if (replicas === undefined) workload.overwrite = null;
  else if (writeReplicas) overwriteReplicas(world, workload, replicas);
  noteWorkloadChange(world, workload);
  return null;
}

const rolloutsUsing = (world: World, key: string): Rollout[] =>
  manifestsOfKind(world, 'Rollout').filter((rollout) => templateSourceOf(rollout) === key);

/** A Rollout with a `workloadRef` is updated through its Deployment. Returns whether that only holds the template. */
function passOnTemplate(world: World, deployment: Deployment): boolean {
  const rollouts = world.layingOut ? [] : rolloutsUsing(world, keyOfInCluster(deployment));
  const { template, replicas } = deployment.spec;
  for (const rollout of rollouts) applyManifest(world, { ...rollout, spec: { ...rollout.spec, template } }, false);
  if (rollouts.length === 0 || world.manifests.has(keyOfManifest(deployment))) return false;
  return replicas === 0 || rollouts.some(({ spec }) => (spec.workloadRef?.scaleDown ?? 'never') !== 'never');
}

export function applyManifest(world: World, manifest: Manifest, writeReplicas = true): ActionResult {
  if (manifest.kind === 'Deployment' && passOnTemplate(world, manifest)) return null;
  const problems = problemsIn(minorVersion(world), manifest);
  if (problems.length > 0) return { cause: 'invalid', problems };
  const refusal = isWorkload(manifest) ? applyWorkload(world, manifest, writeReplicas) : null;
  if (refusal) return refusal;
  const key = manifestKey(manifest.kind, manifest.metadata);
  const workload = isWorkload(manifest) ? world.workloads.get(qualifiedName(manifest.metadata)) : undefined;
  if (!world.manifests.has(key)) world.createdAt.set(key, workload ? creationTime(world, workload) : world.time);
  world.manifests.set(key, Object.freeze(manifest));
  noteConfigChange(world);
  return null;
}

export function patchManifest(world: World, { kind, patch, ...target }: Changes['patch']): ActionResult {
  const manifest = world.manifests.get(manifestKey(kind, target));
  const [rollout] = manifest ? [] : rolloutsUsing(world, manifestKey(kind, target));
  const { template } = fieldsAt(patch, 'spec');
  if (rollout && template) {
    const { name, namespace } = rollout.metadata;
    return patchManifest(world, { kind: 'Rollout', name, namespace, patch: { spec: { template } } });
  }
  if (!manifest) return absent(kind, qualifiedName(target));
  const { name, namespace } = manifest.metadata;
  // A patch cannot change an object's identity.
  const identity = { kind, metadata: { name, namespace: namespace ?? null } };
  const patched = checkManifest(applyMergePatch(applyMergePatch(manifest, patch), identity));
  if (!patched.ok) return { cause: 'invalid', problems: patched.problems };
  return applyManifest(world, patched.value, kind === 'Pod' || (isFields(patch.spec) && 'replicas' in patch.spec));
}

/** Kubernetes deletes an app that others call, and their calls then fail. */
function warnOfCallers(world: World, app: string): void {
  const callers = [...world.appSpecs].flatMap(([name, { calls }]) => (calls?.some(({ to }) => to === app) ? name : []));
  if (callers.length === 0) return;
  const evidence = { kind: 'world.callee-deleted', app, callers } as const;
  const subject = { kind: 'workload', name: app } as const;
  recordDecision(world, { controller: 'Workload', subject, reason: 'CalleeDeleted', acted: true, evidence });
  const message = `${app} was deleted, but is still called by ${callers.join(', ')}`;
  recordEvent(world, { type: 'Warning', reason: 'CalleeDeleted', object: 'scenario/timeline', message });
}

function deleteBackend(world: World, name: string): ActionResult {
  if (!world.backends.delete(name)) return absent('Backend', name);
  world.callGraph.isStale = true;
  noteLoadChange(world);
  warnOfCallers(world, name);
  return null;
}

export function deleteObject(world: World, { kind, ...target }: Changes['delete']): ActionResult {
  const name = qualifiedName(target);
  if (kind === 'Node') return onNodes(world, { node: name }, (node) => replaceNode(world, node));
  if (kind === 'Backend') return deleteBackend(world, name);
  const pool = kind === 'NodePool' ? world.pools.get(name) : undefined;
  const manifest = world.manifests.get(manifestKey(kind, target));
  const pod = kind === 'Pod' ? world.pods.get(name) : undefined;
  if (pool) deletePool(world, pool);
  else if (manifest) {
    const workload = isWorkload(manifest) ? world.workloads.get(name) : undefined;
    if (workload) removeWorkload(world, workload);
    if (workload) warnOfCallers(world, name);
    world.manifests.delete(manifestKey(kind, target));
    world.createdAt.delete(manifestKey(kind, target));
    noteConfigChange(world);
  } else if (pod) deletePod(world, pod);
  else if (kind !== 'PersistentVolumeClaim' || !deleteClaim(world, name)) return absent(kind, name);
  return null;
}
