import { clsx } from 'clsx';
import { Check, Play, SlidersHorizontal, WandSparkles } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import type { Prediction, Step, Trial } from '../../../scenario/lesson/lesson';
import type { TimedStep } from '../../../scenario/lesson/script';
import { describeCheck } from '../../../text/explain/lessons';
import { Button } from '../../kit/Button';
import { showSideTab } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { Callout, Verdict } from './GuideFrame';
import { InlineText, Prose, useWords } from './Prose';
import { Figures } from './Figures';
import { choose, doTask, runAsWritten, runTrial } from './lesson-flow';
import { useLesson, wentAsWritten } from './lesson-state';

const ROW = 'flex min-h-8 max-lg:min-h-11 items-center gap-2 rounded-lg border px-2.5 py-1 text-left wrap-anywhere';

/** On a phone the inspector shares the sheet with the lesson. */
function OpenControls(): ReactNode {
  const { lesson: text } = useFullText().lessons;
  const hasControls = usePlayground(({ scenario }) => Boolean(scenario.lesson?.controls?.length));
  return (
    hasControls && (
      <Button icon={SlidersHorizontal} className="h-11 lg:hidden" onClick={() => showSideTab('inspect')}>
        {text.showControls}
      </Button>
    )
  );
}

export function TaskCard({ task, acted }: { task: NonNullable<Step['task']>; acted: boolean }): ReactNode {
  const { lesson: text } = useFullText().lessons;
  const asking = useLesson(({ phase }) => phase === 'asking');
  return (
    <Callout tone="accent">
      <div className="flex items-center justify-between gap-2">
        <h3 className="flex items-center gap-1.5 font-semibold text-accent-ink">
          {acted && <Check aria-hidden className="size-4" />}
          {acted ? text.acted : text.task}
        </h3>
        {asking && (
          <Button size="small" icon={WandSparkles} data-lesson-forward={acted ? undefined : true} onClick={doTask}>
            {text.doForMe}
          </Button>
        )}
      </div>
      <Prose words={task.say} />
      {asking && <OpenControls />}
    </Callout>
  );
}

export function PredictionField({ prediction: { question, choices, answer } }: { prediction: Prediction }): ReactNode {
  const words = useWords();
  const name = useId();
  const { choice, phase } = useLesson();
  const revealed = useLesson(wentAsWritten);
  const isBrief = choices.every((each) => words(each).length <= 7);
  return (
    <fieldset disabled={phase !== 'asking'} className="min-w-0">
      <legend className="mb-1.5 font-semibold wrap-anywhere">
        <InlineText text={words(question)} />
      </legend>
      <div
        className={clsx(
          'gap-1.5',
          isBrief ? 'flex flex-wrap *:flex-1 *:whitespace-nowrap' : 'grid max-lg:grid-cols-2 max-lg:text-sm/4',
        )}
      >
        {choices.map((each, index) => (
          <label
            key={index}
            className={clsx(
              ROW,
              revealed && index === answer - 1
                ? 'border-good bg-good-soft'
                : index === choice
                  ? 'border-accent bg-accent-soft'
                  : phase === 'asking' && 'cursor-pointer hover:border-line-strong',
            )}
          >
            <input
              type="radio"
              name={name}
              data-lesson-answer
              className="size-3.5 shrink-0 accent-accent"
              checked={index === choice}
              onChange={() => choose(index)}
            />
            <span>
              <InlineText text={words(each)} />
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function TrialList({ trials }: { trials: Trial[] }): ReactNode {
  const { lesson: text } = useFullText().lessons;
  const words = useWords();
  const { trial, tried } = useLesson();
  return (
    <div role="group" aria-label={text.trials} className="flex flex-col gap-1.5">
      <h3 className="font-semibold">{text.trials}</h3>
      {trials.map(({ label }, index) => (
        <button
          key={index}
          type="button"
          data-lesson-answer
          aria-pressed={index === trial}
          className={clsx(ROW, 'hover:border-line-strong aria-pressed:border-accent aria-pressed:bg-accent-soft')}
          onClick={() => runTrial(index)}
        >
          {tried.includes(index) ? (
            <Check role="img" aria-hidden={false} aria-label={text.tried} className="size-4 shrink-0 text-good-ink" />
          ) : (
            <Play aria-hidden className="size-4 shrink-0 text-accent-ink" />
          )}
          <span>
            <InlineText text={words(label)} />
          </span>
        </button>
      ))}
    </div>
  );
}

const MOST_DIFFERENCES = 4;

/** The explanation describes the lesson's own run, so it is shown only if the learner's has the same figures. */
export function Outcome({ step }: { step: TimedStep }): ReactNode {
  const t = useFullText();
  const { lesson: text } = t.lessons;
  const words = useWords();
  const state = useLesson();
  const { results, differences, choice, trial } = state;
  const { predict } = step;
  const chosen = trial === null ? undefined : step.trials?.[trial];
  const explanation = chosen?.explain ?? step.explain;
  const isRight = predict && choice === predict.answer - 1;
  const answer = words(predict?.choices[predict.answer - 1] ?? '').replaceAll('`', '');
  const seen = [...results, ...differences.slice(0, MOST_DIFFERENCES)];
  return (
    <>
      {wentAsWritten(state) ? (
        (explanation ?? predict) !== undefined && (
          <Callout tone={isRight ? 'good' : 'plain'} title={predict && (isRight ? text.right : text.wrong(answer))}>
            <Figures texts={[explanation]} at={step.to} after={(chosen ?? step.task)?.do}>
              {explanation !== undefined && <Prose words={explanation} />}
            </Figures>
          </Callout>
        )
      ) : (
        <Callout tone="warning">
          <p>{differences.length > 0 ? text.ownWay : text.differs}</p>
          {step.task && <Button onClick={runAsWritten}>{text.runAsWritten}</Button>}
        </Callout>
      )}
      {seen.length > 0 && (
        <div>
          <h3 className="mb-1 text-xs font-semibold text-muted">{text.seen}</h3>
          <ul className="flex flex-col gap-1">
            {seen.map((result, index) => (
              <Verdict key={index} holds={result.holds}>
                <InlineText text={describeCheck(result, t)} />
              </Verdict>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}
