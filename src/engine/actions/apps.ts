import { omit } from 'es-toolkit';
import { toSeconds } from '../../kube/duration';
import { isScalable } from '../../kube/manifests';
import { applyMergePatch } from '../../kube/schema/merge-patch';
import type { Changes } from '../../scenario/actions';
import type { AppSpec } from '../../scenario/app-spec';
import { cycleProblems, sharedName, unknownTargets } from '../../scenario/call-rules';
import { withServingContainer } from '../../scenario/serving-container';
import { checkAppSpec, checkBackend, type Problem } from '../../scenario/validate';
import { scaleByHand } from '../api/scaling';
import { noteConfigChange, noteLoadChange } from '../cluster/config';
import { deletePod } from '../cluster/pods';
import type { Workload, World } from '../cluster/world';
import { noteWorkloadChange } from '../controllers/lifecycle';
import { findVersion } from '../controllers/revisions';
import { noteLoadRise } from '../traffic/capacity-delay';
import { planLoad, rateAt, replanLoad } from '../traffic/load';
import { accumulate, keepLeakedMemory } from '../traffic/serving';
import { changeBehavior } from '../traffic/state';
import { applyManifest } from './manifests';
import { absent, type ActionResult } from './result';

function onWorkload(world: World, app: string, change: (workload: Workload) => ActionResult): ActionResult {
  const workload = world.workloads.get(app);
  return workload ? change(workload) : absent('Workload', app);
}

const unsupported = ({ app, manifest }: Workload): ActionResult => ({
  cause: 'unsupported',
  kind: manifest.kind,
  name: app,
});

export function setLoad(world: World, { app, to, over = 0, for: hold }: Changes['load']): ActionResult {
  return onWorkload(world, app, (workload) => {
    const { traffic } = workload;
    const blendSeconds = toSeconds(over);
    const holdSeconds = hold === undefined ? null : toSeconds(hold);
    const rateBefore = rateAt(traffic.plan, world.time);
    traffic.plan = replanLoad(traffic.plan, to, world, { blendSeconds, holdSeconds });
    traffic.stale = true;
    if (rateAt(traffic.plan, world.time + blendSeconds) > rateBefore) noteLoadRise(world, workload, blendSeconds);
    if (holdSeconds === null) world.appSpecs.set(app, { ...world.appSpecs.get(app), load: to });
    noteLoadChange(world);
    return null;
  });
}

/** Why the app cannot have this behaviour. A call that it already makes may outlast its target. */
export function callProblems(world: World, app: string, spec: AppSpec, kept = world.appSpecs.get(app)): Problem[] {
  if (world.backends.has(app)) return [{ ...sharedName(app), path: ['name'] }];
  if (!spec.calls?.length) return [];
  const targets = kept?.calls?.map(({ to }) => to) ?? [];
  const known = new Set([app, ...world.appSpecs.keys(), ...world.backends.keys(), ...targets]);
  return [...unknownTargets(spec, known), ...cycleProblems(new Map(world.appSpecs).set(app, spec), [app], () => [])];
}

export function changeBackend(world: World, { name, ...patch }: Changes['backend']): ActionResult {
  if (world.appSpecs.has(name) || world.workloads.has(name))
    return { cause: 'invalid', problems: [{ ...sharedName(name), path: ['name'] }] };
  const spec = checkBackend(applyMergePatch(world.backends.get(name), patch));
  if (!spec.ok) return { cause: 'invalid', problems: spec.problems };
  world.backends.set(name, spec.value);
  world.callGraph.isStale = true;
  noteLoadChange(world);
  return null;
}

/** The entry may precede its workload, so that an app and its manifest can be added in either order. */
export function changeApp(world: World, { name, ...patch }: Changes['app']): ActionResult {
  // A load or a metric is replaced whole, because merging two load shapes would give an invalid one.
  const before = { ...world.appSpecs.get(name), ...(patch.load !== undefined && { load: undefined }) };
  if (patch.metrics && before.metrics) before.metrics = omit(before.metrics, Object.keys(patch.metrics));
  const spec = checkAppSpec(applyMergePatch(before, patch));
  if (!spec.ok) return { cause: 'invalid', problems: spec.problems };
  const problems = callProblems(world, name, spec.value);
  if (problems.length > 0) return { cause: 'invalid', problems };
  const workload = world.workloads.get(name);
  const changed = workload ? withServingContainer(spec.value, workload.manifest) : spec.value;
  world.appSpecs.set(name, Object.freeze(changed));
  noteConfigChange(world);
  if (!workload) return null;
  const { traffic } = workload;
  const { behavior } = traffic;
  accumulate(world, traffic);
  changeBehavior(traffic, changed, world);
  world.callGraph.isStale = true;
  keepLeakedMemory(world, workload, behavior);
  if (patch.load !== undefined) traffic.plan = planLoad(spec.value.load ?? 0, world);
  return null;
}

export function scaleApp(world: World, { app, replicas }: Changes['scale']): ActionResult {
  return onWorkload(world, app, (workload) => {
    if (!isScalable(workload.manifest)) return unsupported(workload);
    scaleByHand(world, workload, replicas);
    return null;
  });
}

export function restartApp(world: World, { app }: Changes['restart']): ActionResult {
  return onWorkload(world, app, (workload) => {
    if (!isScalable(workload.manifest) && workload.manifest.kind !== 'DaemonSet') return unsupported(workload);
    workload.restartedAt = world.time;
    noteWorkloadChange(world, workload);
    return null;
  });
}

/** The restart time is part of the template, so it goes back too. */
export function rollBackApp(world: World, { app, revision }: Changes['rollback']): ActionResult {
  return onWorkload(world, app, (workload) => {
    const { manifest } = workload;
    if (workload.system || (!isScalable(manifest) && manifest.kind !== 'DaemonSet')) return unsupported(workload);
    const version = findVersion(workload, revision);
    if (!version) return absent('Revision', `${app}#${revision ?? 0}`);
    const { restartedAt } = workload;
    workload.restartedAt = version.restartedAt;
    const earlier = { ...manifest, spec: { ...manifest.spec, template: version.template } } as typeof manifest;
    const refusal = applyManifest(world, earlier, false);
    if (refusal) workload.restartedAt = restartedAt;
    return refusal;
  });
}

export function killPods(world: World, { pod, app = '', pods = 1 }: Changes['killPod']): ActionResult {
  const candidates = pod === undefined ? [...(world.workloads.get(app)?.pods ?? [])] : [world.pods.get(pod)];
  const victims = candidates.filter((each) => each !== undefined).filter((each) => each.deletedAt === null);
  if (victims.length === 0) return absent('Pod', pod ?? `${app}-*`);
  for (const victim of victims.slice(0, pods)) deletePod(world, victim, 0);
  return null;
}
