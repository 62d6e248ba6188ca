import assert from 'node:assert/strict';
import { activeBackoff, backOff, type FailureCause } from '../../../src/engine/ca/backoff';
import { Deadlines } from '../../../src/engine/ca/deadlines';
import { describeGroup } from '../../../src/engine/ca/pool-groups';
import { optionsOf } from '../../../src/engine/ca-gke/options';
import type { Pool } from '../../../src/engine/cluster/world';
import { startRun } from '../../../src/engine/simulation';
import { scenarioOf } from './scenario';

interface BackoffCase {
  groups: (Pick<Pool['spec'], 'machineType' | 'spot' | 'gpu'> & { zone: string; auto: boolean })[];
  /** `fail` is the index of the group whose scale-up fails at that second. */
  steps: { at: number; fail?: number; cause?: FailureCause }[];
  /** After each step, the groups that are backed off. */
  expect: number[][];
}

export function check(recorded: BackoffCase): void {
  const world = startRun(scenarioOf({ cluster: { systemPods: 'none' } }));
  const groups = recorded.groups.map(({ zone, auto, ...machine }, index) =>
    describeGroup(
      world,
      { spec: { name: `pool-${index}`, zones: [zone], ...machine }, autoProvisioned: auto },
      zone,
      [],
    ),
  );
  const actual = recorded.steps.map(({ at, fail = -1, cause }) => {
    const scan = { memory: world.ca.memory, options: optionsOf(world), clock: new Deadlines(at) };
    if (groups[fail] && cause) backOff(scan, groups[fail], cause);
    return groups.flatMap((group, index) => (activeBackoff(scan, group) ? index : []));
  });
  assert.deepEqual(actual, recorded.expect);
}
