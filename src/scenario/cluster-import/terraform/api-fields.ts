import type { Fields } from '../../../kube/schema/plain-data';
import type { Block } from './resources';

// The google provider's arguments under the names of GKE's API, which gcloud prints. Only these are ever read.

/** What the provider asks for if a configuration names no machine. */
const DEFAULT_MACHINE_TYPE = 'e2-medium';

const ifExists = (block: Block, read: (block: Block) => Fields): Fields | undefined =>
  block.exists ? read(block) : undefined;

function taintsOf(config: Block, isPlan: boolean): Fields[] {
  const read = (name: string): Fields[] =>
    config.blocks(name).flatMap((taint) => {
      const known = taint.apart();
      const fields = { key: known.get('key'), value: known.get('value') ?? '', effect: known.get('effect') };
      for (const why of known.concealed.values()) config.concealed.set('node_config.taint', why);
      return known.concealed.size > 0 ? [] : fields;
    });
  const own = read('taint');
  // `effective_taints` has those set outside Terraform too. It is stale in a plan, and repeats sensitive ones unmarked.
  const effective = isPlan || config.concealed.has('node_config.taint') ? [] : read('effective_taints');
  return effective.length > 0 ? effective : own;
}

function nodeConfigOf(config: Block, isPlan: boolean): Fields {
  return {
    machineType: config.get('machine_type') ?? DEFAULT_MACHINE_TYPE,
    diskSizeGb:
      config.get('disk_size_gb') ??
      (config.concealed.get('node_config.disk_size_gb') === 'sensitive'
        ? undefined
        : config.block('boot_disk').get('size_gb')),
    diskType: config.get('disk_type'),
    imageType: config.get('image_type'),
    spot: config.get('spot'),
    preemptible: config.get('preemptible'),
    localSsdCount: config.get('local_ssd_count'),
    ephemeralStorageLocalSsdConfig: {
      localSsdCount:
        config.block('ephemeral_storage_local_ssd_config').get('local_ssd_count') ||
        config.block('ephemeral_storage_config').get('local_ssd_count'),
    },
    // A count of 0 is how a configuration says that there are none.
    accelerators: config
      .blocks('guest_accelerator')
      .map((gpu) => ({ acceleratorCount: gpu.get('count'), acceleratorType: gpu.get('type') }))
      .filter(({ acceleratorCount }) => acceleratorCount),
    sandboxConfig: {
      type: config.block('sandbox_config').get('type') ?? config.block('sandbox_config').get('sandbox_type'),
    },
    labels: config.entries('labels'),
    taints: taintsOf(config, isPlan),
  };
}

function upgradeSettingsOf(settings: Block): Fields {
  const blueGreen = settings.block('blue_green_settings');
  const rollout = blueGreen.block('standard_rollout_policy');
  return {
    strategy: settings.get('strategy'),
    maxSurge: settings.get('max_surge'),
    maxUnavailable: settings.get('max_unavailable'),
    blueGreenSettings: {
      nodePoolSoakDuration: blueGreen.get('node_pool_soak_duration'),
      // A state has 0 for the one that is not in use.
      standardRolloutPolicy: {
        batchNodeCount: rollout.get('batch_node_count') || undefined,
        batchPercentage: rollout.get('batch_percentage') || undefined,
        batchSoakDuration: rollout.get('batch_soak_duration'),
      },
    },
  };
}

/** Of a `google_container_node_pool`, or a cluster's `node_pool` block. */
export function poolFields(pool: Block, isPlan: boolean): Fields {
  const autoscaling = ifExists(pool.block('autoscaling'), (limits) => ({
    enabled: true,
    // The provider does not say so, but GKE names such a pool this way.
    autoprovisioned: pool.identity('name')?.startsWith('nap-'),
    minNodeCount: limits.get('min_node_count'),
    maxNodeCount: limits.get('max_node_count'),
    totalMinNodeCount: limits.get('total_min_node_count'),
    totalMaxNodeCount: limits.get('total_max_node_count'),
    locationPolicy: limits.get('location_policy'),
  }));
  return {
    name: pool.get('name'),
    locations: pool.get('node_locations'),
    // Both are for each zone. In a state, `node_count` is the size at the last refresh.
    initialNodeCount: pool.get('node_count') ?? pool.get('initial_node_count'),
    hasThatSize: !autoscaling,
    autoscaling,
    maxPodsConstraint: { maxPodsPerNode: pool.get('max_pods_per_node') },
    networkConfig: { enablePrivateNodes: pool.block('network_config').get('enable_private_nodes') || undefined },
    upgradeSettings: upgradeSettingsOf(pool.block('upgrade_settings')),
    config: nodeConfigOf(pool.block('node_config'), isPlan),
  };
}

/** Of a `google_container_cluster`, without its zones and pools. */
export function clusterFields(cluster: Block): Fields {
  const autoscaling = cluster.block('cluster_autoscaling');
  return {
    currentMasterVersion: cluster.get('master_version') ?? cluster.get('min_master_version'),
    autopilot: { enabled: cluster.get('enable_autopilot') },
    defaultMaxPodsConstraint: { maxPodsPerNode: cluster.get('default_max_pods_per_node') },
    privateClusterConfig: { enablePrivateNodes: cluster.block('private_cluster_config').get('enable_private_nodes') },
    autoscaling: {
      enableNodeAutoprovisioning: autoscaling.get('enabled'),
      autoscalingProfile: autoscaling.get('autoscaling_profile'),
      autoprovisioningLocations: autoscaling.get('auto_provisioning_locations'),
      autoprovisioningNodePoolDefaults: {
        diskSizeGb: autoscaling.block('auto_provisioning_defaults').get('disk_size'),
      },
      defaultComputeClassConfig: { enabled: autoscaling.get('default_compute_class_enabled') },
      resourceLimits: autoscaling.blocks('resource_limits').map((limit) => ({
        resourceType: limit.get('resource_type'),
        minimum: limit.get('minimum'),
        maximum: limit.get('maximum'),
      })),
    },
  };
}
