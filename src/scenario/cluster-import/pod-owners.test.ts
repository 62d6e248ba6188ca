import { expect, test } from 'vitest';
import { groupByOwner } from './pod-owners';

test.each([
  ['Job', 63, ''],
  ['Job', 56, ''],
  ['CronJob', 52, '-29540160'],
  ['CronJob', 20, '-29540160'],
])('a pod of an indexed %s with a name of %i characters is matched', (kind, length, time) => {
  const workload = { kind, metadata: { name: 'nightly-report-'.repeat(5).slice(0, length - 1) + 'z' } };
  const row = { pod: `${(workload.metadata.name + time).slice(0, 54)}-12-x2kqp`, namespace: undefined };
  expect(groupByOwner([row], [workload]).groups.get(workload)).toEqual([row]);
});
