import { USUAL_MAX_PODS } from '../../gke/allocatable';
import { DEFAULT_DISK_SIZE_GB } from '../../gke/ephemeral-storage';
import { familyOf, findMachine, GPUS } from '../../gke/machines';
import { defaultTaintsOf } from '../../gke/node-shape';
import { formatDuration } from '../../kube/duration';
import { fieldsAt, fieldsListed, isFields, isSame, type Fields } from '../../kube/schema/plain-data';
import type { Path } from '../../kube/schema/problem';
import type { Labels } from '../../kube/selectors';
import { plainVersion } from '../../kube/version';
import { GPU_RESOURCE, LABEL } from '../../kube/well-known';
import { LOCATION_POLICIES, type ClusterSettings, type PoolSpec } from '../cluster-spec';
import type { SourceDocument } from '../import/documents';
import { noteOn, type ImportNote, type Origin, type Remark } from '../import/notes';
import { textOf } from '../import/objects';
import { spreadOver, totalLimitsOf } from '../pool-size';
import { DEFAULT_UPGRADE, type UpgradeSettings } from '../upgrade-settings';
import { checkClusterSettings } from '../validate';
import { isLasting, labelsIn } from './node-marks';
import type { UnsimulatedSetting } from './notes';
import type { PoolDraft } from './pool-draft';
import { hardwareInCatalog, type Hardware } from './stand-in';

// The output of `gcloud container clusters describe`, and of `node-pools describe` or `list`. Terraform's is put in this shape.

const EFFECTS = new Map([
  ['NO_SCHEDULE', 'NoSchedule'],
  ['PREFER_NO_SCHEDULE', 'PreferNoSchedule'],
  ['NO_EXECUTE', 'NoExecute'],
]);

/** gcloud leaves out a zero, and writes 64-bit numbers as strings. */
const numberAt = (value: unknown): number => Number(textOf(value) ?? 0);
const unsimulated = (setting: UnsimulatedSetting, found = ''): Remark => ({
  code: 'setting-unsimulated',
  values: { setting, found },
});

const isCluster = (value: unknown): boolean =>
  isFields(value) &&
  !value.kind &&
  (Array.isArray(value.nodePools) || 'currentMasterVersion' in value) &&
  'name' in value;
const isPool = (value: unknown): boolean =>
  isFields(value) && !value.kind && 'machineType' in fieldsAt(value, 'config');

export function isGcloudOutput({ value }: SourceDocument): boolean {
  const first: unknown = Array.isArray(value) ? value[0] : value;
  return isCluster(first) || isPool(first);
}

function originAt(document: SourceDocument, at: Path, kind: string, { name }: Fields): Origin {
  return {
    file: document.file,
    object: { kind, name: textOf(name) ?? '' },
    lineOf: (path) => document.lineOf([...at, ...path]),
  };
}

function autoscalingOf(raw: Fields, isSpot: boolean): PoolSpec['autoscaling'] {
  if (raw.enabled !== true) return undefined;
  // In GKE no policy means BALANCED, but in a scenario's Spot pool it would mean ANY.
  const locationPolicy =
    LOCATION_POLICIES.find((policy) => policy === raw.locationPolicy) ?? (isSpot ? 'BALANCED' : undefined);
  return numberAt(raw.totalMaxNodeCount) > 0
    ? { totalMinNodes: numberAt(raw.totalMinNodeCount), totalMaxNodes: numberAt(raw.totalMaxNodeCount), locationPolicy }
    : { minNodes: numberAt(raw.minNodeCount), maxNodes: numberAt(raw.maxNodeCount), locationPolicy };
}

/** Undefined for GKE's defaults. */
function upgradeSettingsOf(raw: Fields): UpgradeSettings | undefined {
  if (raw.strategy === 'BLUE_GREEN') {
    const { nodePoolSoakDuration, standardRolloutPolicy } = fieldsAt(raw, 'blueGreenSettings');
    const { batchNodeCount, batchPercentage, batchSoakDuration } = fieldsAt(standardRolloutPolicy);
    // Such as `3600s`, possibly with a fraction.
    const duration = (value: unknown): string | undefined =>
      value === undefined ? undefined : formatDuration(Math.round(Number.parseFloat(textOf(value) ?? '')) || 0);
    return {
      strategy: 'BLUE_GREEN',
      batchNodeCount: batchNodeCount === undefined ? undefined : numberAt(batchNodeCount),
      batchPercentage: batchPercentage === undefined ? undefined : numberAt(batchPercentage),
      batchSoakDuration: duration(batchSoakDuration),
      nodePoolSoakDuration: duration(nodePoolSoakDuration),
    };
  }
  const [maxSurge, maxUnavailable] = [numberAt(raw.maxSurge), numberAt(raw.maxUnavailable)];
  return maxUnavailable === 0 && maxSurge <= DEFAULT_UPGRADE.maxSurge ? undefined : { maxSurge, maxUnavailable };
}

function hardwareOf(config: Fields): Hardware {
  const machineType = textOf(config.machineType) ?? '';
  const [gpu] = fieldsListed(config.accelerators);
  return {
    machineType,
    gpu: gpu && { type: textOf(gpu.acceleratorType) ?? '', count: numberAt(gpu.acceleratorCount) },
  };
}

