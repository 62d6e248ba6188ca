import { DEFAULT_DISK_SIZE_GB } from '../gke/ephemeral-storage';
import { isSetByGke } from '../gke/node-labels';
import { isSandboxed } from '../gke/node-shape';
import { toSeconds } from '../kube/duration';
import { GI, toMilli, toUnits } from '../kube/quantity';
import { toFraction } from '../kube/schema/fields';
import { applyMergePatch } from '../kube/schema/merge-patch';
import { LABEL } from '../kube/well-known';
import type { Changes } from '../scenario/actions';
import { defaultLocationPolicy, type ClusterSettings, type PoolSpec } from '../scenario/cluster-spec';
import { nodeLimitsOf } from '../scenario/pool-size';
import { DEFAULT_UPGRADE, type UpgradeSettings } from '../scenario/upgrade-settings';
import { quote } from './quote';

/** A scenario's cluster has no name, so commands take it from a shell variable. */
const CLUSTER = '"$CLUSTER"';

const EMPTY_FLAG = /^[\w-]+=$/;

type PoolChange = Changes['pool'];
type Provisioning = Pick<ClusterSettings, 'autoProvisioning' | 'autoProvisioningZones' | 'resourceLimits'>;
type Limits = NonNullable<ClusterSettings['resourceLimits']>;

const poolCommand = (verb: string, name: string, flags: readonly string[]): string =>
  ['gcloud container node-pools', verb, quote(name), `--cluster=${CLUSTER}`, ...flags.map(quote)].join(' ');

export const clusterCommand = (verb: string, flags: readonly string[]): string =>
  ['gcloud container clusters', verb, CLUSTER, ...flags.map(quote)].join(' ');

const oneALine = (commands: readonly string[]): string | null => (commands.length > 0 ? commands.join('\n') : null);

/** gcloud keeps the limits that it is not given, and a pool cannot have both kinds, so the other kind is set to 0. */
function autoscalingFlags({ autoscaling, spot }: PoolChange, present?: PoolSpec): string[] {
  if (!autoscaling) return autoscaling === null ? ['--no-enable-autoscaling'] : [];
  const { minNodes, maxNodes, totalMinNodes, totalMaxNodes } = autoscaling;
  // A Spot pool is simulated with ANY unless it states a policy, and gcloud sends none by itself.
  const startsOnSpot = (spot ?? present?.spot) && !present?.autoscaling;
  const locationPolicy = autoscaling.locationPolicy ?? (startsOnSpot ? defaultLocationPolicy(true) : undefined);
  const isTotal =
    typeof (totalMaxNodes ?? totalMinNodes) === 'number' ||
    (totalMinNodes === null && minNodes === undefined && maxNodes === undefined);
  const [prefix, min, max] = isTotal ? ['--total-', totalMinNodes, totalMaxNodes] : ['--', minNodes, maxNodes];
  const wasTotal = present?.autoscaling && nodeLimitsOf(present.autoscaling).total === true;
  const dropped = wasTotal === !isTotal && typeof max === 'number' ? (isTotal ? '--' : '--total-') : null;
  return [
    '--enable-autoscaling',
    ...(min === undefined ? [] : [`${prefix}min-nodes=${min ?? 0}`]),
    ...(typeof max === 'number' ? [`${prefix}max-nodes=${max}`] : []),
    ...(dropped ? [`${dropped}min-nodes=0`, `${dropped}max-nodes=0`] : []),
    ...(locationPolicy ? [`--location-policy=${locationPolicy}`] : []),
  ];
}

/** gcloud wants both surge settings together, so those that the change leaves alone are repeated. */
function upgradeFlags({ upgradeSettings: patch }: PoolChange, present?: PoolSpec): string[] {
  if (patch === undefined) return [];
  const given = (patch && applyMergePatch(present?.upgradeSettings, patch)) as UpgradeSettings | null;
  const settings = { ...DEFAULT_UPGRADE, ...given };
  if (settings.strategy === 'SURGE') {
    return [
      ...(present?.upgradeSettings?.strategy === 'BLUE_GREEN' ? ['--enable-surge-upgrade'] : []),
      `--max-surge-upgrade=${settings.maxSurge}`,
      `--max-unavailable-upgrade=${settings.maxUnavailable}`,
    ];
  }
  const { batchNodeCount, batchPercentage, batchSoakDuration, nodePoolSoakDuration } = settings;
  const batch =
    batchPercentage === undefined
      ? `batch-node-count=${batchNodeCount}`
      : `batch-percent=${toFraction(batchPercentage)}`;
  return [
    '--enable-blue-green-upgrade',
    `--standard-rollout-policy=${batch},batch-soak-duration=${toSeconds(batchSoakDuration)}s`,
    `--node-pool-soak-duration=${toSeconds(nodePoolSoakDuration)}s`,
  ];
}

/** Each of these replaces a whole setting. */
function settingFlags({ zones, labels, taints }: PoolChange, present?: PoolSpec): string[] {
  const pairs = Object.entries(labels ? { ...present?.labels, ...labels } : {}).flatMap(([key, value]) =>
    typeof value === 'string' && !isSetByGke(key) ? `${key}=${value}` : [],
  );
  const taintList = (taints ?? []).flatMap(({ key, value = '', effect }) =>
    key === LABEL.sandbox ? [] : `${key}=${value}:${effect}`,
  );
  return [
    ...(zones ? [`--node-locations=${zones.join()}`] : []),
    ...(labels === undefined ? [] : [`--node-labels=${pairs.join()}`]),
    ...(taints === undefined ? [] : [`--node-taints=${taintList.join()}`]),
  ];
}

