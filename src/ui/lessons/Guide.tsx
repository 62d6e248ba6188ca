import { lazy, Suspense, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Control } from '../../scenario/lesson/lesson';
import type { Point } from '../../scenario/lesson/point';
import { ErrorBoundary } from '../layout/ErrorBoundary';
import { usePlayground } from '../store/store';
import { useText } from '../text';

// All that the rest of the page knows of lessons and challenges. Their panels are loaded on first use.

const LessonPanel = lazy(async () => ({ default: (await import('./LessonPanel')).LessonPanel }));
const ChallengePanel = lazy(async () => ({ default: (await import('./ChallengePanel')).ChallengePanel }));

/** What the guide is pointing at, so that a small screen can turn to it. */
export const usePointed = create<{ point: Point | null }>(() => ({ point: null }));

export const useGuessing = create<{ guessing: boolean }>(() => ({ guessing: false }));

/** Keeps what would give the answer away out of sight until the learner has made a prediction. */
export function AfterPrediction({ children }: { children: ReactNode }): ReactNode {
  const { lesson: text } = useText().lessons;
  return useGuessing(({ guessing }) => guessing) ? <p className="p-4 text-muted">{text.noPeeking}</p> : children;
}

export const useGuideKind = (): 'lesson' | 'challenge' | null =>
  usePlayground(({ scenario }) => (scenario.lesson ? 'lesson' : scenario.challenge ? 'challenge' : null));

/**
 * Whether any of these controls shows; with none named, whether those that no lesson can ask for do.
 * A challenge hides only the load, which a solution may not change.
 */
export function useShownControls(): (...controls: Control[]) => boolean {
  const lesson = usePlayground(({ scenario }) => scenario.lesson);
  const isChallenge = useGuideKind() === 'challenge';
  if (lesson) return (...controls) => controls.some((control) => lesson.controls?.includes(control));
  return (...controls) => !(isChallenge && controls.length === 1 && controls[0] === 'load');
}

/** A lesson that needs no controls gets their room, unless there is a fault to end. */
export const useHasControls = (): boolean =>
  usePlayground(
    ({ scenario: { lesson }, config }) => !lesson || Boolean(lesson.controls?.length) || Boolean(config?.faults.length),
  );

export function Guide(): ReactNode {
  const lesson = usePlayground(({ scenario }) => scenario.lesson);
  const challenge = usePlayground(({ scenario }) => scenario.challenge);
  const opened = usePlayground((state) => state.opened);
  return (
    <ErrorBoundary key={opened}>
      <Suspense>
        {lesson && <LessonPanel lesson={lesson} />}
        {challenge && <ChallengePanel challenge={challenge} />}
      </Suspense>
    </ErrorBoundary>
  );
}
