import { expect, test } from 'vitest';
import { createBudget, findRestraint } from './eviction-budget';

test.each([
  { name: 'a Job goes by its live pods', owner: { kind: 'Job', replicas: null }, restraint: null },
  {
    name: 'an owner of unknown size loses no pod',
    owner: { kind: 'ReplicaSet', replicas: null },
    restraint: 'tolerance',
  },
  {
    name: 'an owner that is already at half loses no more',
    owner: { kind: 'StatefulSet', replicas: 8 },
    restraint: 'tolerance',
  },
])('$name', ({ owner, restraint }) => {
  expect(findRestraint(createBudget(owner, { live: 4, running: 4 }, 2, 0.5), false)).toBe(restraint);
});
