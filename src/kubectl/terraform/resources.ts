import { DEFAULT_DISK_SIZE_GB } from '../../gke/ephemeral-storage';
import { isSetByGke, regionOf } from '../../gke/node-labels';
import { gpuOf, isSandboxed } from '../../gke/node-shape';
import { toSeconds } from '../../kube/duration';
import { toFraction } from '../../kube/schema/fields';
import { LABEL } from '../../kube/well-known';
import { defaultLocationPolicy } from '../../scenario/cluster-spec';
import { nodeLimitsOf } from '../../scenario/pool-size';
import { DEFAULT_UPGRADE } from '../../scenario/upgrade-settings';
import type { Configuration } from '../export';
import { nodesPerZone } from '../export-cluster';
import { maximumOf } from '../gcloud';
import { Expression, type Item, type Value } from './hcl';

// The bodies of google_container_cluster and google_container_node_pool. The provider keeps the present value of most
// arguments that are left out, so defaults are written too.

export type Pool = Configuration['pools'][number];

export const CLUSTER_LABEL = 'cluster';

const EFFECTS = { NoSchedule: 'NO_SCHEDULE', PreferNoSchedule: 'PREFER_NO_SCHEDULE', NoExecute: 'NO_EXECUTE' };

const set = (values: Record<string, Value | undefined>): Item[] =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : { name, value }));

const block = (name: string, ...body: Item[][]): Item[] => [{ name, body: body.flat() }];

function clusterAutoscaling({ settings }: Configuration, other: Configuration): Item[] {
  const { autoProvisioning, autoProvisioningZones, resourceLimits, profile, defaultComputeClass } = settings;
  const classes = set({
    default_compute_class_enabled:
      defaultComputeClass || other.settings.defaultComputeClass ? Boolean(defaultComputeClass) : undefined,
  });
  if (settings.mode === 'autopilot') return classes.length > 0 ? block('cluster_autoscaling', classes) : [];
  const limits = Object.entries(autoProvisioning ? resourceLimits : {})
    .map(([resource, quantity]) => ({ resource_type: resource, maximum: maximumOf(resource, quantity) }))
    // The provider refuses a maximum of 0. A GPU without a limit is not provisioned either.
    .filter(({ maximum }) => maximum > 0);
  const zones = autoProvisioningZones ?? (other.settings.autoProvisioningZones && settings.zones);
  return block(
    'cluster_autoscaling',
    set({
      enabled: autoProvisioning,
      autoscaling_profile: profile === 'balanced' ? 'BALANCED' : 'OPTIMIZE_UTILIZATION',
      auto_provisioning_locations: autoProvisioning ? zones : undefined,
    }),
    classes,
    ...limits.map((limit) => block('resource_limits', set(limit))),
  );
}

/** `other` is the configuration that it is compared with. */
export function clusterBody(config: Configuration, other: Configuration, hasVpa: boolean): Item[] {
  const { mode, zones, region } = config.settings;
  const [name, home] = [new Expression('var.cluster'), regionOf(zones[0] ?? '')];
  if (mode === 'autopilot')
    return [...set({ name, location: region ?? home, enable_autopilot: true }), ...clusterAutoscaling(config, other)];
  return [
    ...set({
      name,
      location: home,
      node_locations: zones.toSorted(),
      remove_default_node_pool: true,
      initial_node_count: 1,
    }),
    ...clusterAutoscaling(config, other),
    ...(hasVpa ? block('vertical_pod_autoscaling', set({ enabled: true })) : []),
  ];
}

function autoscaling({ autoscaling: given, spot }: Pool): Item[] {
  if (!given) return [];
  const { minNodes, maxNodes, total } = nodeLimitsOf(given);
  const prefix = total ? 'total_' : '';
  return block(
    'autoscaling',
    set({
      [`${prefix}min_node_count`]: minNodes,
      [`${prefix}max_node_count`]: maxNodes,
      location_policy: given.locationPolicy ?? defaultLocationPolicy(spot),
    }),
  );
}

function upgradeSettings(pool: Pool): Item[] {
  const settings = { ...DEFAULT_UPGRADE, ...pool.upgradeSettings };
  const { strategy, maxSurge, maxUnavailable, batchNodeCount, batchPercentage } = settings;
  if (strategy === 'SURGE')
    return block('upgrade_settings', set({ strategy, max_surge: maxSurge, max_unavailable: maxUnavailable }));
  const batch =
    batchPercentage === undefined
      ? { batch_node_count: batchNodeCount }
      : { batch_percentage: toFraction(batchPercentage) };
  return block(
    'upgrade_settings',
    set({ strategy }),
    block(
      'blue_green_settings',
      set({ node_pool_soak_duration: `${toSeconds(settings.nodePoolSoakDuration)}s` }),
      block(
        'standard_rollout_policy',
        set({ ...batch, batch_soak_duration: `${toSeconds(settings.batchSoakDuration)}s` }),
      ),
    ),
  );
}

const ownLabels = ({ labels = {} }: Pool): [string, string][] =>
  Object.entries(labels)
    .filter(([key]) => !isSetByGke(key))
    .toSorted(([a], [b]) => (a < b ? -1 : 1));

function nodeConfig(pool: Pool, other: Pool): Item[] {
  // Only a count of 0 takes GPUs away.
  const gpu = gpuOf(pool) ?? (gpuOf(other) && { type: '', count: 0 });
  return block(
    'node_config',
    set({
      machine_type: pool.machineType,
      disk_size_gb: pool.diskSizeGb ?? DEFAULT_DISK_SIZE_GB,
      disk_type: pool.labels?.[LABEL.bootDisk],
      [pool.preemptible ? 'preemptible' : 'spot']: pool.spot || undefined,
      labels: ownLabels(pool).length + ownLabels(other).length > 0 ? Object.fromEntries(ownLabels(pool)) : undefined,
    }),
    gpu ? block('guest_accelerator', set({ type: gpu.type, count: gpu.count })) : [],
    pool.localSsdCount ? block('ephemeral_storage_local_ssd_config', set({ local_ssd_count: pool.localSsdCount })) : [],
    isSandboxed(pool.labels) ? block('sandbox_config', set({ type: 'GVISOR' })) : [],
    ...(pool.taints ?? [])
      .filter(({ key }) => key !== LABEL.sandbox)
      .map(({ key, value = '', effect }) => block('taint', set({ key, value, effect: EFFECTS[effect] }))),
  );
}

/** `other` is the pool that it is compared with, or itself. `usualMaxPods` is the cluster's default. */
export function poolBody(pool: Pool, other: Pool, usualMaxPods: number): Item[] {
  return [
    ...set({
      name: pool.name,
      cluster: new Expression(`google_container_cluster.${CLUSTER_LABEL}.id`),
      node_locations: pool.zones.toSorted(),
      [pool.autoscaling ? 'initial_node_count' : 'node_count']: nodesPerZone(pool),
      max_pods_per_node: pool.maxPodsPerNode ?? (other.maxPodsPerNode && usualMaxPods),
    }),
    ...autoscaling(pool),
    ...upgradeSettings(pool),
    ...nodeConfig(pool, other),
    // Another first size would replace the pool.
    ...block('lifecycle', set({ ignore_changes: new Expression('[initial_node_count]') })),
  ];
}
