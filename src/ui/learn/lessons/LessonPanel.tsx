import { clsx } from 'clsx';
import { ArrowLeft, PartyPopper, Signpost } from 'lucide-react';
import { use, useEffect, useRef, type ReactNode } from 'react';
import type { Lesson } from '../../../scenario/lesson/lesson';
import { parsePoint } from '../../../scenario/lesson/point';
import { openingTexts } from '../../../scenario/lesson/figures';
import { attemptAt } from '../../../scenario/lesson/path';
import type { TimedStep } from '../../../scenario/lesson/script';
import type { Catalog } from '../../../text/catalog';
import { formatClock } from '../../../text/format';
import { Button, IconButton } from '../../kit/Button';
import { useGuessing } from '../../state/guide';
import { usePhone } from '../../state/hooks/use-phone';
import { showInSheet } from '../../state/panels';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { Callout, GuideFrame, leaveGuide } from './GuideFrame';
import { moveAfter } from './move-after';
import { Sheet } from './sheet';
import { Prose } from './Prose';
import { Outcome, PredictionField, TaskCard, TrialList } from './StepParts';
import { Figures } from './Figures';
import {
  followLesson,
  goToStep,
  nextStep,
  openDetour,
  returnToLesson,
  runStep,
  runTrial,
  skipAhead,
} from './lesson-flow';
import { useLesson, type LessonState } from './lesson-state';
import { useStray } from './use-stray';
import { showHandIn } from '../room/dialogs';
import { usePointer } from './use-pointer';

/** What the main button does. Without `run`, `waitsFor` says what the learner must do first. */
interface Move {
  label: string;
  run?: () => void;
  waitsFor?: string;
}

function moveIn(step: TimedStep, state: LessonState & { acted: boolean }, t: Catalog): Move {
  const { lesson: text } = t.lessons;
  const { phase, index, steps, results, tried, choice, acted } = state;
  const onward = { label: index < steps.length - 1 ? text.next : text.finish, run: nextStep };
  if (phase === 'running') return { label: text.skip, run: skipAhead };
  if (results.some(({ holds }) => !holds)) return { label: text.retry, run: () => goToStep(index) };
  const untried = step.trials?.findIndex((_, trial) => !tried.includes(trial)) ?? -1;
  if (untried >= 0) return { label: tried.length > 0 ? text.tryNext : text.tryFirst, run: () => runTrial(untried) };
  const isTextOnly = [step.until, step.predict, step.check, step.explain].every((part) => part === undefined);
  if (phase === 'checked' || isTextOnly) return onward;
  const label = step.to > step.from ? text.run(formatClock(step.to)) : text.reveal;
  if (step.task && !acted) return { label, waitsFor: text.actFirst };
  return step.predict && choice === null ? { label, waitsFor: text.chooseFirst } : { label, run: runStep };
}

function StepBar(): ReactNode {
  const { lesson: text } = useFullText().lessons;
  const { steps, index, phase } = useLesson();
  return (
    <div className="flex shrink-0 flex-wrap gap-x-1 px-4.5">
      {steps.map((_, each) => (
        <button
          key={each}
          type="button"
          aria-label={text.goToStep(each + 1)}
          aria-current={each === index && 'step'}
          className="group -mt-1.5 h-6 min-w-6 flex-1"
          onClick={() => goToStep(each)}
        >
          <span
            className={clsx(
              'block h-1 rounded-full group-hover:h-1.5',
              phase === 'finished' ? 'bg-good' : each <= index ? 'bg-accent' : 'bg-line',
            )}
          />
        </button>
      ))}
    </div>
  );
}

/** The clock, where a phone has no room for playback. */
function Moment(): ReactNode {
  const time = usePlayground((state) => state.time);
  const isSeeking = usePlayground(({ seekingTo }) => seekingTo !== null);
  return (
    <p data-time={time} aria-busy={isSeeking} className="flex-1 text-center text-base font-semibold tabular-nums">
      {formatClock(time)}
    </p>
  );
}

function Finished(): ReactNode {
  const { lesson: text, handIn } = useFullText().lessons;
  const { steps, guesses: chosen } = useLesson();
  const guesses = steps.flatMap(({ predict }, index) =>
    predict && index in chosen ? [chosen[index] === predict.answer - 1] : [],
  );
  return (
    <>
      <Callout tone="good">
        <h3 className="flex items-center gap-2 text-[1rem] font-semibold text-good-ink">
          <PartyPopper aria-hidden className="size-5" />
          {text.finished}
        </h3>
        {guesses.length > 0 && <p>{text.score(guesses.filter(Boolean).length, guesses.length)}</p>}
      </Callout>
      <Button onClick={leaveGuide}>{text.explore}</Button>
      <Button onClick={showHandIn}>{handIn}</Button>
    </>
  );
}

