import { servingNameOf } from '../engine/cluster/meters';
import type { World } from '../engine/cluster/world';
import { regionOf } from '../gke/node-labels';
import { toSeconds } from '../kube/duration';
import { isWorkload, isWorkloadKind, podTemplateOf, qualifiedName } from '../kube/manifests';
import { runningContainers } from '../kube/requests';
import { ACTIONS, tagChange, type Action } from '../scenario/actions';
import type { AppSpec } from '../scenario/app-spec';
import { canonicalJson } from '../scenario/canonical-json';
import { DEFAULT_CLUSTER } from '../scenario/cluster-spec';
import type { Violation } from '../scenario/lesson/results';
import { isLearners, scriptedPart } from '../scenario/lesson/script';
import type { Scenario } from '../scenario/scenario';

/** The app that the action deletes, if any. */
function appDeletedBy(action: Action): string | null {
  return 'delete' in action && isWorkloadKind(action.delete.kind) ? qualifiedName(action.delete) : null;
}

/** The apps that the challenge is about: those that it describes, starts with, or deploys later. */
export function appsOf({ apps, manifests, timeline }: Scenario): string[] {
  const deployed = scriptedPart(timeline).flatMap((action) => ('apply' in action ? [action.apply] : []));
  const workloads = [...manifests, ...deployed].filter(isWorkload).map(({ metadata }) => qualifiedName(metadata));
  return [...new Set([...Object.keys(apps), ...workloads])];
}

/** The work that calls stand for, whatever their retries and timeouts. */
const workOf = (calls: AppSpec['calls'] | null): string =>
  canonicalJson(
    (calls ?? []).map(({ to, perRequest = 1, optional = false, connections = 0 }) => [
      to,
      perRequest,
      optional,
      connections,
    ]),
  );

/** Whether the action changes nothing but the retries and timeouts of an app's calls. */
function setsOnlyClient(action: Action, { apps, timeline }: Scenario): boolean {
  if (!('app' in action)) return false;
  const { name, calls, ...rest } = action.app;
  const scripted = scriptedPart(timeline).flatMap((each) =>
    each.at <= action.at && 'app' in each && each.app.name === name && 'calls' in each.app ? [each.app] : [],
  );
  return Object.keys(rest).length === 0 && workOf(calls) === workOf((scripted.at(-1) ?? apps[name])?.calls);
}

/** Whether the action takes nodes to a region with other prices. */
function leavesRegion(action: Action, { cluster }: Scenario): boolean {
  const own = [cluster.zones ?? DEFAULT_CLUSTER.zones, ...(cluster.nodePools ?? []).map(({ zones }) => zones ?? [])];
  const regions = new Set(own.flat().map(regionOf));
  const zones = 'cluster' in action ? action.cluster.zones : 'pool' in action ? action.pool.zones : undefined;
  return (
    ('cluster' in action && 'region' in action.cluster) || (zones ?? []).some((zone) => !regions.has(regionOf(zone)))
  );
}

function violationOf(action: Action, apps: string[], scenario: Scenario): Violation | null {
  const { challenge } = scenario;
  if (challenge?.clientSettings && setsOnlyClient(action, scenario)) return null;
  if (leavesRegion(action, scenario)) return 'region';
  const { kind, body } = tagChange(action);
  const onPools = challenge?.lockPools ? 'pools' : null;
  switch (kind) {
    case 'load':
      return apps.includes(body.app) ? 'load' : null;
    case 'app':
      return apps.includes(body.name) ? ('load' in body ? 'load' : 'app') : null;
    case 'backend':
      return 'backend';
    case 'delete':
      if (body.kind === 'Node' || body.kind === 'NodePool') return onPools;
      return apps.includes(appDeletedBy(action) ?? '') ? 'workload' : null;
    case 'cluster':
      return 'parameters' in body || 'rules' in body ? 'parameters' : 'zones' in body ? onPools : null;
    default:
      return ACTIONS[kind].role === 'fault' ? 'fault' : ACTIONS[kind].changesNodes ? onPools : null;
  }
}

/** Whether each app is still there with all its containers, unless the challenge itself deletes it. */
function hasEveryApp({ apps, timeline }: Scenario, world: World): boolean {
  const scripted = new Set(scriptedPart(timeline).map(appDeletedBy));
  return Object.entries(apps).every(([app, { containers = {} }]) => {
    const workload = world.workloads.get(app);
    if (!workload) return scripted.has(app);
    // An app's behaviour belongs to its serving container, so that container must not be renamed to another's name.
    const others = runningContainers(podTemplateOf(workload.manifest).spec).map(({ name }) => name);
    return Object.keys(containers).every((name) => others.includes(name) && name !== servingNameOf(workload));
  });
}

/** What the learner did that changes the problem instead of solving it. `world` is the run at its end. */
export function findViolations(scenario: Scenario, world: World): Violation[] {
  const { timeline, challenge } = scenario;
  const apps = appsOf(scenario);
  const violations = timeline.filter(isLearners).map((action) => violationOf(action, apps, scenario));
  const pagedAt = toSeconds(challenge?.onCall?.from ?? 0);
  if (timeline.some((action) => isLearners(action) && action.at < pagedAt)) violations.push('early');
  if (!hasEveryApp(scenario, world)) violations.push('workload');
  return [...new Set(violations.filter((violation) => violation !== null))];
}
