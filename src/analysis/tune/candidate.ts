import { machineNamed } from '../../gke/machines';
import { replicasOf } from '../../kube/defaults';
import type { Manifest } from '../../kube/kinds';
import { isScalable, isWorkload, keyOfManifest, qualifiedName, type Scalable } from '../../kube/manifests';
import { toMilli } from '../../kube/quantity';
import { applyMergePatch } from '../../kube/schema/merge-patch';
import { ownField, type Fields } from '../../kube/schema/plain-data';
import type { AppSpec } from '../../scenario/app-spec';
import { declaredPools, DEFAULT_MACHINE_TYPE, PROFILES, type PoolSpec } from '../../scenario/cluster-spec';
import { defaultAppSpec } from '../../scenario/default-app';
import { limitFields, nodeLimitsOf } from '../../scenario/pool-size';
import type { Scenario } from '../../scenario/scenario';
import { servingContainer, withServingContainer } from '../../scenario/serving-container';
import { checkManifest, checkPool } from '../../scenario/validate';
import type { Choice } from './knobs';
import { isScalerOf, scalerPatch } from './scaler';
import { SPARE_CLASS, spareDeployment } from './spare-pods';

/** A scenario, and the workload and pool whose settings vary. */
export interface Study {
  scenario: Scenario;
  app: string;
  pool: string | null;
}

export const isWorkloadOf = (manifest: Manifest, app: string): manifest is Scalable =>
  isScalable(manifest) && qualifiedName(manifest.metadata) === app;

export const replicasIn = (workload: Scalable): number => replicasOf(workload) ?? 0;

export const poolsOf = ({ cluster }: Scenario): PoolSpec[] => declaredPools(cluster);

/** A limit is unchanged unless the new request would exceed it. */
function workloadPatch(workload: Scalable, spec: AppSpec | undefined, choice: Choice): Fields {
  const container = servingContainer(workload, spec);
  const requests = { cpu: choice['cpu-request'], memory: choice['memory-request'] };
  const raised = Object.entries(requests).filter(([resource, request]) => {
    const limit = container?.resources?.limits?.[resource];
    return request !== undefined && limit !== undefined && toMilli(request) > toMilli(limit);
  });
  const resources = { requests, limits: raised.length > 0 ? Object.fromEntries(raised) : undefined };
  return {
    replicas: choice.replicas && Number(choice.replicas),
    template: (requests.cpu ?? requests.memory) && { spec: { containers: [{ name: container?.name, resources }] } },
  };
}

/** Null if a cluster would refuse the result, as with a minimum above the maximum. */
function tuneManifest(manifest: Manifest, app: string, appSpec: AppSpec | undefined, choice: Choice): Manifest | null {
  const spec = isScalerOf(manifest, app)
    ? scalerPatch(manifest, choice)
    : isWorkloadOf(manifest, app) && workloadPatch(manifest, appSpec, choice);
  if (!spec) return manifest;
  const checked = checkManifest(applyMergePatch(manifest, { spec }));
  return checked.ok ? checked.value : null;
}

function mapNodes(nodes: NonNullable<PoolSpec['nodes']>, change: (count: number) => number): PoolSpec['nodes'] {
  if (typeof nodes === 'number') return change(nodes);
  return Object.fromEntries(Object.entries(nodes).map(([zone, count]) => [zone, change(count)]));
}

/** When the machine type changes, the pool's size and limits are scaled to keep the same vCPUs. */
function tunePool(pool: PoolSpec, choice: Choice): PoolSpec | null {
  const { 'machine-type': machineType, 'min-nodes': least } = choice;
  const before = pool.machineType ?? DEFAULT_MACHINE_TYPE;
  const ratio = machineNamed(before).vcpu / machineNamed(machineType ?? before).vcpu;
  const scaled = (count: number): number => Math.ceil(count * ratio);
  const limits = nodeLimitsOf(pool.autoscaling ?? {});
  const minNodes = least === undefined ? scaled(limits.minNodes) || undefined : Number(least);
  const patch = {
    machineType,
    nodes:
      pool.nodes === undefined
        ? undefined
        : mapNodes(pool.nodes, (count) => Math.max(scaled(count), limits.total ? 0 : Number(least ?? 0))),
    autoscaling: pool.autoscaling && limitFields({ ...limits, minNodes, maxNodes: scaled(limits.maxNodes) }),
  };
  const checked = checkPool(applyMergePatch(pool, patch));
  return checked.ok ? checked.value : null;
}

function withSparePods(scenario: Scenario, app: string, pods: number): Scenario {
  const workload = scenario.manifests.find((manifest) => isWorkloadOf(manifest, app));
  if (!workload) return scenario;
  const spare = spareDeployment(workload, pods);
  const others = scenario.manifests.filter((manifest) => keyOfManifest(manifest) !== keyOfManifest(spare));
  if (pods === 0) return { ...scenario, manifests: others };
  const hasClass = others.some((manifest) => keyOfManifest(manifest) === keyOfManifest(SPARE_CLASS));
  return {
    ...scenario,
    manifests: [...(hasClass ? [] : [SPARE_CLASS]), ...others, spare],
    apps: { ...scenario.apps, [qualifiedName(spare.metadata)]: {} },
  };
}

/** The default load and serving container follow the workload's requests and replicas, so they are fixed before they vary. */
function appsOf({ apps, manifests }: Scenario, app: string): Scenario['apps'] {
  const workload = manifests.filter(isWorkload).find(({ metadata }) => qualifiedName(metadata) === app);
  if (!workload) return apps;
  return { ...apps, [app]: withServingContainer(ownField(apps, app) ?? defaultAppSpec(workload), workload) };
}

/** The scenario with the candidate's settings and no other change; null if the settings conflict. */
export function applyChoice({ scenario, app, pool }: Study, choice: Choice): Scenario | null {
  const manifests = scenario.manifests.map((manifest) => tuneManifest(manifest, app, scenario.apps[app], choice));
  const nodePools = poolsOf(scenario).map((spec) => (spec.name === pool ? tunePool(spec, choice) : spec));
  if (!manifests.every((each) => each !== null) || !nodePools.every((each) => each !== null)) return null;
  const profile = PROFILES.find((name) => name === choice.profile);
  const tuned: Scenario = {
    ...scenario,
    cluster: { ...scenario.cluster, nodePools, ...(profile && { profile }) },
    apps: appsOf(scenario, app),
    manifests,
    // A deploy during the run would carry the new settings too.
    timeline: scenario.timeline.map((action) =>
      'apply' in action
        ? { ...action, apply: tuneManifest(action.apply, app, scenario.apps[app], choice) ?? action.apply }
        : action,
    ),
    // The expectations were about the old settings.
    expect: [],
  };
  return choice['spare-pods'] === undefined ? tuned : withSparePods(tuned, app, Number(choice['spare-pods']));
}
