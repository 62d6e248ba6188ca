import { omit } from 'es-toolkit';
import { CHANGE_KINDS, type ChangeKind } from '../analysis/tune-all/edits';
import { STRESS_TESTS } from '../analysis/tune-all/stress';
import type { ClusterTuning } from '../analysis/tune-all/tune-all';
import { unknownValue } from '../kube/schema/problem';
import { writeExpectation, type Expectation } from '../scenario/expectation';
import type { CommandCatalog } from '../text/command-catalog';
import { describeCause } from '../text/explain/input';
import {
  describeEdits,
  describeRejection,
  describeSaving,
  describeTest,
  describeTotal,
  describeWarnings,
  titleOfChange,
} from '../text/explain/tune-all';
import { CommandError } from './errors';

export function readSkipped(lists: string[], t: CommandCatalog): ChangeKind[] {
  return lists
    .flatMap((list) => list.split(','))
    .map((name) => {
      const kind = CHANGE_KINDS.find((each) => each === name.trim());
      if (!kind) throw new CommandError(`--skip: ${describeCause(unknownValue(name, [...CHANGE_KINDS]), t)}`);
      return kind;
    });
}

/** As for `run --until`: later expectations are skipped, and windows end there. */
export const expectationsUntil = (expect: Expectation[], end: number): Expectation[] =>
  expect
    .filter(({ at, from = at ?? 0 }) => from <= end)
    .map((each) => (each.to !== undefined && each.to > end ? { ...each, to: end } : each));

export const jsonClusterTuning = (tuning: ClusterTuning): Record<string, unknown> => ({
  ...omit(tuning, ['today', 'scenario']),
  unmet: tuning.unmet.map(writeExpectation),
});

export function readableClusterTuning(tuning: ClusterTuning, { tuneAll: t }: CommandCatalog): string {
  const changes = tuning.changes.map((change) => [
    `${titleOfChange(change, t)}: ${describeSaving(change, t)}, ${t.risks[change.risk]} (${t.step(change.step)})`,
    ...describeEdits(change, t).map((line) => `  ${line}`),
    ...STRESS_TESTS.map((test) => `  - ${t.tests[test]}: ${describeTest(test, change.stress, tuning.stressToday, t)}`),
  ]);
  const rejected = tuning.rejected.map((rejection) => `  ${describeRejection(rejection, t)}`);
  return [
    [describeTotal(tuning, t), ...describeWarnings(tuning, t)],
    ...changes,
    ...(rejected.length > 0 ? [[`${t.leftOut}:`, ...rejected]] : []),
    [t.method],
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
