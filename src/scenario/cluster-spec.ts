import { MODES } from '../gke/autopilot-classes';
import { DISK_SIZE_RANGE_GB } from '../gke/ephemeral-storage';
import {
  CUSTOM_MACHINE_TYPE,
  customLimitsOf,
  findMachine,
  GPUS,
  machineNamed,
  MACHINES,
  SPECIAL_MACHINES,
} from '../gke/machines';
import { regionOf } from '../gke/node-labels';
import type { Parameter } from '../gke/parameters/parameter';
import { PARAMETERS, RULE_SETS, type Rules } from '../gke/rules';
import { REGIONS } from '../gke/zones';
import { parseDuration } from '../kube/duration';
import {
  integerField,
  labelsField,
  nodeCountField,
  oneOf,
  positiveField,
  quantityField,
  shareField,
  shortNameField,
  switchField,
  taintField,
  toFraction,
  unquoted,
} from '../kube/schema/fields';
import { expecting } from '../kube/schema/issues';
import { LIMITS } from '../kube/schema/limits';
import type { MergePatch } from '../kube/schema/merge-patch';
import { broken, overLimit, REQUIRED, unknownField, unknownValue } from '../kube/schema/problem';
import { atMostOne, minAboveMax, noDuplicates, ruled, type Report } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';
import { versionField } from '../kube/version';
import { initialTotal, nodeLimitsOf, totalLimitsOf } from './pool-size';
import { upgradeSettingsField } from './upgrade-settings';

export const PROFILES = ['balanced', 'optimize-utilization'] as const;
export const SYSTEM_POD_CHOICES = ['all', 'perNode', 'none'] as const;
export const LOCATION_POLICIES = ['BALANCED', 'ANY'] as const;
export const defaultLocationPolicy = (spot: boolean | undefined): (typeof LOCATION_POLICIES)[number] =>
  spot ? 'ANY' : 'BALANCED';
export const DEFAULT_MACHINE_TYPE = 'e2-standard-4';

const GPU_TYPES = GPUS.map(({ type }) => type);

const MACHINE_TYPES = [...MACHINES, ...SPECIAL_MACHINES].map(({ name }) => name);

const machineTypeField = ruled(z.string(), (name, report) => {
  if (findMachine(name)) return;
  const limits = customLimitsOf(name);
  if (!limits) return report(unknownValue(name, MACHINE_TYPES));
  const { maxVcpu, minGiBPerVcpu, maxGiBPerVcpu } = limits;
  report({
    code: 'custom-machine',
    values: { maxVcpu, minMiB: Math.ceil(minGiBPerVcpu * 1024), maxMiB: maxGiBPerVcpu * 1024 },
  });
}).meta({ anyOf: [{ enum: MACHINE_TYPES }, { pattern: CUSTOM_MACHINE_TYPE.source }] });

const zonesField = ruled(z.array(shortNameField).min(1), (zones, report) =>
  noDuplicates(zones, report, (index) => [index]),
);

const autoscalingField = ruled(
  z
    .strictObject({
      minNodes: nodeCountField,
      maxNodes: nodeCountField,
      /** Over all zones, in place of the two above. */
      totalMinNodes: nodeCountField,
      totalMaxNodes: nodeCountField,
      locationPolicy: z.enum(LOCATION_POLICIES),
    })
    .partial(),
  (given, report) => {
    const isTotal = (given.totalMaxNodes ?? given.totalMinNodes) !== undefined;
    const [min, max] = isTotal ? (['totalMinNodes', 'totalMaxNodes'] as const) : (['minNodes', 'maxNodes'] as const);
    const { minNodes, maxNodes } = nodeLimitsOf(given);
    if (isTotal && (given.maxNodes ?? given.minNodes) !== undefined) {
      atMostOne(
        given,
        [given.maxNodes === undefined ? 'minNodes' : 'maxNodes', given[max] === undefined ? min : max],
        report,
      );
    } else if (given[max] === undefined) report(REQUIRED, max);
    else if (minNodes > maxNodes) report(minAboveMax(minNodes, maxNodes), min);
  },
);

