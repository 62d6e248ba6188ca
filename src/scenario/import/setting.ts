import { nodeShape, type NodeShape } from '../../gke/node-shape';
import { resolveRules } from '../../gke/rules';
import type { Manifest } from '../../kube/kinds';
import {
  isScaler,
  isWorkload,
  keyOfManifest,
  namespaceOf,
  qualifiedName,
  targetAppOf,
  type ComputeClass,
  type Scaler,
  type WorkloadManifest,
} from '../../kube/manifests';
import type { LimitRangeItem } from '../../kube/objects/policies';
import { nearestName } from '../../kube/schema/nearest';
import { tagChange, type TaggedChange } from '../actions';
import type { AppSpec } from '../app-spec';
import {
  declaredPools,
  DEFAULT_CLUSTER,
  DEFAULT_MACHINE_TYPE,
  withDefaultSettings,
  type PoolSpec,
} from '../cluster-spec';
import type { Settings } from '../scenario-document';
import { storageIn, type Storage } from './review-storage';
import { selectedApps } from './selected-apps';

/** What exists in a run, for checking the things that refer to it. */
export interface Setting {
  settings: Settings;
  changes: TaggedChange[];
  apps: ReadonlyMap<string, AppSpec>;
  // At the start or by an action.
  manifests: Manifest[];
  classes: ComputeClass[];
  storage: Storage;
  workloads: ReadonlyMap<string, WorkloadManifest>;
  selectedApps(workload: WorkloadManifest): readonly string[];
  objectKeys: ReadonlySet<string>;
  poolNames: ReadonlySet<string>;
  backends: ReadonlySet<string>;
  zones: ReadonlySet<string>;
  // At the start.
  scalers: ReadonlyMap<string, Scaler[]>;
  limitRanges: ReadonlyMap<string, LimitRangeItem[]>;
  nodeShapes: NodeShape[];
  mayAutoProvision: boolean;
  suggest(typed: string, names: Iterable<string>): string | null;
}

/** Comparing all pairs of objects would take quadratic time, and this many are enough for a warning. */
const MOST_COMPARED = 50;

function grouped<T>(entries: [key: string, item: T][]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const [key, item] of entries) groups.set(key, [...(groups.get(key) ?? []), item].slice(0, MOST_COMPARED));
  return groups;
}

function nodeShapesOf(pools: PoolSpec[], zones: string[]): NodeShape[] {
  const rules = resolveRules(DEFAULT_CLUSTER.rules);
  return pools.flatMap((pool) => {
    const config = { ...pool, machineType: pool.machineType ?? DEFAULT_MACHINE_TYPE };
    const unlike = (pool.initialNodes ?? []).map(({ zone, labels }) =>
      nodeShape({ ...config, labels: { ...config.labels, ...labels } }, zone, rules),
    );
    return [...(pool.zones ?? zones).map((zone) => nodeShape(config, zone, rules)), ...unlike];
  });
}

export function createSetting(settings: Settings, initial: Manifest[]): Setting {
  const { zones, autoProvisioning } = withDefaultSettings(settings.cluster);
  const nodePools = declaredPools(settings.cluster);
  const changes = settings.timeline.map(tagChange);
  const manifests = [...changes.flatMap(({ kind, body }) => (kind === 'apply' ? [body] : [])), ...initial];
  const pools = [...nodePools, ...changes.flatMap(({ kind, body }) => (kind === 'pool' ? [body] : []))];
  const clusterChanges = changes.flatMap(({ kind, body }) => (kind === 'cluster' ? [body] : []));
  const limitRanges = initial.filter((manifest) => manifest.kind === 'LimitRange');
  const workloads = new Map(
    manifests.filter(isWorkload).map((workload) => [qualifiedName(workload.metadata), workload]),
  );
  let suggestions = 0;
  return {
    settings,
    changes,
    apps: new Map(Object.entries(settings.apps)),
    manifests,
    classes: manifests.filter((manifest) => manifest.kind === 'ComputeClass'),
    storage: storageIn(manifests),
    workloads,
    selectedApps: selectedApps(workloads.values()),
    objectKeys: new Set(manifests.map(keyOfManifest)),
    poolNames: new Set(pools.map(({ name }) => name)),
    backends: new Set([
      ...Object.keys(settings.backends ?? {}),
      ...changes.flatMap(({ kind, body }) => (kind === 'backend' ? body.name : [])),
    ]),
    zones: new Set([...zones, ...[...pools, ...clusterChanges].flatMap((each) => each.zones ?? [])]),
    scalers: grouped(initial.filter(isScaler).map((scaler) => [targetAppOf(scaler), scaler])),
    limitRanges: grouped(
      limitRanges.flatMap((range) =>
        range.spec.limits.map((item): [string, LimitRangeItem] => [namespaceOf(range), item]),
      ),
    ),
    nodeShapes: nodeShapesOf(nodePools, zones),
    mayAutoProvision: autoProvisioning || clusterChanges.some((change) => change.autoProvisioning),
    suggest: (typed, names) => (suggestions++ < MOST_COMPARED ? nearestName(typed, names) : null),
  };
}
