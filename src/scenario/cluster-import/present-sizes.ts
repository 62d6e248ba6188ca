import { nodeShape, type NodeConfig } from '../../gke/node-shape';
import { LIMITS } from '../../kube/schema/limits';
import { DEFAULT_CLUSTER } from '../cluster-spec';
import { mayRunOn, nodesFor, roomOn, RULES, type Demands } from '../import/pod-demands';
import { initialTotal, spreadOver, totalLimitsOf } from '../pool-size';
import { finishPool, type PoolDraft } from './pool-draft';

// gcloud gives the size that each pool was made with, and the present size only of the whole cluster.

interface Share {
  draft: PoolDraft;
  size: number;
  min: number;
  max: number;
  /** The nodes needed by the pods that no other pool can take. */
  needed: number;
  /** Higher for a pool that is more likely to have changed its size. */
  likelihood: number;
}

const zonesOf = ({ zones }: PoolDraft): string[] => (zones.length > 0 ? zones : DEFAULT_CLUSTER.zones);

function sharesOf(drafts: PoolDraft[], { pods, daemons }: Demands): Share[] {
  const shapes = drafts.map((draft) => {
    const { pool } = finishPool(draft);
    return pool ? zonesOf(draft).map((zone) => nodeShape(pool as NodeConfig, zone, RULES)) : [];
  });
  const homes = pods.map((pod) => shapes.filter((zones) => zones.some((shape) => mayRunOn(pod, shape))));
  return drafts.map((draft, index) => {
    const [shape] = shapes[index] ?? [];
    const own = pods.filter((_, place) => homes[place]?.length === 1 && homes[place][0] === shapes[index]);
    const { autoscaling, nodes, name } = draft;
    const limits = autoscaling && totalLimitsOf(autoscaling, zonesOf(draft).length);
    return {
      draft,
      size: initialTotal({ name, nodes }, zonesOf(draft)),
      min: limits?.minNodes ?? 0,
      max: limits?.maxNodes ?? Infinity,
      needed: shape ? nodesFor(own, roomOn(shape, daemons)) : 0,
      likelihood: (shape?.taints.length === 0 ? 2 : 0) + (autoscaling ? 1 : 0),
    };
  });
}

/** Adds or removes one node at a time, in the pool where that is the most likely, until the sizes add up. */
function adjust(shares: Share[], total: number): void {
  const difference = total - shares.reduce((sum, { size }) => sum + size, 0);
  const step = Math.sign(difference);
  const isWanted = ({ size, needed }: Share): boolean => (step > 0 ? size < needed : size > Math.max(1, needed));
  for (let left = Math.min(Math.abs(difference), LIMITS.nodes + 1); left > 0; left--) {
    const movable = shares.filter(({ size, min, max }) => (step > 0 ? size < max : size > min));
    // A pool can be outside its limits, after a resize or a change to them.
    const [chosen] = (movable.length > 0 ? movable : shares.filter(({ size }) => size + step >= 0)).toSorted(
      (a, b) =>
        Number(isWanted(b)) - Number(isWanted(a)) || step * (b.likelihood - a.likelihood) || step * (a.size - b.size),
    );
    if (chosen) chosen.size += step;
  }
}

/** The pools at their likely present sizes. `total` is the number of nodes in the cluster, if it is known. */
export function withLikelySizes(drafts: PoolDraft[], total: number | undefined, demands: Demands): PoolDraft[] {
  const shares = sharesOf(drafts, demands);
  if (total !== undefined) adjust(shares, total);
  const isExact = total !== undefined && drafts.length === 1;
  return shares.map(({ draft, size }) =>
    draft.hasThatSize
      ? draft
      : {
          ...draft,
          nodes: spreadOver(size, zonesOf(draft)),
          fitPodsAtStart: total === undefined || undefined,
          remarks: isExact
            ? draft.remarks
            : [...draft.remarks, { code: 'pool-size-assumed', values: { total: total ?? null } }],
        },
  );
}