export function LessonPanel({ lesson }: { lesson: Lesson }): ReactNode {
  const t = useFullText();
  const { lesson: text } = t.lessons;
  useEffect(() => followLesson(lesson), [lesson]);
  const state = useLesson();
  const { steps, index, phase, trial } = state;
  const step = state.of?.lesson === lesson ? steps[index] : undefined;
  const acted = usePlayground(({ scenario }) => step !== undefined && attemptAt(scenario.timeline, step).length > 0);
  const stray = useStray();
  usePointer(phase === 'finished' || stray ? undefined : step?.point);
  const guessing = phase === 'asking' && stray !== 'changed' && step?.predict !== undefined && state.choice === null;
  useEffect(() => {
    useGuessing.setState({ guessing });
    return () => useGuessing.setState({ guessing: false });
  }, [guessing]);
  const body = useRef<HTMLDivElement>(null);
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (phase === 'checked') outcome.current?.scrollIntoView({ block: 'nearest' });
    else if (phase === 'asking') body.current?.scrollTo({ top: 0 });
  }, [phase, index, trial]);
  // A phone shows what the step points at while it runs, and returns to the text afterwards.
  const pointed = parsePoint(step?.point ?? '')?.kind;
  useEffect(() => showInSheet(phase === 'running' && pointed === 'chart' ? 'charts' : null), [phase, index, pointed]);
  const isPhone = usePhone();
  const isTextHidden = Boolean(use(Sheet)?.content);
  if (!step) return null;

  const next: Move = phase === 'finished' ? moveAfter(lesson.id, t) : moveIn(step, { ...state, acted }, t);
  // What the button waits for is in the text, which a phone may have swapped for the controls.
  const onPath = !next.run && isTextHidden ? { label: text.expand, run: () => showInSheet(null) } : next;
  const move: Move = stray ? { label: text.backToLesson, run: returnToLesson } : onPath;
  const isOpen = phase !== 'finished' && !stray;
  const back = (
    <IconButton
      icon={ArrowLeft}
      label={text.back}
      variant={isPhone ? 'outline' : 'ghost'}
      data-lesson-back
      disabled={index === 0 && phase === 'asking'}
      onClick={() => goToStep(phase === 'asking' ? index - 1 : index)}
    />
  );
  const prediction = isOpen && step.predict && <PredictionField prediction={step.predict} />;
  // On a phone, a pinned question would cover a task that is still to do.
  const isPinned = phase !== 'checked' && !(isPhone && step.task && !acted);
  const footer = (
    <>
      {isPhone ? <Moment /> : <p className="flex-1 text-right text-xs text-muted">{move.waitsFor}</p>}
      {/* One button for all moves, never `disabled`, so that it keeps the keyboard focus. */}
      <Button
        variant="primary"
        data-lesson-forward={move.run ? true : undefined}
        data-phase={phase}
        aria-disabled={!move.run}
        className="aria-disabled:opacity-40"
        onClick={move.run}
      >
        {move.label}
      </Button>
    </>
  );
  return (
    <Figures texts={openingTexts(step)} at={step.from}>
      <GuideFrame
        label={text.region}
        eyebrow={text.position(index + 1, steps.length)}
        title={lesson.title}
        belowTitle={<StepBar />}
        question={isPinned && prediction}
        back={back}
        footer={footer}
        bodyRef={body}
      >
        <div aria-live="polite" className="flex flex-col gap-3">
          {phase === 'finished' && <Finished />}
          {stray && (
            <Callout tone="warning" title={text.stray[stray].title}>
              {text.stray[stray].help}
            </Callout>
          )}
          {isOpen && <Prose words={step.say} />}
        </div>
        {isOpen && step.task && <TaskCard task={step.task} acted={acted} />}
        {!isPinned && prediction}
        {isOpen && step.trials && <TrialList trials={step.trials} />}
        <div ref={outcome} role="status" className="flex scroll-my-3 flex-col gap-3 empty:-mt-3">
          {isOpen && phase === 'checked' && <Outcome step={step} />}
        </div>
        {isOpen && state.detour && (
          <Button
            variant="ghost"
            size="small"
            icon={Signpost}
            className="-ml-2 self-start max-lg:h-11"
            onClick={openDetour}
          >
            {text.openDetour}
          </Button>
        )}
      </GuideFrame>
    </Figures>
  );
}