/** The pool's own, and those that GKE derives from its settings. */
function labelsOf(pool: Fields, cluster: Fields): Labels {
  const config = fieldsAt(pool, 'config');
  const { machineType, gpu } = hardwareOf(config);
  const image = textOf(config.imageType)?.toLowerCase().replace('_containerd', '');
  const derived = {
    [LABEL.instanceType]: machineType,
    [LABEL.machineFamily]: familyOf(machineType),
    [LABEL.accelerator]: gpu?.type,
    [LABEL.os]: image?.startsWith('windows') && 'windows',
    [LABEL.osDistribution]: image,
    [LABEL.bootDisk]: config.diskType,
    [LABEL.privateNode]:
      fieldsAt(pool, 'networkConfig').enablePrivateNodes ??
      fieldsAt(cluster, 'privateClusterConfig').enablePrivateNodes,
    'cloud.google.com/gke-logging-variant': fieldsAt(config, 'loggingConfig', 'variantConfig').variant,
    'cloud.google.com/gke-stack-type': fieldsAt(cluster, 'ipAllocationPolicy').stackType,
    'cloud.google.com/gke-local-ssd': numberAt(config.localSsdCount) > 0,
    'cloud.google.com/gke-ephemeral-storage-local-ssd':
      numberAt(fieldsAt(config, 'ephemeralStorageLocalSsdConfig').localSsdCount) > 0,
    [LABEL.sandbox]: textOf(fieldsAt(config, 'sandboxConfig').type)?.toLowerCase(),
  };
  return labelsIn({
    ...Object.fromEntries(Object.entries(derived).filter(([, value]) => value)),
    ...fieldsAt(config, 'labels'),
  });
}

function taintsOf(config: Fields, labels: Labels, cluster: Fields): Fields[] {
  const listed = fieldsListed(config.taints)
    .filter(isLasting)
    .map(({ key, value, effect }) => ({ key, value, effect: EFFECTS.get(textOf(effect) ?? '') ?? effect }));
  const pools = fieldsListed(cluster.nodePools);
  // GKE taints GPU nodes only in a cluster that has others too.
  const hasOnlyGpus =
    pools.length > 0 &&
    pools
      .map((pool) => hardwareOf(fieldsAt(pool, 'config')))
      .every(({ gpu, machineType }) => gpu ?? findMachine(machineType)?.gpu);
  const isArmUntainted = fieldsAt(config, 'taintConfig').architectureTaintBehavior === 'NONE';
  const added = defaultTaintsOf({ name: '', labels, ...hardwareInCatalog(hardwareOf(config)) }).filter(
    ({ key }) =>
      !(key === GPU_RESOURCE ? hasOnlyGpus : key === LABEL.arch && isArmUntainted) &&
      !listed.some((taint) => taint.key === key),
  );
  return [...listed, ...added.map((taint) => ({ ...taint }))];
}

function draftOf(pool: Fields, origin: Origin, cluster: Fields): PoolDraft {
  const config = fieldsAt(pool, 'config');
  const locations = pool.locations ?? cluster.locations;
  const zones = Array.isArray(locations) ? locations.map((zone) => textOf(zone) ?? '') : [];
  const spot = config.spot === true || config.preemptible === true;
  const autoscaling = autoscalingOf(fieldsAt(pool, 'autoscaling'), spot);
  const zoneCount = zones.length || 1;
  const { minNodes, maxNodes } = autoscaling
    ? totalLimitsOf(autoscaling, zoneCount)
    : { minNodes: 0, maxNodes: Infinity };
  const first = Math.min(Math.max(numberAt(pool.initialNodeCount) * zoneCount, minNodes), maxNodes);
  const labels = labelsOf(pool, cluster);
  const maxPods = numberAt(fieldsAt(pool, 'maxPodsConstraint').maxPodsPerNode) || maxPodsOf(cluster);
  return {
    origin,
    name: origin.object.name,
    ...hardwareOf(config),
    zones,
    nodes: zones.length > 0 ? spreadOver(first, zones) : first,
    hasThatSize: pool.hasThatSize === true,
    autoscaling,
    upgradeSettings: upgradeSettingsOf(fieldsAt(pool, 'upgradeSettings')),
    spot,
    preemptible: spot && config.spot !== true,
    diskSizeGb: numberAt(config.diskSizeGb ?? fieldsAt(config, 'bootDisk').sizeGb) || undefined,
    localSsdCount:
      numberAt(fieldsAt(config.ephemeralStorageLocalSsdConfig ?? config.ephemeralStorageConfig).localSsdCount) ||
      undefined,
    maxPodsPerNode: maxPods === maxPodsOf(cluster) ? undefined : maxPods,
    marks: [{ zone: zones[0] ?? '', labels, taints: taintsOf(config, labels, cluster) }],
    remarks: [
      ...(fieldsAt(pool, 'autoscaling').autoprovisioned ? [unsimulated('autoProvisioned')] : []),
      ...(fieldsAt(pool, 'upgradeSettings', 'blueGreenSettings').autoscaledRolloutPolicy
        ? [unsimulated('autoscaledBlueGreen')]
        : []),
    ],
  };
}