const taintsField = ruled(z.array(taintField), (taints, report) => {
  const identities = taints.map(({ key, effect }) => `${key}:${effect}`);
  noDuplicates(identities, report, (index) => [index]);
});

const poolFields = z.strictObject({
  /** Its nodes are `POOL-1`, `POOL-2` and so on. */
  name: shortNameField,
  /** A predefined type, or a custom one such as `n2-custom-6-20480`. By default `e2-standard-4`. */
  machineType: machineTypeField.optional(),
  /** By default the cluster's. */
  zones: zonesField.optional(),
  /** Per zone, or a map by zone. By default the minimum if it is autoscaled, and else 1. */
  nodes: z.union([nodeCountField, z.record(shortNameField, nodeCountField)], expecting('nodeCount')).optional(),
  /** At 0:00 it gets further nodes for the pods that would be Pending, within its maximum. */
  fitPodsAtStart: switchField.optional(),
  /** An import made it up, which a tuning's report says. Delete this once the pool is like yours. */
  assumed: switchField.optional(),
  /** Limits per zone, or `total` ones over all zones. The minimum is 0 by default. Without it the size is fixed. */
  autoscaling: autoscalingField.optional(),
  /** Spot machines. */
  spot: switchField.optional(),
  /** With `spot`: the nodes are labelled as preemptible, at the same price. The 24-hour limit is not simulated. */
  preemptible: switchField.optional(),
  /**
   * With `spot`: the share of its nodes that is reclaimed in an hour, on average. By default the parameter
   * `spotPreemptionRate`.
   */
  preemptionRate: shareField.optional(),
  /** How its nodes are replaced. */
  upgradeSettings: upgradeSettingsField.optional(),
  /** For N1, such as `{ type: nvidia-tesla-t4, count: 1 }`. Other GPU machines include theirs. */
  gpu: z.strictObject({ type: oneOf(GPU_TYPES), count: positiveField }).optional(),
  /** The boot disk, which holds the pods' ephemeral storage. By default 100. */
  diskSizeGb: z.int().min(DISK_SIZE_RANGE_GB.min).max(DISK_SIZE_RANGE_GB.max).optional(),
  /** Local SSDs of 375 GB each, which hold ephemeral storage in place of the boot disk. */
  localSsdCount: z.int().min(0).max(32).optional(),
  /** For its present and future nodes. They replace GKE's labels of the same key. */
  labels: labelsField.optional(),
  /** For its present and future nodes. */
  taints: taintsField.optional(),
  /** By default true. False leaves out the taints that GKE puts on GPU, Arm and sandbox nodes. */
  defaultTaints: switchField.optional(),
  /** Each entry gives one initial node in that zone extra labels and taints. */
  initialNodes: z
    .array(z.strictObject({ zone: shortNameField, labels: labelsField.optional(), taints: taintsField.optional() }))
    .optional(),
  /** By default the parameter of that name. */
  maxPodsPerNode: parameterField(PARAMETERS.maxPodsPerNode).optional() as z.ZodOptional<z.ZodNumber>,
  /** Higher wins under the `priority` expander. */
  priority: integerField.optional(),
});
export type PoolSpec = z.infer<typeof poolFields>;

function checkGpu({ gpu, machineType = DEFAULT_MACHINE_TYPE }: PoolSpec, report: Report): void {
  const model = GPUS.find(({ type }) => type === gpu?.type);
  if (!gpu || !model) return;
  const machine = machineNamed(machineType);
  const counts = machine.gpu ? [String(machine.gpu.count)] : Object.keys(model.maxVcpuByCount);
  const maxVcpu = model.maxVcpuByCount[gpu.count] ?? Infinity;
  const mismatch = { gpu: gpu.type, machineType, family: model.family };
  if (machine.family !== model.family || (machine.gpu && machine.gpu.type !== gpu.type)) {
    report({ code: 'gpu-mismatch', values: { ...mismatch, maxVcpu: null } }, 'gpu');
  } else if (!counts.includes(String(gpu.count))) report(unknownValue(gpu.count, counts), 'gpu', 'count');
  else if (machine.vcpu > maxVcpu) report({ code: 'gpu-mismatch', values: { ...mismatch, maxVcpu } }, 'gpu');
}

