import { expect, test } from 'vitest';
import type { ClusterView } from '../../engine/views/views';
import { findByName } from './find-by-name';

const viewWith = (pods: { name: string }[] | null) =>
  ({
    workloads: [{ app: 'web' }],
    pools: [{ name: 'main' }],
    nodes: [
      { name: 'main-12', pods },
      { name: 'main-1', pods: pods && [] },
    ],
    pendingPods: [{ name: 'web-7d-2' }],
  }) as ClusterView;

test.each([
  { name: 'finds a workload and its pods', typed: ' WEB', found: ['workload web', 'pod web-7d-2', 'pod web-7d-1'] },
  { name: 'puts an exact match first', typed: 'main-1', found: ['node main-1', 'node main-12'] },
  { name: 'finds nothing for an unknown name', typed: 'db', found: [] },
  { name: 'finds nothing for no text', typed: ' ', found: [] },
])('search $name', ({ typed, found }) => {
  expect(findByName(viewWith([{ name: 'web-7d-1' }]), typed).map(({ kind, name }) => `${kind} ${name}`)).toEqual(found);
});

test('search offers an unknown name as a pod where pods are not listed', () => {
  expect(findByName(viewWith(null), 'web-7d-1')).toEqual([{ kind: 'pod', name: 'web-7d-1' }]);
});
