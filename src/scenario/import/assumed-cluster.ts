import { nodeShape } from '../../gke/node-shape';
import type { Manifest } from '../../kube/kinds';
import { LABEL } from '../../kube/well-known';
import { tagChange } from '../actions';
import { isSteady } from '../cluster-import/snapshot-load';
import { DEFAULT_CLUSTER, DEFAULT_MACHINE_TYPE, DEFAULT_POOL, type ClusterSpec, type PoolSpec } from '../cluster-spec';
import { initialTotal, limitFields, nodeLimitsOf } from '../pool-size';
import type { Scenario } from '../scenario';
import type { Settings } from '../scenario-document';
import { noteAt, NOWHERE, type ImportNote } from './notes';
import { demandsOf, mayRunOn, nodesFor, roomOn, RULES, sharesOf, type Demand } from './pod-demands';
import { domainsNeeded } from './pod-domains';

/**
 * A Scenario document without pools means the default one, unless that leaves imported pods Pending even at its largest
 * and the document does nothing that could give them a place.
 */
export function keepsDefaultPool({ cluster, timeline }: Settings, manifests: Manifest[]): boolean {
  const changesNodes = timeline.map(tagChange).some(({ kind }) => ['pool', 'cluster', 'label'].includes(kind));
  if (cluster.nodePools || cluster.autoProvisioning || changesNodes) return true;
  const { zones = DEFAULT_CLUSTER.zones } = cluster;
  const { pods, daemons } = demandsOf(manifests);
  const shapes = zones.map((zone) => nodeShape({ ...DEFAULT_POOL, machineType: DEFAULT_MACHINE_TYPE }, zone, RULES));
  const mostNodes = DEFAULT_POOL.autoscaling.maxNodes * zones.length;
  const hasPlace = (pod: Demand): boolean =>
    shapes.some((shape) => mayRunOn(pod, shape) && Math.max(...sharesOf(pod.requests, roomOn(shape, daemons))) <= 1) &&
    domainsNeeded(pod, pods, LABEL.hostname) <= mostNodes &&
    // A spread is met by a single zone.
    domainsNeeded(pod, pods, LABEL.zone, 1) <= zones.length;
  return pods.every(hasPlace) && shapes.every((shape) => nodesFor(pods, roomOn(shape, daemons)) <= mostNodes);
}

/** The size is our guess, so the cluster autoscaler must not evict pods to correct it. */
function withSizeAsMinimum(pool: PoolSpec, zones: string[], most: number): PoolSpec {
  const limits = nodeLimitsOf(pool.autoscaling ?? {});
  const size = Math.min(most, initialTotal(pool, zones));
  return {
    ...pool,
    autoscaling: limitFields({ ...limits, minNodes: limits.total ? size : Math.floor(size / zones.length) }),
  };
}

const isLeftAlone = ({ timeline, apps }: Scenario): boolean =>
  timeline.length === 0 && Object.values(apps).every(({ load }) => !load || isSteady(load));

interface Assumption {
  /** The scenario's, with the pools that suit its manifests. */
  cluster: ClusterSpec;
  /** False for a scenario file alone, whose default pool is exactly the documented one. */
  isImport: boolean;
}

/** Runs last, as measurements decide whether the load is steady. */
export function assumeCluster(
  scenario: Scenario,
  { cluster, isImport }: Assumption,
): { cluster: ClusterSpec; notes: ImportNote[] } {
  if (scenario.cluster.nodePools || scenario.cluster.mode === 'autopilot')
    return { cluster: scenario.cluster, notes: [] };
  const { nodePools: sized = [DEFAULT_POOL], zones = DEFAULT_CLUSTER.zones } = cluster;
  const isHeld = isImport && isLeftAlone(scenario);
  // The nodes that were added for a Job may go when it ends.
  const hasJobs = scenario.manifests.some(({ kind }) => kind === 'Job');
  const mostHeld = (index: number): number =>
    !hasJobs ? Infinity : index === 0 ? DEFAULT_POOL.nodes * zones.length : 0;
  const nodePools = isHeld ? sized.map((pool, index) => withSizeAsMinimum(pool, zones, mostHeld(index))) : sized;
  return {
    cluster:
      isHeld || cluster.nodePools
        ? { ...cluster, nodePools: nodePools.map((pool) => ({ ...pool, assumed: true })) }
        : cluster,
    notes: nodePools.map((pool) => noteAt(NOWHERE, { code: 'assumed-cluster', values: { pool, zones } })),
  };
}