const maxPodsOf = (cluster: Fields): number =>
  numberAt(fieldsAt(cluster, 'defaultMaxPodsConstraint').maxPodsPerNode) || USUAL_MAX_PODS;

const isAutopilot = (cluster: Fields): boolean => fieldsAt(cluster, 'autopilot').enabled === true;

export const describesAutopilot = (documents: SourceDocument[]): boolean =>
  isAutopilot(documents.flatMap(({ value }) => fieldsListed([value].flat())).find(isCluster) ?? {});

function settingsOf(cluster: Fields, origin: Origin): { settings: ClusterSettings; notes: ImportNote[] } {
  const {
    enableNodeAutoprovisioning,
    autoscalingProfile,
    autoprovisioningLocations,
    resourceLimits: given,
  } = fieldsAt(cluster, 'autoscaling');
  // Limits left over from auto-provisioning have no effect while it is off.
  const resourceLimits = enableNodeAutoprovisioning === true && !isAutopilot(cluster) ? given : [];
  const remarks: Remark[] = [];
  const limits = fieldsListed(resourceLimits).flatMap(({ resourceType, maximum }) => {
    const resource = textOf(resourceType) ?? '';
    if (resource === 'memory') return [[resource, `${numberAt(maximum)}Gi`]];
    if (resource === 'cpu' || GPUS.some(({ type }) => type === resource)) return [[resource, numberAt(maximum)]];
    remarks.push(unsimulated('limit', resource));
    return [];
  });
  if (fieldsListed(resourceLimits).some(({ minimum }) => numberAt(minimum) > 1)) remarks.push(unsimulated('minimums'));
  const kubernetesVersion = plainVersion(textOf(cluster.currentMasterVersion));
  const napDiskSizeGb =
    numberAt(fieldsAt(cluster, 'autoscaling', 'autoprovisioningNodePoolDefaults').diskSizeGb) || DEFAULT_DISK_SIZE_GB;
  const parameters = {
    ...(maxPodsOf(cluster) !== USUAL_MAX_PODS && { maxPodsPerNode: maxPodsOf(cluster) }),
    ...(napDiskSizeGb !== DEFAULT_DISK_SIZE_GB && { napDiskSizeGb }),
  };
  const common = {
    ...(kubernetesVersion && { kubernetesVersion }),
    zones: cluster.locations,
    ...(fieldsAt(cluster, 'autoscaling', 'defaultComputeClassConfig').enabled === true && {
      defaultComputeClass: true,
    }),
  };
  const standard = {
    profile: autoscalingProfile === 'OPTIMIZE_UTILIZATION' ? 'optimize-utilization' : 'balanced',
    autoProvisioning: enableNodeAutoprovisioning === true,
    autoProvisioningZones: isSame(autoprovisioningLocations, []) ? undefined : autoprovisioningLocations,
    resourceLimits: Object.fromEntries(limits),
    ...(Object.keys(parameters).length > 0 && { parameters }),
  };
  const checked = checkClusterSettings({ ...common, ...(isAutopilot(cluster) ? { mode: 'autopilot' } : standard) });
  const verdicts: Remark[] = checked.ok
    ? [{ code: 'imported-cluster', values: { settings: checked.value } }]
    : checked.problems.map((problem) => ({ code: 'invalid', values: { problem } }));
  return {
    settings: checked.ok ? checked.value : {},
    notes: [...verdicts, ...remarks].map((each) => noteOn(origin, each)),
  };
}

export function readGcloud(documents: SourceDocument[]): {
  settings: ClusterSettings | null;
  /** The current node count of the whole cluster. gcloud gives none per pool. */
  nodeCount?: number;
  drafts: PoolDraft[];
  notes: ImportNote[];
} {
  const result: ReturnType<typeof readGcloud> = { settings: null, drafts: [], notes: [] };
  for (const document of documents) {
    const isList = Array.isArray(document.value);
    for (const [index, item] of fieldsListed(isList ? document.value : [document.value]).entries()) {
      const at = isList ? [index] : [];
      const addPool = (pool: Fields, path: Path, cluster: Fields): void =>
        void result.drafts.push(draftOf(pool, originAt(document, path, 'NodePool', pool), cluster));
      const origin = originAt(document, at, 'Cluster', item);
      if (!isCluster(item)) addPool(item, at, {});
      else if (result.settings) result.notes.push(noteOn(origin, { code: 'second-cluster', values: {} }));
      else {
        const { settings, notes } = settingsOf(item, origin);
        result.settings = settings;
        if (Number.isInteger(Number(item.currentNodeCount ?? NaN))) result.nodeCount = Number(item.currentNodeCount);
        result.notes = [...result.notes, ...notes];
        // An Autopilot cluster lists pools too, but they are GKE's to make and delete.
        for (const [place, pool] of fieldsListed(isAutopilot(item) ? [] : item.nodePools).entries())
          addPool(pool, [...at, 'nodePools', place], item);
      }
    }
  }
  return result;
}
