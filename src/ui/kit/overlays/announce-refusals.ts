import { describeProblem } from '../../../text/explain/input';
import { useRefusal } from '../../state/refusal';
import { currentText } from '../../state/text';
import { showToast } from './toasts';

export function announceRefusals(): void {
  useRefusal.subscribe(({ problem }) => {
    if (!problem) return;
    const t = currentText();
    // It must replace any toast with which the caller confirms the edit.
    queueMicrotask(() => showToast({ message: t.shell.saved.refused(describeProblem(problem, t)), lasting: true }));
  });
}
