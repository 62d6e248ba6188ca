import { GPUS } from '../../gke/machines';
import { GPU_RESOURCE } from '../../kube/well-known';
import type { ClusterSettings } from '../cluster-spec';
import type { SourceDocument } from '../import/documents';
import { noteOn, type ImportNote, type Origin, type Remark } from '../import/notes';
import { textOf } from '../import/objects';
import { fieldsAt, fieldsListed, isFields, type Fields } from '../plain-data';
import type { Path } from '../problem';
import { checkClusterSettings } from '../validate';
import type { UnsimulatedSetting } from './notes';
import type { PoolDraft } from './pool-draft';

// The output of `gcloud container clusters describe`, and of `node-pools describe` or `list`.

const EFFECTS = new Map([
  ['NO_SCHEDULE', 'NoSchedule'],
  ['PREFER_NO_SCHEDULE', 'PreferNoSchedule'],
  ['NO_EXECUTE', 'NoExecute'],
]);
const USUAL_MAX_PODS = 110;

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

function autoscalingOf(
  raw: Fields,
  zones: number,
  remarks: Remark[],
): { minNodes: number; maxNodes: number } | undefined {
  if (raw.enabled !== true) return undefined;
  if (raw.autoprovisioned) remarks.push(unsimulated('autoProvisioned'));
  if (!raw.totalMaxNodeCount) return { minNodes: numberAt(raw.minNodeCount), maxNodes: numberAt(raw.maxNodeCount) };
  const [min, max] = [numberAt(raw.totalMinNodeCount), numberAt(raw.totalMaxNodeCount)];
  if (zones > 1) remarks.push({ code: 'pool-limits-per-zone', values: { min, max } });
  const maxNodes = Math.max(1, Math.floor(max / zones));
  return { minNodes: Math.min(Math.ceil(min / zones), maxNodes), maxNodes };
}

/** As even as it can be. */
function spread(total: number, zones: string[]): number | Record<string, number> {
  if (total % zones.length === 0) return total / zones.length;
  return Object.fromEntries(zones.map((zone, index) => [zone, Math.ceil((total - index) / zones.length) + 0]));
}

function draftOf(pool: Fields, origin: Origin, cluster: Fields): PoolDraft {
  const config = fieldsAt(pool, 'config');
  const locations = pool.locations ?? cluster.locations;
  const zones = Array.isArray(locations) ? locations.map((zone) => textOf(zone) ?? '') : [];
  const remarks: Remark[] = [];
  const autoscaling = autoscalingOf(fieldsAt(pool, 'autoscaling'), zones.length || 1, remarks);
  const first = Math.min(
    Math.max(numberAt(pool.initialNodeCount), autoscaling?.minNodes ?? 0),
    autoscaling?.maxNodes ?? Infinity,
  );
  // Only the whole cluster's present size is given, which is a pool's own if it is the only one.
  const isSizeKnown = fieldsListed(cluster.nodePools).length === 1 && zones.length > 0 && 'currentNodeCount' in cluster;
  if (!isSizeKnown) remarks.push({ code: 'pool-size-assumed', values: {} });
  const maxPods = numberAt(fieldsAt(pool, 'maxPodsConstraint').maxPodsPerNode);
  if (maxPods && maxPods !== maxPodsOf(cluster)) remarks.push(unsimulated('maxPods', String(maxPods)));
  const [gpu] = fieldsListed(config.accelerators);
  const taints = fieldsListed(config.taints).filter(({ key }) => key !== GPU_RESOURCE);
  return {
    origin,
    name: origin.object.name,
    machineType: textOf(config.machineType) ?? '',
    gpu: gpu && { type: textOf(gpu.acceleratorType) ?? '', count: numberAt(gpu.acceleratorCount) },
    fields: {
      zones,
      nodes: isSizeKnown ? spread(numberAt(cluster.currentNodeCount), zones) : first,
      autoscaling,
      spot: config.spot === true || config.preemptible === true,
      labels: fieldsAt(config, 'labels'),
      taints: taints.map(({ key, value, effect }) => ({
        key,
        value,
        effect: EFFECTS.get(textOf(effect) ?? '') ?? effect,
      })),
    },
    remarks,
  };
}

const maxPodsOf = (cluster: Fields): number =>
  numberAt(fieldsAt(cluster, 'defaultMaxPodsConstraint').maxPodsPerNode) || USUAL_MAX_PODS;

function settingsOf(cluster: Fields, origin: Origin): { settings: ClusterSettings; notes: ImportNote[] } {
  const { enableNodeAutoprovisioning, autoscalingProfile, resourceLimits } = fieldsAt(cluster, 'autoscaling');
  const remarks = fieldsAt(cluster, 'autopilot').enabled ? [unsimulated('autopilot')] : [];
  const limits = fieldsListed(resourceLimits).flatMap(({ resourceType, maximum }) => {
    const resource = textOf(resourceType) ?? '';
    if (resource === 'memory') return [[resource, `${numberAt(maximum)}Gi`]];
    if (resource === 'cpu' || GPUS.some(({ type }) => type === resource)) return [[resource, numberAt(maximum)]];
    remarks.push(unsimulated('limit', resource));
    return [];
  });
  if (fieldsListed(resourceLimits).some(({ minimum }) => numberAt(minimum) > 1)) remarks.push(unsimulated('minimums'));
  const checked = checkClusterSettings({
    zones: cluster.locations,
    profile: autoscalingProfile === 'OPTIMIZE_UTILIZATION' ? 'optimize-utilization' : 'balanced',
    autoProvisioning: enableNodeAutoprovisioning === true,
    resourceLimits: Object.fromEntries(limits),
    ...(maxPodsOf(cluster) !== USUAL_MAX_PODS && { parameters: { maxPodsPerNode: maxPodsOf(cluster) } }),
  });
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
        result.notes = [...result.notes, ...notes];
        for (const [place, pool] of fieldsListed(item.nodePools).entries())
          addPool(pool, [...at, 'nodePools', place], item);
      }
    }
  }
  return result;
}
