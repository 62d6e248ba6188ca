import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import { ErrorBoundary } from '../../kit/ErrorBoundary';
import { useGuessing } from '../../state/guide';
import { setFolded } from '../../state/panels';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { useAuthoring } from './author/authoring';

// The panels of lessons and challenges are loaded on first use.

const LessonPanel = lazy(async () => ({ default: (await import('./LessonPanel')).LessonPanel }));
const ChallengePanel = lazy(async () => ({ default: (await import('./ChallengePanel')).ChallengePanel }));
const Heading = lazy(async () => ({ default: (await import('./PhoneHeading')).PhoneHeading }));
const Bar = lazy(async () => ({ default: (await import('./author/AuthorBar')).AuthorBar }));

/** Hides its children until the learner has made a prediction, as they would reveal the answer. */
export function AfterPrediction({ children }: { children: ReactNode }): ReactNode {
  const text = useText().why;
  return useGuessing(({ guessing }) => guessing) ? <p className="p-4 text-muted">{text.noPeeking}</p> : children;
}

export function Guide(): ReactNode {
  const lesson = usePlayground(({ scenario }) => scenario.lesson);
  const challenge = usePlayground(({ scenario }) => scenario.challenge);
  const opened = usePlayground((state) => state.opened);
  const isGuided = Boolean(lesson ?? challenge);
  useEffect(() => {
    if (isGuided) setFolded('side', false);
  }, [isGuided, opened]);
  return (
    <ErrorBoundary key={opened}>
      <Suspense>
        {lesson && <LessonPanel lesson={lesson} />}
        {challenge && <ChallengePanel challenge={challenge} />}
      </Suspense>
    </ErrorBoundary>
  );
}

/** Takes the scenario's place in a phone's top bar. */
export const GuideHeading = (): ReactNode => (
  <Suspense>
    <Heading />
  </Suspense>
);

export function Authoring(): ReactNode {
  return <Suspense>{useAuthoring(({ mode }) => mode !== null) && <Bar />}</Suspense>;
}
