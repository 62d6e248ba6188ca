import { DEFAULT_DISK_SIZE_GB } from '../gke/ephemeral-storage';
import { regionOf } from '../gke/node-labels';
import { gpuOf, isSandboxed } from '../gke/node-shape';
import { isSame } from '../kube/schema/plain-data';
import type { Changes } from '../scenario/actions';
import { DEFAULT_POOL, defaultLocationPolicy } from '../scenario/cluster-spec';
import { initialTotal, limitFields, nodeLimitsOf } from '../scenario/pool-size';
import type { Configuration, Omission } from './export';
import { clusterCommand, gcloudCluster, gcloudDeletePool, gcloudPool, hasBasicLimits } from './gcloud';

type Pool = Configuration['pools'][number];

const VPA_FLAG = '--enable-vertical-pod-autoscaling';

const isGiven = (command: string | null): command is string => command !== null;
export const needsVpa = ({ manifests }: Configuration): boolean =>
  manifests.some(({ kind }) => kind === 'VerticalPodAutoscaler' || kind === 'MultidimPodAutoscaler');

/** gcloud takes one size for all zones. */
export const nodesPerZone = (pool: Pool): number => Math.ceil(initialTotal(pool, pool.zones) / pool.zones.length);

const limitsOf = ({ autoscaling }: Pool): Changes['pool']['autoscaling'] =>
  autoscaling ? { ...autoscaling, ...limitFields(nodeLimitsOf(autoscaling)) } : null;

const createPool = (pool: Pool): string | null =>
  gcloudPool({ ...pool, nodes: nodesPerZone(pool), autoscaling: limitsOf(pool), gpu: gpuOf(pool) }, undefined);

function updatePool(before: Pool, after: Pool): string | null {
  const ifChanged = <T>(read: (pool: Pool) => T): T | undefined =>
    isSame(read(before), read(after)) ? undefined : read(after);
  const limits = ifChanged(limitsOf);
  // gcloud would keep a policy that is no longer stated.
  if (limits && before.autoscaling?.locationPolicy) limits.locationPolicy ??= defaultLocationPolicy(after.spot);
  const change = {
    name: after.name,
    machineType: after.machineType,
    diskSizeGb: ifChanged(({ diskSizeGb = DEFAULT_DISK_SIZE_GB }) => diskSizeGb),
    zones: ifChanged(({ zones }) => zones),
    autoscaling: limits,
    upgradeSettings: ifChanged(({ upgradeSettings }) => upgradeSettings ?? null),
    labels: ifChanged(({ labels = {} }) => labels),
    taints: ifChanged(({ taints = [] }) => taints),
    nodes: after.autoscaling || after.nodes === undefined ? undefined : ifChanged(nodesPerZone),
  };
  // The given labels and upgrade settings are complete, so earlier ones must not be merged in.
  const strategy = before.upgradeSettings?.strategy;
  const upgradeSettings = change.upgradeSettings && { strategy: 'SURGE' as const, ...change.upgradeSettings };
  return gcloudPool({ ...change, upgradeSettings }, { ...before, labels: {}, upgradeSettings: { strategy } });
}

const provisioningOf = ({
  settings: { autoProvisioning, autoProvisioningZones, resourceLimits },
}: Configuration): Changes['cluster'] =>
  autoProvisioning ? { autoProvisioning, autoProvisioningZones, resourceLimits } : { autoProvisioning };

function limitOmissions({ settings: { autoProvisioning, resourceLimits } }: Configuration): Omission[] {
  if (autoProvisioning) return hasBasicLimits(resourceLimits) ? [] : [{ reason: 'limits', name: '' }];
  return Object.keys(resourceLimits).length > 0 ? [{ reason: 'limitsAlone', name: '' }] : [];
}

/** What cannot be changed in a pool that exists. */
const fixedPartOf = (pool: Pool): unknown[] => [
  Boolean(pool.spot),
  Boolean(pool.preemptible),
  gpuOf(pool),
  pool.maxPodsPerNode,
  pool.localSsdCount ?? 0,
  isSandboxed(pool.labels),
];

const repeatsTaintKey = ({ taints = [] }: Pool): boolean => new Set(taints.map(({ key }) => key)).size < taints.length;

/** New pools come before old ones go, so that pods have somewhere to move. */
export function clusterCommands(
  before: Configuration,
  after: Configuration,
): { commands: string[]; omissions: Omission[] } {
  const [wasAutopilot, isAutopilot] = [before, after].map(({ settings }) => settings.mode === 'autopilot');
  if (wasAutopilot !== isAutopilot) return { commands: [], omissions: [{ reason: 'mode', name: '' }] };
  const { profile, defaultComputeClass = false } = after.settings;
  const classChange =
    defaultComputeClass === (before.settings.defaultComputeClass ?? false) ? {} : { defaultComputeClass };
  if (isAutopilot) return { commands: [gcloudCluster(classChange)].filter(isGiven), omissions: [] };
  const earlier = new Map(before.pools.map((pool) => [pool.name, pool]));
  const commands = [
    gcloudCluster({
      ...(profile !== before.settings.profile && { profile }),
      ...classChange,
      ...(!isSame(provisioningOf(before), provisioningOf(after)) && provisioningOf(after)),
    }),
    needsVpa(after) && !needsVpa(before) ? clusterCommand('update', [VPA_FLAG]) : null,
  ];
  const omissions = limitOmissions(after);
  for (const pool of after.pools) {
    const old = earlier.get(pool.name);
    earlier.delete(pool.name);
    commands.push(old ? updatePool(old, pool) : createPool(pool));
    if (old && !isSame(fixedPartOf(old), fixedPartOf(pool))) omissions.push({ reason: 'hardware', name: pool.name });
    if (repeatsTaintKey(pool)) omissions.push({ reason: 'taints', name: pool.name });
  }
  return { commands: [...commands, ...[...earlier.keys()].map(gcloudDeletePool)].filter(isGiven), omissions };
}

/** gcloud always creates a default pool, which is replaced by the scenario's pools. */
export function newClusterCommands(config: Configuration): string[] {
  const { zones, profile, autoProvisioning, mode, region = regionOf(zones[0] ?? '') } = config.settings;
  const defaultClass = config.settings.defaultComputeClass ? gcloudCluster({ defaultComputeClass: true }) : null;
  if (mode === 'autopilot')
    return [clusterCommand('create-auto', [`--location=${region}`]), defaultClass].filter(isGiven);
  const flags = [`--node-locations=${zones.join()}`, '--num-nodes=1', `--autoscaling-profile=${profile}`];
  return [
    clusterCommand('create', needsVpa(config) ? [...flags, VPA_FLAG] : flags),
    gcloudDeletePool(DEFAULT_POOL.name),
    ...config.pools.map(createPool),
    autoProvisioning ? gcloudCluster(provisioningOf(config)) : null,
    defaultClass,
  ].filter(isGiven);
}
