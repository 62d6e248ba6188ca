import { omit } from 'es-toolkit';
import type { Manifest } from '../../kube/kinds';
import { checkAgainst } from '../../kube/schema/prune';
import { LABEL } from '../../kube/well-known';
import { clusterSpecSchema, type ClusterSettings, type ClusterSpec } from '../cluster-spec';
import type { SourceDocument } from '../import/documents';
import { noteAt, NOWHERE, type ImportNote } from '../import/notes';
import type { SourceObject } from '../import/objects';
import { demandsOf, selectedValues } from '../import/pod-demands';
import { describesAutopilot, readGcloud } from './gcloud';
import { poolsOfNodes, versionOfNodes } from './nodes';
import { finishPool, type PoolDraft } from './pool-draft';
import { withLikelySizes } from './present-sizes';

/** Combines a pool's settings from gcloud with the size, labels and taints of its nodes. */
function withNodes(described: PoolDraft, seen: PoolDraft | undefined): PoolDraft {
  if (!seen) return { ...described, nodes: 0 };
  const zones = [...new Set([...described.zones, ...seen.zones])];
  const sizes = Object.fromEntries(zones.map((zone) => [zone, seen.marks.filter((node) => node.zone === zone).length]));
  return {
    ...described,
    size: seen.size,
    arch: seen.arch,
    zones,
    nodes: zones.length === seen.zones.length ? seen.nodes : sizes,
    marks: seen.marks.map((node) => ({ ...node, labels: { ...described.marks[0]?.labels, ...node.labels } })),
    remarks: [...described.remarks, ...seen.remarks],
  };
}

/** Nodes do not show their pool's autoscaling, so that of an earlier pool of the same name stays. */
function withAutoscaling(seen: PoolDraft, base: ClusterSpec): PoolDraft {
  const autoscaling = base.nodePools?.find(({ name }) => name === seen.name)?.autoscaling;
  if (autoscaling) return { ...seen, autoscaling };
  return { ...seen, remarks: [...seen.remarks, { code: 'pool-fixed-size', values: {} }] };
}

interface ClusterInput {
  nodes: SourceObject[];
  gcloud: SourceDocument[];
  /** The workloads to run on the cluster. */
  manifests: Manifest[];
  base: ClusterSpec;
  /** Whether the pools of `base` that the input does not name stay, as those of a Scenario document do. */
  keepsPools: boolean;
}

/** GKE names the nodes of an Autopilot cluster so, and those of a Standard one `gke-`. */
const isAutopilotNode = ({ object }: SourceObject): boolean => object.name.startsWith('gk3-');

/** A mode that a Scenario document states is the one to try. Otherwise a real cluster's replaces that of `base`. */
export function endsOnAutopilot({ nodes, gcloud, base, keepsPools }: Omit<ClusterInput, 'manifests'>): boolean {
  const isStated = keepsPools && (base.mode ?? base.nodePools) !== undefined;
  if (isStated || nodes.length + gcloud.length === 0) return base.mode === 'autopilot';
  return describesAutopilot(gcloud) || nodes.some(isAutopilotNode);
}

/** Of a real cluster, Autopilot takes only the zones and the version. */
function onAutopilot(
  { nodes, base, keepsPools }: ClusterInput,
  found: ClusterSettings | null,
  seen: PoolDraft[],
): ClusterSpec {
  const seenZones = [...new Set(seen.flatMap((draft) => draft.zones))].filter(Boolean).toSorted();
  const zones = found?.zones ?? (seenZones.length > 0 ? seenZones : base.zones);
  const stated = keepsPools ? base.kubernetesVersion : undefined;
  const kubernetesVersion = stated ?? found?.kubernetesVersion ?? versionOfNodes(nodes) ?? base.kubernetesVersion;
  const kept = omit(base, ['nodePools', 'profile', 'autoProvisioning', 'autoProvisioningZones', 'resourceLimits']);
  return {
    ...kept,
    ...(found?.defaultComputeClass && { defaultComputeClass: true }),
    mode: 'autopilot',
    zones,
    kubernetesVersion,
  };
}

function checkedCluster(raw: object, notes: ImportNote[]): ReturnType<typeof importCluster> {
  const checked = checkAgainst(clusterSpecSchema, raw);
  if (checked.ok) return { cluster: checked.value, notes };
  return {
    cluster: null,
    notes: checked.problems.map((problem) => noteAt(NOWHERE, { code: 'invalid', values: { problem } })),
  };
}

/** `base` with the pools and settings of a real cluster; null if the input has none. */
export function importCluster(given: ClusterInput): {
  cluster: ClusterSpec | null;
  notes: ImportNote[];
} {
  const { nodes, gcloud, manifests, keepsPools } = given;
  // A real cluster's prices are those of its zones, unless a Scenario document says otherwise.
  const base: ClusterSpec = keepsPools ? given.base : omit(given.base, ['mode', 'region']);
  if (nodes.length + gcloud.length === 0) return { cluster: null, notes: [] };
  const demands = demandsOf(manifests);
  const described = readGcloud(gcloud);
  const seen = poolsOfNodes(nodes, new Set(demands.pods.flatMap(({ spec }) => selectedValues(spec, LABEL.hostname))));
  if (endsOnAutopilot(given)) {
    const drafts = [...described.drafts, ...seen.drafts];
    const skipped = drafts.length > 0 ? [noteAt(NOWHERE, { code: 'autopilot-nodes', values: {} })] : [];
    return checkedCluster(onAutopilot({ ...given, base }, described.settings, drafts), [
      ...described.notes,
      ...skipped,
    ]);
  }
  const seenByName = new Map(seen.drafts.map((draft) => [draft.name, draft]));
  // A pool that is described twice counts once.
  const distinct = [...new Map(described.drafts.map((draft) => [draft.name, draft])).values()];
  const sized =
    nodes.length > 0
      ? distinct.map((draft) => withNodes(draft, seenByName.get(draft.name)))
      : withLikelySizes(distinct, described.nodeCount, demands);
  const drafts = new Map(sized.map((draft) => [draft.name, draft]));
  for (const draft of seen.drafts) if (!drafts.has(draft.name)) drafts.set(draft.name, withAutoscaling(draft, base));
  const finished = [...drafts.values()].map(finishPool);
  const pools = finished.flatMap(({ pool }) => pool ?? []);
  const notes = [...described.notes, ...finished.flatMap((each) => each.notes), ...seen.notes];
  if (pools.length === 0 && !described.settings) return { cluster: null, notes };

  const kept = keepsPools || pools.length === 0 ? (base.nodePools ?? []).filter(({ name }) => !drafts.has(name)) : [];
  const zones = [...new Set(pools.flatMap((pool) => pool.zones ?? []))].toSorted();
  // A version that a Scenario document states is the one to try, whatever the cluster has now.
  const stated = keepsPools ? base.kubernetesVersion : undefined;
  const found = described.settings?.kubernetesVersion ?? versionOfNodes(nodes);
  const cluster = {
    ...base,
    ...(zones.length > 0 && kept.length === 0 && { zones }),
    ...(described.settings && { autoProvisioningZones: undefined }),
    ...described.settings,
    mode: base.mode,
    kubernetesVersion: stated ?? found ?? base.kubernetesVersion,
    parameters: described.settings?.parameters
      ? { ...base.parameters, ...described.settings.parameters }
      : base.parameters,
    nodePools: kept.length + pools.length > 0 ? [...kept, ...pools] : undefined,
  };
  return checkedCluster(cluster, notes);
}
