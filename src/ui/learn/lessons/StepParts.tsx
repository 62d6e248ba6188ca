import { clsx } from 'clsx';
import { Check, Play, SlidersHorizontal, WandSparkles } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import type { Prediction, Step, Trial } from '../../../scenario/lesson/lesson';
import { describeCheck } from '../../../text/explain/lessons';
import { Button } from '../../kit/Button';
import { showSideTab } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { Callout, Verdict } from './GuideFrame';
import { InlineText, Prose, useWords } from './Prose';
import { choose, doTask, runTrial, useLesson } from './lesson-flow';

const ROW = 'flex min-h-8 max-lg:min-h-11 items-center gap-2 rounded-lg border px-2.5 py-1 text-left wrap-anywhere';

/** On a phone the inspector shares the sheet with the lesson. */
function OpenControls(): ReactNode {
  const { lesson: text } = useText().lessons;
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
  const { lesson: text } = useText().lessons;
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
  const revealed = phase === 'checked';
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
  const { lesson: text } = useText().lessons;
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

/** The explanation describes the lesson's intended run, so it is shown only if the checks pass. */
export function Outcome({ step: { predict, explain, trials } }: { step: Step }): ReactNode {
  const t = useText();
  const { lesson: text } = t.lessons;
  const words = useWords();
  const { results, choice, trial } = useLesson();
  const explanation = trial === null ? explain : trials?.[trial]?.explain;
  const isRight = predict && choice === predict.answer - 1;
  const answer = words(predict?.choices[predict.answer - 1] ?? '').replaceAll('`', '');
  return (
    <>
      {results.some(({ holds }) => !holds) ? (
        <Callout tone="warning">{text.differs}</Callout>
      ) : (
        (explanation ?? predict) !== undefined && (
          <Callout tone={isRight ? 'good' : 'plain'} title={predict && (isRight ? text.right : text.wrong(answer))}>
            {explanation !== undefined && <Prose words={explanation} />}
          </Callout>
        )
      )}
      {results.length > 0 && (
        <div>
          <h3 className="mb-1 text-xs font-semibold text-muted">{text.seen}</h3>
          <ul className="flex flex-col gap-1">
            {results.map((result, index) => (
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
