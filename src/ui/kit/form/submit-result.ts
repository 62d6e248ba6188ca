import type { Change } from '../../../scenario/actions';
import { checkChange, type Problem } from '../../../scenario/validate';
import type { Catalog } from '../../../text/catalog';
import { describeCause } from '../../../text/explain/input';
import type { FieldProblem } from './context';
import type { Path } from './draft';

/** What applying a form would do, or why it cannot be applied. */
export type SubmitResult =
  | { ok: true; changes: Change[]; afterwards?: () => void }
  | { ok: false; problems: FieldProblem[] };

export const refusedAt = (path: Path, message: string): SubmitResult => ({ ok: false, problems: [{ path, message }] });

/** `place` finds the field of the draft that each problem belongs to. */
export function refused(problems: Problem[], t: Catalog, place: (path: Path) => Path = (path) => path): SubmitResult {
  const worded = problems.map((problem) => ({
    path: place(problem.path),
    message: describeCause(problem, t),
  }));
  return { ok: false, problems: worded };
}

/** For a draft that is itself the body of one change. */
export function checkedChange(kind: string, body: unknown, t: Catalog): SubmitResult {
  const change = checkChange({ [kind]: body });
  return change.ok ? { ok: true, changes: [change.value] } : refused(change.problems, t, (path) => path.slice(1));
}

/** The changes of all the parts, or all their problems. */
export function combined(outcomes: SubmitResult[], afterwards?: () => void): SubmitResult {
  const problems = outcomes.flatMap((outcome) => (outcome.ok ? [] : outcome.problems));
  const changes = outcomes.flatMap((outcome) => (outcome.ok ? outcome.changes : []));
  return problems.length > 0 ? { ok: false, problems } : { ok: true, changes, afterwards };
}
