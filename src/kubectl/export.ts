import type { ConfigView } from '../engine/views/views';
import { declaredPools, DEFAULT_MACHINE_TYPE, withDefaultSettings } from '../scenario/cluster-spec';
import type { Scenario } from '../scenario/scenario';
import { clusterCommands, newClusterCommands } from './export-cluster';
import { exportObjects } from './export-objects';
import { exportTerraform, type TerraformExport } from './terraform/export-terraform';

export type Configuration = Pick<ConfigView, 'settings' | 'pools' | 'manifests'>;

/** A difference that no safe command can make. */
export interface Omission {
  reason:
    | 'workload'
    | 'storage'
    | 'immutable'
    | 'triggers'
    | 'probes'
    | 'strategy'
    | 'hardware'
    | 'taints'
    | 'mode'
    | 'limits'
    | 'limitsAlone';
  name: string;
  /** Of `immutable` and `probes`: the fields in question. */
  fields?: string[];
}

/** A text is empty if it has no content. */
export interface ConfigurationExport extends TerraformExport {
  /** YAML: the autoscalers and policies that only `after` has. */
  manifests: string;
  /** kubectl commands that patch or delete the objects of `before`. A workload is only ever patched. */
  patches: string;
  /** gcloud commands for what differs in the cluster and its pools. */
  gcloud: string;
  /** gcloud commands that create the cluster of `after`. */
  newCluster: string;
  omissions: Omission[];
}

export const EXPORT_FILES = {
  manifests: 'new-objects.yaml',
  patches: 'patches.sh',
  gcloud: 'cluster-changes.sh',
  newCluster: 'new-cluster.sh',
  terraform: 'cluster.tf',
} as const;

export function configurationOf({ cluster, manifests }: Scenario): Configuration {
  const settings = withDefaultSettings(cluster);
  const pools = declaredPools(cluster).map((pool) => ({
    machineType: DEFAULT_MACHINE_TYPE,
    zones: settings.zones,
    ...pool,
  }));
  return { settings, pools, manifests };
}

const asScript = (commands: string[]): string => commands.map((command) => `${command}\n`).join('');

/**
 * The commands and files that change a real cluster from `before` to `after`. Pools in `provisioned` are left to GKE.
 */
export function exportConfiguration(
  before: Configuration,
  after: Configuration,
  provisioned: readonly string[] = [],
): ConfigurationExport {
  const ownPools = (config: Configuration): Configuration => ({
    ...config,
    pools: config.pools.filter(({ name }) => !provisioned.includes(name)),
  });
  const objects = exportObjects(before.manifests, after.manifests);
  const cluster = clusterCommands(ownPools(before), ownPools(after));
  return {
    manifests: objects.yaml,
    patches: asScript(objects.commands),
    gcloud: asScript(cluster.commands),
    // If the name is taken, the first command fails, and the second must then not delete that cluster's pool.
    newCluster: asScript([newClusterCommands(ownPools(after)).join(' &&\n')]),
    ...exportTerraform(ownPools(before), ownPools(after)),
    omissions: [...objects.omissions, ...cluster.omissions],
  };
}