/** `present` is the pool before the change, if it exists. gcloud updates one setting at a time. */
export function gcloudPool(change: PoolChange, present: PoolSpec | undefined): string | null {
  const { name, machineType, nodes, spot, preemptible, gpu, maxPodsPerNode, diskSizeGb, localSsdCount } = change;
  const disk = diskSizeGb === undefined ? [] : [`--disk-size=${diskSizeGb ?? DEFAULT_DISK_SIZE_GB}`];
  const size = typeof nodes === 'number' ? [`--num-nodes=${nodes}`] : [];
  if (machineType && !present) {
    return poolCommand('create', name, [
      `--machine-type=${machineType}`,
      ...size,
      ...(spot ? [preemptible ? '--preemptible' : '--spot'] : []),
      ...disk,
      ...(localSsdCount ? [`--ephemeral-storage-local-ssd=count=${localSsdCount}`] : []),
      ...(maxPodsPerNode ? [`--max-pods-per-node=${maxPodsPerNode}`] : []),
      ...(gpu?.type ? [`--accelerator=type=${gpu.type},count=${gpu.count ?? 1}`] : []),
      ...(isSandboxed(change.labels) ? ['--sandbox=type=gvisor'] : []),
      ...(change.autoscaling ? autoscalingFlags(change) : []),
      ...(change.upgradeSettings ? upgradeFlags(change) : []),
      ...settingFlags(change).filter((flag) => !EMPTY_FLAG.test(flag)),
    ]);
  }
  const machine = machineType && machineType !== present?.machineType ? [`--machine-type=${machineType}`] : [];
  const updates = [
    [...machine, ...disk],
    autoscalingFlags(change, present),
    upgradeFlags(change, present),
    ...settingFlags(change, present).map((flag) => [flag]),
  ];
  return oneALine([
    ...updates.filter((flags) => flags.length > 0).map((flags) => poolCommand('update', name, flags)),
    ...size.map((flag) => clusterCommand('resize', [`--node-pool=${name}`, flag])),
  ]);
}

/** Each brings a pool to the control plane's version. */
export const gcloudUpgrade = (pools: readonly string[]): string | null =>
  oneALine(pools.map((name) => clusterCommand('upgrade', [`--node-pool=${name}`])));

export const gcloudDeletePool = (name: string): string => poolCommand('delete', name, []);

/** gcloud turns auto-provisioning on only with both of these. */
export const hasBasicLimits = ({ cpu, memory }: Limits): boolean => cpu !== undefined && memory !== undefined;

export function maximumOf(resource: string, quantity: string | number): number {
  return Math.floor(
    resource === 'cpu' ? toMilli(quantity) / 1000 : toUnits(quantity) / (resource === 'memory' ? GI : 1),
  );
}

/** The limits given replace all that the cluster had. */
function enableProvisioning(limits: Limits, zones: string[]): string {
  const resourceLimits = Object.entries(limits).map(([resourceType, quantity]) => ({
    resourceType,
    maximum: maximumOf(resourceType, quantity),
  }));
  const enable = (flags: string[]): string => clusterCommand('update', ['--enable-autoprovisioning', ...flags]);
  const flags = resourceLimits.map(({ resourceType, maximum }) =>
    resourceType === 'cpu' || resourceType === 'memory'
      ? `--max-${resourceType}=${maximum}`
      : `--max-accelerator=type=${resourceType},count=${maximum}`,
  );
  const locations = zones.length > 0 ? [`--autoprovisioning-locations=${zones.join()}`] : [];
  if (flags.filter((flag) => flag.startsWith('--max-accelerator')).length <= 1) return enable([...flags, ...locations]);
  const file = { resourceLimits, ...(zones.length > 0 && { autoprovisioningLocations: zones }) };
  // gcloud silently keeps only the last --max-accelerator.
  return `echo ${quote(JSON.stringify(file))} | ${enable(['--autoprovisioning-config-file=-'])}`;
}

/** On GKE, resource limits are a part of auto-provisioning, so there is no command for them while it is off. */
function provisioningCommand(
  { autoProvisioning, autoProvisioningZones, resourceLimits }: Changes['cluster'],
  present: Provisioning,
): string | null {
  if ([autoProvisioning, autoProvisioningZones, resourceLimits].every((each) => each === undefined)) return null;
  const after = applyMergePatch(present, { autoProvisioning, autoProvisioningZones, resourceLimits }) as Provisioning;
  const limits = after.resourceLimits ?? {};
  if (after.autoProvisioning)
    return hasBasicLimits(limits) ? enableProvisioning(limits, after.autoProvisioningZones ?? []) : null;
  return autoProvisioning === undefined ? null : clusterCommand('update', ['--no-enable-autoprovisioning']);
}

/** `present` holds the settings before the change. */
export function gcloudCluster(change: Changes['cluster'], present: Provisioning = {}): string | null {
  const { profile, zones, defaultComputeClass } = change;
  const provisioning = provisioningCommand(change, present);
  return oneALine([
    ...(profile ? [clusterCommand('update', [`--autoscaling-profile=${profile}`])] : []),
    ...(zones ? [clusterCommand('update', [`--node-locations=${zones.join()}`])] : []),
    ...(typeof defaultComputeClass === 'boolean'
      ? [clusterCommand('update', [`--${defaultComputeClass ? '' : 'no-'}enable-default-compute-class`])]
      : []),
    ...(provisioning ? [provisioning] : []),
  ]);
}
