import { describeProblem } from '../../../text/explain/input';
import { useRefusal } from '../../state/refusal';
import { currentText } from '../../state/text';
import { showToast } from './toasts';

export function announceRefusals(): void {
  useRefusal.subscribe(({ problem }) => {
    if (!problem) return;
    const t = currentText();
    // Must replace any confirmation toast that the caller shows.
    queueMicrotask(() => showToast({ message: t.shell.saved.refused(describeProblem(problem, t)), lasting: true }));
  });
}