function checkZonesOfNodes({ nodes, initialNodes = [] }: PoolSpec, zones: string[], report: Report): void {
  for (const zone of typeof nodes === 'object' ? Object.keys(nodes) : []) {
    if (!zones.includes(zone)) report(unknownField(zone, zones), 'nodes', zone);
  }
  for (const [index, { zone }] of initialNodes.entries()) {
    if (!zones.includes(zone)) report(unknownValue(zone, zones), 'initialNodes', index, 'zone');
  }
}

/** The nodes that a pool has at once, or is grown to. */
const leastNodes = (pool: PoolSpec, zones: string[]): number =>
  Math.max(initialTotal(pool, zones), totalLimitsOf(pool.autoscaling ?? {}, zones.length).minNodes);

export const poolSpecSchema = ruled(poolFields, (pool, report) => {
  checkGpu(pool, report);
  if (pool.preemptible && !pool.spot) report(REQUIRED, 'spot');
  if (pool.preemptionRate !== undefined && !pool.spot) report(broken('needsSpot'), 'preemptionRate');
  if (!pool.zones) return;
  checkZonesOfNodes(pool, pool.zones, report);
  if (leastNodes(pool, pool.zones) > LIMITS.nodes) report(overLimit('nodes'), 'nodes');
});

/** A parameter in seconds may be written `10m`, and a ratio `10%`. */
function parameterField(parameter: Parameter): z.ZodType {
  if (parameter.type === 'switch') return switchField;
  if (parameter.type === 'choice') return unquoted(oneOf(parameter.choices));
  const { unit, min, max } = parameter;
  const toNumber = (raw: unknown): unknown => {
    if (typeof raw !== 'string') return raw;
    if (unit === 'seconds') return parseDuration(raw) ?? raw;
    return unit === 'ratio' && /^[\d.]+%$/.test(raw) ? toFraction(raw) : raw;
  };
  const isWhole = unit === 'count' || (unit === 'seconds' && Number.isInteger(parameter.value));
  return z.preprocess(toNumber, (isWhole ? z.int() : z.number()).min(min).max(max));
}

function optionalFields(fields: [name: string, schema: z.ZodType][]): z.ZodType {
  return z.strictObject(Object.fromEntries(fields)).partial();
}

const parameterFields = optionalFields(
  Object.entries<Parameter>(PARAMETERS).map(([name, parameter]) => [name, parameterField(parameter)]),
) as z.ZodType<Partial<Rules>>;

const resourceLimitFields = optionalFields(
  ['cpu', 'memory', ...GPU_TYPES].map((resource) => [resource, quantityField]),
) as z.ZodType<Record<string, string | number>>;

export const clusterSettingsSchema = z
  .strictObject({
    /** By default `standard`. Autopilot has no pools. */
    mode: z.enum(MODES),
    /** For prices. By default that of the first pool's first zone. */
    region: oneOf(REGIONS),
    /** The table of parameters. By default `gke-2026`. */
    rules: z.enum(RULE_SETS),
    /** By default 1.37, or 1.21 under `gke-2021`. */
    kubernetesVersion: versionField,
    /**
     * Where pools are, unless they say otherwise. By default `[us-central1-a]`, and on Autopilot also `-b` and `-c`.
     */
    zones: zonesField,
    /** The autoscaling profile. By default `balanced`. */
    profile: z.enum(PROFILES),
    /** Node auto-provisioning. */
    autoProvisioning: switchField,
    /** Where it creates pools. By default the cluster's zones. */
    autoProvisioningZones: zonesField,
    /** The ComputeClass named `default` covers the pods and pools that name no class. */
    defaultComputeClass: switchField,
    /** GKE's own pods. By default `all`. */
    systemPods: z.enum(SYSTEM_POD_CHOICES),
    /**
     * Maximums by `cpu`, `memory` or GPU type. They count whole machines in every pool, with or without
     * auto-provisioning.
     */
    resourceLimits: resourceLimitFields,
    /** Overrides of the rule set, such as `{ nodeBootSeconds: 2m, hpaTolerance: 5% }`. */
    parameters: parameterFields,
  })
  .partial();
