import type { Node, World } from '../engine/cluster/world';
import type { Subject } from '../engine/history/decision';

const MOST_MATCHES = 8;

export interface Place {
  pool: string;
  slot: number;
}

export interface Match {
  subject: Subject;
  /** The position of the node, or of the pod's node. */
  place: Place | null;
}

function nodeOf({ nodes, pods }: World, { kind, name }: Subject): Node | null | undefined {
  return kind === 'node' ? nodes.get(name) : kind === 'pod' ? pods.get(name)?.node : null;
}

/** The objects whose names contain the text, an exact match first. */
export function findByName(world: World, typed: string): Match[] {
  const text = typed.trim().toLowerCase();
  if (text === '') return [];
  const named: [Subject['kind'], ReadonlyMap<string, unknown>][] = [
    ['workload', new Map([...world.workloads].filter(([, { system }]) => !system))],
    ['pool', world.pools],
    ['node', world.nodes],
    ['pod', world.pods],
  ];
  const subjects = named.flatMap(([kind, byName]): Subject[] => (byName.has(text) ? [{ kind, name: text }] : []));
  for (const [kind, byName] of named) {
    for (const name of byName.keys()) {
      if (subjects.length >= MOST_MATCHES) break;
      if (name !== text && name.includes(text)) subjects.push({ kind, name });
    }
  }
  return subjects.map((subject) => {
    const node = nodeOf(world, subject);
    return { subject, place: node ? { pool: node.pool.name, slot: node.slot } : null };
  });
}
