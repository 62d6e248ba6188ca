import type { World } from '../engine/cluster/world';
import type { Subject } from '../engine/history/decision';

const MOST_MATCHES = 8;

/** The objects whose names contain the text, an exact match first. */
export function findByName(world: World, typed: string): Subject[] {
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
  return subjects;
}
