import type { Problem } from '../../../kube/schema/problem';
import { describeProblem } from '../../../text/explain/input';
import { currentFullText } from '../../state/full-text';
import { useRefusal } from '../../state/refusal';
import { showToast } from './toasts';

function announce({ problem }: { problem: Problem | null }): void {
  if (!problem) return;
  const t = currentFullText();
  // Must replace any confirmation toast that the caller shows.
  queueMicrotask(() => showToast({ message: t.shell.saved.refused(describeProblem(problem, t)), lasting: true }));
}

export function announceRefusals(): void {
  announce(useRefusal.getState());
  useRefusal.subscribe(announce);
}
