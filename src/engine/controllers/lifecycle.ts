import { isScalable, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import { requestOf } from '../../kube/requests';
import { updateHoldOf } from '../../kube/update-hold';
import type { AppSpec } from '../../scenario/app-spec';
import { defaultAppSpec } from '../../scenario/default-app';
import { withServingContainer } from '../../scenario/serving-container';
import { servingNameOf } from '../cluster/meters';
import { removePod } from '../cluster/pods';
import { enqueue } from '../cluster/work-queue';
import type { Workload, World } from '../cluster/world';
import { recordDecision } from '../history/history';
import { accumulate } from '../traffic/serving';
import { changeBehavior, createTraffic } from '../traffic/state';
import { recordRollout } from './controller';
import { inspectHeldUpdate } from './held-update';
import { noteTemplateVersion, templateHash } from './revisions';

function systemAppSpec({ rules }: World, manifest: WorkloadManifest): AppSpec {
  const resources = podTemplateOf(manifest).spec.containers[0]?.resources;
  return {
    idleCpu: `${Math.round((requestOf(resources, 'cpu') ?? 0) * rules.systemPodCpuShare)}m`,
    memory: Math.round((requestOf(resources, 'memory') ?? 0) * rules.systemPodMemoryShare),
  };
}

export function declaredReplicas(manifest: WorkloadManifest): number | undefined {
  if (manifest.kind === 'Pod') return 1;
  return isScalable(manifest) ? manifest.spec.replicas : undefined;
}

const imagesOf = (manifest: WorkloadManifest): string =>
  podTemplateOf(manifest)
    .spec.containers.map(({ name, image = '' }) => `${name}=${image}`)
    .join();

/** A workload recreated with the same images gets its original behaviour. With other images it counts as a new app. */
export function knownAppSpec(world: World, manifest: WorkloadManifest): AppSpec | undefined {
  const app = qualifiedName(manifest.metadata);
  const first = world.firstRuns.get(app);
  return world.appSpecs.get(app) ?? (first?.images === imagesOf(manifest) ? first.spec : undefined);
}

function startingSpec(world: World, app: string, manifest: WorkloadManifest): AppSpec {
  const spec = knownAppSpec(world, manifest) ?? defaultAppSpec(manifest);
  if (!world.firstRuns.has(app)) world.firstRuns.set(app, Object.freeze({ images: imagesOf(manifest), spec }));
  return spec;
}

export function addWorkload(world: World, manifest: WorkloadManifest, system = false): Workload {
  const app = qualifiedName(manifest.metadata);
  const spec = system
    ? systemAppSpec(world, manifest)
    : withServingContainer(startingSpec(world, app, manifest), manifest);
  // Frozen, so that checkpoints share a long recording.
  if (!system) world.appSpecs.set(app, Object.freeze({ ...spec }));
  const image = world.images.get(app) ?? world.images.size;
  world.images.set(app, image);
  const workload: Workload = {
    app,
    image,
    manifest,
    system,
    replicas: declaredReplicas(manifest) ?? 1,
    revisions: [],
    retired: [],
    versions: [],
    pods: new Set(),
    readyPods: 0,
    fellShortAt: -1,
    podsCreated: 0,
    sizedFor: 0,
    progress: null,
    argo: null,
    restartedAt: null,
    templateHash: templateHash({ manifest, restartedAt: null }),
    stableHash: null,
    creationRefused: null,
    overwrite: null,
    cron: null,
    isQueued: false,
    wakeAt: null,
    oomKills: 0,
    evictions: 0,
    failedJobs: 0,
    probeKills: 0,
    rise: null,
    traffic: createTraffic(app, spec, world.seed, world),
  };
  noteTemplateVersion(workload);
  world.workloads.set(app, workload);
  world.callGraph.isStale = true;
  enqueue(world, workload);
  return workload;
}

/** The load stays on its container as long as the pods have a container of that name. */
export function replaceManifest(world: World, workload: Workload, manifest: WorkloadManifest): void {
  const before = world.appSpecs.get(workload.app) ?? {};
  const spec = withServingContainer(before, manifest, servingNameOf(workload));
  workload.manifest = manifest;
  if (spec.container === before.container) return;
  world.appSpecs.set(workload.app, Object.freeze(spec));
  accumulate(world, workload.traffic);
  changeBehavior(workload.traffic, spec, world);
}

/** Call after changing its manifest or restart time; a changed template starts a rollout. */
export function noteWorkloadChange(world: World, workload: Workload): void {
  const before = workload.templateHash;
  workload.templateHash = templateHash(workload);
  enqueue(world, workload);
  const { manifest, versions } = workload;
  const isNew = workload.templateHash !== versions.at(-1)?.hash && updateHoldOf(manifest) !== 'paused';
  if (isNew) noteTemplateVersion(workload);
  const held = inspectHeldUpdate(world, workload);
  if (held && workload.templateHash !== before) recordDecision(world, held);
  else if (isNew && (isScalable(manifest) || manifest.kind === 'DaemonSet')) recordRollout(world, workload, 'started');
}

export function removeWorkload(world: World, workload: Workload): void {
  accumulate(world, workload.traffic);
  for (const pod of workload.pods) removePod(world, pod);
  world.workloads.delete(workload.app);
  world.callGraph.isStale = true;
  if (workload.system) return;
  world.appSpecs.delete(workload.app);
  world.departed.oomKills += workload.oomKills;
  world.departed.evictions += workload.evictions;
}
