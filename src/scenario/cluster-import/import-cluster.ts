import { clusterSpecSchema, type ClusterSpec } from '../cluster-spec';
import type { SourceDocument } from '../import/documents';
import { noteAt, NOWHERE, type ImportNote } from '../import/notes';
import type { SourceObject } from '../import/objects';
import { fieldsAt } from '../plain-data';
import { checkAgainst } from '../schema/prune';
import { readGcloud } from './gcloud';
import { poolsOfNodes } from './nodes';
import { finishPool, type PoolDraft } from './pool-draft';

/** gcloud knows how a pool is set up, and its nodes show how large it is now. */
function withPresentSize(described: PoolDraft, seen: PoolDraft | undefined): PoolDraft {
  const remarks = described.remarks.filter(({ code }) => code !== 'pool-size-assumed');
  if (!seen) return { ...described, fields: { ...described.fields, nodes: 0 }, remarks };
  const [zones = [], seenZones = []] = [described, seen].map(({ fields }) =>
    Array.isArray(fields.zones) ? fields.zones.map(String) : [],
  );
  const all = [...new Set([...zones, ...seenZones])];
  const { nodes } = seen.fields;
  const sizeIn = (zone: string): unknown =>
    !seenZones.includes(zone) ? 0 : typeof nodes === 'number' ? nodes : fieldsAt(nodes)[zone];
  const sizes = all.length === seenZones.length ? nodes : Object.fromEntries(all.map((zone) => [zone, sizeIn(zone)]));
  return { ...described, size: seen.size, fields: { ...described.fields, zones: all, nodes: sizes }, remarks };
}

/** Nodes do not show their pool's autoscaling, so that of an earlier pool of the same name stays. */
function withAutoscaling(seen: PoolDraft, base: ClusterSpec): PoolDraft {
  const autoscaling = base.nodePools?.find(({ name }) => name === seen.name)?.autoscaling;
  if (autoscaling) return { ...seen, fields: { ...seen.fields, autoscaling } };
  return { ...seen, remarks: [...seen.remarks, { code: 'pool-fixed-size', values: {} }] };
}

interface ClusterInput {
  nodes: SourceObject[];
  gcloud: SourceDocument[];
  base: ClusterSpec;
  /** Whether the pools of `base` that the input does not name stay, as those of a Scenario document do. */
  keepsPools: boolean;
}

/** `base` with the pools and settings of a real cluster; null if the input has none. */
export function importCluster({ nodes, gcloud, base, keepsPools }: ClusterInput): {
  cluster: ClusterSpec | null;
  notes: ImportNote[];
} {
  const [described, seen] = [readGcloud(gcloud), poolsOfNodes(nodes)];
  const seenByName = new Map(seen.drafts.map((draft) => [draft.name, draft]));
  const drafts = new Map(
    described.drafts.map((draft) => [
      draft.name,
      nodes.length > 0 ? withPresentSize(draft, seenByName.get(draft.name)) : draft,
    ]),
  );
  for (const draft of seen.drafts) if (!drafts.has(draft.name)) drafts.set(draft.name, withAutoscaling(draft, base));
  const finished = [...drafts.values()].map(finishPool);
  const pools = finished.flatMap(({ pool }) => pool ?? []);
  const notes = [...described.notes, ...finished.flatMap((each) => each.notes), ...seen.notes];
  if (pools.length === 0 && !described.settings) return { cluster: null, notes };

  const kept = keepsPools || pools.length === 0 ? (base.nodePools ?? []).filter(({ name }) => !drafts.has(name)) : [];
  const zones = [...new Set(pools.flatMap((pool) => pool.zones ?? []))].toSorted();
  const checked = checkAgainst(clusterSpecSchema, {
    ...base,
    ...(zones.length > 0 && kept.length === 0 && { zones }),
    ...described.settings,
    parameters: described.settings?.parameters
      ? { ...base.parameters, ...described.settings.parameters }
      : base.parameters,
    nodePools: kept.length + pools.length > 0 ? [...kept, ...pools] : undefined,
  });
  if (checked.ok) return { cluster: checked.value, notes };
  return {
    cluster: null,
    notes: checked.problems.map((problem) => noteAt(NOWHERE, { code: 'invalid', values: { problem } })),
  };
}