export type ClusterSettings = z.infer<typeof clusterSettingsSchema>;

export type SettingsWithDefaults = ClusterSettings &
  Required<
    Omit<ClusterSettings, 'autoProvisioningZones' | 'defaultComputeClass' | 'kubernetesVersion' | 'mode' | 'region'>
  >;

const AUTOPILOT_SETTINGS = { profile: 'optimize-utilization', autoProvisioning: true } as const;

/** The settings that Autopilot does not allow. They may come from a merge patch. */
export const refusedByAutopilot = (settings: MergePatch<ClusterSettings>): string[] => [
  ...(settings.profile === 'balanced' ? ['profile'] : []),
  ...(settings.autoProvisioning === false ? ['autoProvisioning'] : []),
  ...(Object.values(settings.resourceLimits ?? {}).some((limit) => limit !== null) ? ['resourceLimits'] : []),
];

function checkMode(cluster: ClusterSettings & { nodePools?: PoolSpec[] }, report: Report): void {
  if (cluster.mode !== 'autopilot') return;
  if (cluster.nodePools?.length) report(broken('autopilotNodes'), 'nodePools');
  for (const field of refusedByAutopilot(cluster)) report(broken('autopilotSetting'), field);
}

export const clusterSpecSchema = ruled(
  clusterSettingsSchema.extend({ nodePools: z.array(poolSpecSchema).optional() }),
  (cluster, report) => {
    const { nodePools = [], zones = DEFAULT_CLUSTER.zones } = cluster;
    checkMode(cluster, report);
    const names = nodePools.map(({ name }) => name);
    noDuplicates(names, report, (index) => ['nodePools', index, 'name']);
    let nodes = 0;
    for (const [index, pool] of nodePools.entries()) {
      checkZonesOfNodes(pool, pool.zones ?? zones, (cause, ...path) => report(cause, 'nodePools', index, ...path));
      nodes += leastNodes(pool, pool.zones ?? zones);
    }
    if (nodes > LIMITS.nodes) report(overLimit('nodes'), 'nodePools');
  },
);
export type ClusterSpec = z.infer<typeof clusterSpecSchema>;

export const DEFAULT_CLUSTER: SettingsWithDefaults = {
  rules: 'gke-2026',
  zones: ['us-central1-a'],
  profile: 'balanced',
  autoProvisioning: false,
  systemPods: 'all',
  resourceLimits: {},
  parameters: {},
};

export const DEFAULT_POOL: PoolSpec & { nodes: number; autoscaling: { minNodes: number; maxNodes: number } } = {
  name: 'default-pool',
  machineType: DEFAULT_MACHINE_TYPE,
  nodes: 2,
  autoscaling: { minNodes: 1, maxNodes: 10 },
};

/** An Autopilot cluster is always regional. */
const AUTOPILOT_ZONES = ['us-central1-a', 'us-central1-b', 'us-central1-c'];

export function withDefaultSettings({ nodePools: _, ...given }: ClusterSpec): SettingsWithDefaults {
  if (given.mode !== 'autopilot') return { ...DEFAULT_CLUSTER, ...given };
  return { ...DEFAULT_CLUSTER, zones: AUTOPILOT_ZONES, ...given, ...AUTOPILOT_SETTINGS };
}

/** The pools that a run starts with, before any is auto-provisioned. */
export const declaredPools = ({ nodePools, mode }: ClusterSpec): PoolSpec[] =>
  nodePools ?? (mode === 'autopilot' ? [] : [DEFAULT_POOL]);

export const priceRegionOf = ({ region, zones }: ClusterSettings, firstPool: PoolSpec | undefined): string =>
  region ?? regionOf((firstPool?.zones ?? zones ?? DEFAULT_CLUSTER.zones)[0] ?? '');
