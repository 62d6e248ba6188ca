import { expect, test } from 'vitest';
import { resolveRules } from '../../gke/rules';
import { ANNOTATION } from '../../kube/well-known';
import { createPodShape } from '../cluster/placement';
import { BudgetLedger } from './budgets';
import { Deadlines } from './deadlines';
import { findPodsToMove } from './drain-rules';

const NOW = 4000;
const unsafe = { [ANNOTATION.safeToEvict]: 'false' };

// The rules that no recorded case reaches.
test.each([
  { name: 'blocks for a pod whose owner is missing', replicas: null, outcome: 'ControllerNotFound' },
  {
    name: 'blocks below the fewest replicas',
    replicas: 2,
    options: { caMinReplicas: 3 },
    outcome: 'MinReplicasReached',
  },
  { name: 'moves at the fewest replicas', replicas: 3, options: { caMinReplicas: 3 }, outcome: 'moves' },
  { name: 'still moves a pod 30 s past its grace period', deletedAt: NOW - 60, outcome: 'moves' },
  {
    name: 'ignores one that has been terminating for longer',
    deletedAt: NOW - 61,
    shape: { owner: null },
    outcome: 'ignored',
  },
  {
    name: 'blocks for a young kube-system pod',
    createdAt: NOW - 3599,
    shape: { namespace: 'kube-system' },
    outcome: 'UnmovableKubeSystemPod',
  },
  {
    name: 'moves an old one, whatever its annotation',
    shape: { namespace: 'kube-system', annotations: unsafe },
    outcome: 'moves',
  },
  {
    name: 'heeds that annotation when kube-system pods never block',
    shape: { namespace: 'kube-system', annotations: unsafe },
    options: { caSystemPodsBlock: 'never' },
    outcome: 'NotSafeToEvictAnnotation',
  },
  {
    name: 'moves the pod of a custom controller when that is allowed',
    shape: { owner: { kind: 'Rollout', name: 'web' } },
    options: { caCustomControllersBlock: false },
    outcome: 'moves',
  },
])('a drain $name', ({ replicas = 1, options, shape, createdAt = 0, deletedAt = null, outcome }) => {
  const owner = { kind: 'ReplicaSet', name: 'web' };
  const fields = { app: 'web', namespace: 'default', labels: {}, annotations: {}, owner, spec: { containers: [] } };
  const pod = { name: 'web-1', shape: createPodShape({ ...fields, ...shape }), createdAt, deletedAt };
  const result = findPodsToMove([pod], {
    host: { ownerReplicas: () => replicas },
    options: resolveRules('gke-2026', options),
    clock: new Deadlines(NOW),
    budgets: new BudgetLedger({ budgets: () => ({ isEmpty: true, covering: () => [] }) }),
  });
  expect(result.reason ?? (result.length > 0 ? 'moves' : 'ignored')).toBe(outcome);
});
