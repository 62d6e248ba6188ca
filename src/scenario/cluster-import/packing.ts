import { nodeShape, type NodeShape } from '../../gke/node-shape';
import { LABEL } from '../../kube/well-known';
import { DEFAULT_CLUSTER, DEFAULT_MACHINE_TYPE, type ClusterSpec } from '../cluster-spec';
import { gpusOf, mayRunOn, roomOn, RULES, sharesOf, type Demand, type Room } from '../import/pod-demands';
import { domainsNeeded } from '../import/pod-domains';
import { initialSize } from '../pool-size';

// Finds a node for every pod by its requests, selectors and tolerations.

export interface StartingNode {
  name: string;
  shape: NodeShape;
}

/** The name of each pod's node, by app. */
export type Places = Map<string, string[]>;

export function startingNodes({ nodePools = [], zones = DEFAULT_CLUSTER.zones }: ClusterSpec): StartingNode[] {
  return nodePools.flatMap((pool) => {
    const { machineType = DEFAULT_MACHINE_TYPE, zones: own = zones, initialNodes = [] } = pool;
    const shapes = own.flatMap((zone) => {
      const marks = initialNodes.filter((each) => each.zone === zone);
      return Array.from({ length: initialSize(pool, own, zone) }, (_, index) => {
        const labels = { ...pool.labels, ...marks[index]?.labels };
        const taints = [...(pool.taints ?? []), ...(marks[index]?.taints ?? [])];
        return nodeShape({ ...pool, machineType, labels, taints }, zone, RULES);
      });
    });
    return shapes.map((shape, index) => ({ name: `${pool.name}-${index + 1}`, shape }));
  });
}

export interface Packing {
  nodes: StartingNode[];
  daemons: Demand[];
  /** In the order in which they are placed, after those of `known`. */
  pods: Demand[];
  known: Places;
  /** Each pod goes to the node with the most room for it, as the scheduler prefers, or with the least. */
  prefers: 'emptiest' | 'fullest';
  /** How much of each node's CPU and memory may be taken. */
  usable?: number;
}

/** Null if a pod is left without a node. */
export function pack({ nodes, daemons, pods, known, prefers, usable = 1 }: Packing): Places | null {
  const bins = nodes.map(({ name, shape }) => {
    const room = roomOn(shape, daemons);
    return { name, shape, room: { ...room, cpuMilli: usable * room.cpuMilli, memoryBytes: usable * room.memoryBytes } };
  });
  const places: Places = new Map();
  for (const pod of pods.toSorted((a, b) => Number(known.has(b.app)) - Number(known.has(a.app)))) {
    const { app, requests, count } = pod;
    const allowed = bins.filter(({ shape }) => mayRunOn(pod, shape));
    const spreads = prefers === 'emptiest' || domainsNeeded(pod, pods, LABEL.hostname) > 1;
    const shareOf = ({ room }: { room: Room }): number => Math.max(...sharesOf(requests, room));
    const siblings = new Map<string, number>();
    const names: string[] = [];
    for (let index = 0; index < count; index++) {
      const given = known.get(app)?.[index];
      const [best] = (given ? bins.filter(({ name }) => name === given) : allowed)
        .map((bin) => ({ bin, share: shareOf(bin), others: spreads ? (siblings.get(bin.name) ?? 0) : 0 }))
        .filter(({ share }) => share <= 1)
        .toSorted((a, b) => a.others - b.others || (prefers === 'emptiest' ? a.share - b.share : b.share - a.share));
      if (!best) return null;
      const { name, room } = best.bin;
      room.cpuMilli -= requests.cpuMilli;
      room.memoryBytes -= requests.memoryBytes;
      room.gpus -= gpusOf(requests);
      room.pods--;
      siblings.set(name, (siblings.get(name) ?? 0) + 1);
      names.push(name);
    }
    places.set(app, names);
  }
  return places;
}
