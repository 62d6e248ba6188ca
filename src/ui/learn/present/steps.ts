import { isAutoscalerAction } from '../../charts/timeline/markers';
import { nextDecision, pause, seek } from '../../state/commands';
import { usePlayground } from '../../state/store';

// Handles a presenter's remote. In a lesson it presses the lesson's buttons, so it has the same limits.

const press = (selector: string, position = 0): void =>
  document.querySelectorAll<HTMLElement>(selector)[position]?.click();

const isInLesson = (): boolean => document.querySelector('[data-lesson-forward], [data-lesson-back]') !== null;

export function stepForward(): void {
  if (isInLesson()) press('[data-lesson-forward]');
  else nextDecision();
}

export function stepBack(): void {
  if (isInLesson()) return press('[data-lesson-back]');
  const { decisions, time } = usePlayground.getState();
  pause();
  seek(decisions.findLast((decision) => decision.time < time && isAutoscalerAction(decision))?.time ?? 0);
}

export const chooseAnswer = ({ key }: KeyboardEvent): void => press('[data-lesson-answer]', Number(key) - 1);
