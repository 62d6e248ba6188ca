import type { Subject } from '../../engine/history/decision';
import type { ClusterView } from '../../engine/views/views';

const MOST_MATCHES = 8;

/** What has the text in its name, an exact match first. */
export function findByName({ workloads, pools, nodes, pendingPods }: ClusterView, typed: string): Subject[] {
  const text = typed.trim().toLowerCase();
  if (text === '') return [];
  const among = (kind: Subject['kind'], named: { name: string }[]): Subject[] =>
    named.filter(({ name }) => name.includes(text)).map(({ name }) => ({ kind, name }));
  const matches = [
    ...among(
      'workload',
      workloads.map(({ app }) => ({ name: app })),
    ),
    ...among('pool', pools),
    ...among('node', nodes),
    ...among('pod', [...pendingPods, ...nodes.flatMap(({ pods }) => pods ?? [])]),
  ];
  // A large cluster's pods are not sent to the page, but the engine can still explain one by its full name.
  if (matches.length === 0 && nodes.some(({ pods }) => pods === null)) return [{ kind: 'pod', name: text }];
  return matches
    .toSorted((one, other) => Number(other.name === text) - Number(one.name === text))
    .slice(0, MOST_MATCHES);
}
