import { Eye, Lightbulb, RotateCcw } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { toSeconds } from '../../../kube/duration';
import type { Action } from '../../../scenario/actions';
import type { Challenge } from '../../../scenario/lesson/challenge';
import { fixTimeOf } from '../../../scenario/lesson/fix-time';
import type { ChallengeResult } from '../../../scenario/lesson/results';
import { isLearners, withSolution } from '../../../scenario/lesson/script';
import type { Scenario } from '../../../scenario/scenario';
import { describeChange } from '../../../text/explain/explain';
import { describeGoal, describeGoalResult } from '../../../text/explain/lessons';
import { formatClock } from '../../../text/format';
import { share } from '../../files/share/share';
import { Button } from '../../kit/Button';
import { pause, seek, select } from '../../state/commands';
import { showInSheet } from '../../state/panels';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { Callout, GuideFrame, Verdict } from './GuideFrame';
import { InlineText, Prose, useWords } from './Prose';
import {
  applySolution,
  beginChallenge,
  checkChallenge,
  moveChangesToStart,
  resetChallenge,
  showHelp,
  useChallenge,
} from './challenge-flow';
import { showHandIn } from '../room/dialogs';
import { moveAfter } from './move-after';
import { Score } from './Score';
import { subjectAt, usePointer } from './use-pointer';

const MOST_CHANGES = 100;
const HEADING = 'mb-1 text-xs font-semibold text-muted';

function Notes({ notes }: { notes: NonNullable<Challenge['notes']> }): ReactNode {
  const { challenge: text } = useFullText().lessons;
  const words = useWords();
  const [chosen, setChosen] = useState<(typeof notes)[number] | null>(null);
  const isThere = usePlayground(({ time }) => time === toSeconds(chosen?.at ?? 0));
  usePointer(isThere ? chosen?.point : undefined);
  const look = (note: (typeof notes)[number]): void => {
    setChosen(note);
    pause();
    seek(toSeconds(note.at));
    select(subjectAt(note.point));
  };
  return (
    <div>
      <h3 className={HEADING}>{text.moments}</h3>
      {notes.map((note, index) => (
        <button
          key={index}
          type="button"
          className="-mx-1.5 flex gap-2 rounded-md px-1.5 py-1 text-left text-sm wrap-anywhere hover:bg-sunken"
          onClick={() => look(note)}
        >
          <span className="shrink-0 font-semibold text-accent-ink tabular-nums underline">
            {formatClock(toSeconds(note.at))}
          </span>{' '}
          <span>
            <InlineText text={words(note.say)} />
          </span>
        </button>
      ))}
    </div>
  );
}

function Goals({ challenge, result }: { challenge: Challenge; result: ChallengeResult | null }): ReactNode {
  const t = useFullText();
  const { challenge: text } = t.lessons;
  const duration = usePlayground(({ scenario }) => scenario.duration);
  return (
    <div>
      <h3 className={HEADING}>{text.goal(formatClock(duration))}</h3>
      <ul className="flex flex-col gap-1">
        {result?.goals.map((each, index) => (
          <Verdict key={index} holds={each.holds}>
            <InlineText text={describeGoal(each.goal, t)} />{' '}
            <b className="font-semibold">({describeGoalResult(each, t)})</b>
          </Verdict>
        )) ??
          challenge.goal.map((goal, index) => (
            <Verdict key={index} holds={null}>
              <InlineText text={describeGoal(goal, t)} />
            </Verdict>
          ))}
      </ul>
      <p className="mt-1 text-xs text-muted">
        {challenge.lockPools ? text.rulesWithPools : text.rules} {challenge.clientSettings && text.clientSettings}{' '}
        {challenge.onCall && text.onCall.rules(formatClock(toSeconds(challenge.onCall.from)))}
      </p>
    </div>
  );
}

function Changes({ changes }: { changes: Action[] }): ReactNode {
  const t = useFullText();
  return (
    <ul className="flex flex-col gap-0.5 text-sm wrap-anywhere">
      {changes.slice(0, MOST_CHANGES).map((change, index) => (
        <li key={index}>
          <span className="mr-1.5 text-muted tabular-nums">{formatClock(change.at)}</span>
          {describeChange(change, t)}
        </li>
      ))}
      {changes.length > MOST_CHANGES && <li>{t.stage.timeline.more(changes.length - MOST_CHANGES)}</li>}
    </ul>
  );
}

function Result({ result, scenario }: { result: ChallengeResult; scenario: Scenario }): ReactNode {
  const t = useFullText();
  const { challenge: text, handIn } = t.lessons;
  const { graded, solutionShown } = useChallenge();
  const { passed, violations, seal } = result;
  const actions = scenario.timeline.filter(isLearners);
  const isOnCall = scenario.challenge?.onCall !== undefined;
  const [latest, start] = [actions.at(-1)?.at ?? 0, fixTimeOf(scenario)];
  const missesGoal = !passed && violations.length === 0;
  const onward = moveAfter(scenario.challenge?.id, t);
  const explanation = solutionShown ? undefined : scenario.challenge?.solution?.explain;
  return (
    <Callout tone={passed ? 'good' : 'warning'} title={passed ? text.passed : text.failed}>
      {violations.map((violation) => (
        <p key={violation} className="text-sm">
          {text.violations[violation]}
        </p>
      ))}
      {isOnCall && violations.length === 0 && (
        <Score score={result.score} hasSolution={scenario.challenge?.solution !== undefined} />
      )}
      {graded?.wasMoved && <p className="text-sm">{text.moved(formatClock(start))}</p>}
      {missesGoal && isOnCall && (
        <>
          <p className="text-sm">
            {latest >= scenario.duration ? text.onCall.tooLate(formatClock(latest)) : text.onCall.keepTrying}
          </p>
          <Button onClick={() => void resetChallenge()}>{text.onCall.again(formatClock(start))}</Button>
        </>
      )}
      {missesGoal && !isOnCall && latest > start && (
        <>
          <p className="text-sm">{text.late(formatClock(latest))}</p>
          <Button onClick={moveChangesToStart}>{text.moveToStart(formatClock(start))}</Button>
        </>
      )}
      {missesGoal && !isOnCall && latest <= start && <p className="text-sm">{text.keepTrying}</p>}
      {passed && (
        <>
          <Changes changes={actions} />
          {explanation !== undefined && (
            <div className="text-sm">
              <h4 className="font-semibold">{text.explanation}</h4>
              <Prose words={explanation} />
            </div>
          )}
          <p title={text.sealHelp} className="text-xs text-muted">
            {text.seal(seal)}
          </p>
          <div className="flex flex-wrap gap-1.5 *:grow">
            <Button onClick={showHandIn}>{handIn}</Button>
            <Button onClick={share}>{text.share}</Button>
            <Button onClick={onward.run}>{onward.label}</Button>
          </div>
        </>
      )}
    </Callout>
  );
}

function HelpButton({ challenge }: { challenge: Challenge }): ReactNode {
  const { hints = [], solution } = challenge;
  const { challenge: text } = useFullText().lessons;
  const { hintsShown } = useChallenge();
  const hasHint = hintsShown < hints.length;
  if (hints.length === 0 && !solution) return null;
  return (
    <Button icon={hasHint || !solution ? Lightbulb : Eye} onClick={() => showHelp(challenge)}>
      <span className="max-sm:sr-only">
        {hasHint || !solution ? text.showHint(Math.min(hintsShown + 1, hints.length), hints.length) : text.showSolution}
      </span>
    </Button>
  );
}

function Help({ challenge: { hints = [], solution } }: { challenge: Challenge }): ReactNode {
  const { challenge: text } = useFullText().lessons;
  const { hintsShown, solutionShown, reveals } = useChallenge();
  const scenario = usePlayground((state) => state.scenario);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [reveals]);
  return (
    <div ref={list} aria-live="polite" className="flex flex-col gap-2 *:scroll-my-3 empty:-mt-3">
      {hints.slice(0, hintsShown).map((hint, index) => (
        <Callout key={index} tone="plain" title={text.hint(index + 1)}>
          <Prose words={hint} />
        </Callout>
      ))}
      {solution && solutionShown && (
        <Callout tone="accent" title={text.solution}>
          {solution.explain !== undefined && <Prose words={solution.explain} />}
          <Changes changes={withSolution(scenario).timeline.filter(isLearners)} />
          <Button onClick={() => void applySolution()}>{text.applySolution}</Button>
        </Callout>
      )}
    </div>
  );
}

export function ChallengePanel({ challenge }: { challenge: Challenge }): ReactNode {
  const { challenge: text } = useFullText().lessons;
  useEffect(beginChallenge, []);
  const scenario = usePlayground((state) => state.scenario);
  const graded = useChallenge((state) => (state.graded?.scenario === scenario ? state.graded : null));
  const result = graded?.result ?? null;
  const verdict = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // A solved challenge's explanation leaves no room for the goals above it.
    const news = result?.passed ? verdict.current?.lastElementChild : verdict.current;
    if (result) showInSheet(null);
    if (result) news?.scrollIntoView({ block: 'nearest' });
  }, [result]);
  const story = challenge.story ?? challenge.summary;
  const reset = (
    <Button variant="ghost" icon={RotateCcw} className="px-2! lg:mr-auto" onClick={() => void resetChallenge()}>
      <span className="max-sm:sr-only">{text.reset}</span>
    </Button>
  );
  const footer = (
    <>
      <HelpButton challenge={challenge} />
      <Button variant="primary" data-lesson-forward className="max-lg:grow" onClick={checkChallenge}>
        {graded && !result ? text.checking : text.check}
      </Button>
    </>
  );
  return (
    <GuideFrame
      label={text.region}
      eyebrow={challenge.onCall ? text.onCall.title : text.region}
      title={challenge.title}
      back={reset}
      footer={footer}
    >
      {story !== undefined && <Prose words={story} />}
      {challenge.notes && <Notes notes={challenge.notes} />}
      <div ref={verdict} className="flex scroll-my-3 flex-col gap-3">
        <Goals challenge={challenge} result={result} />
        <div role="status" className="scroll-my-3 empty:-mt-3">
          {result && <Result result={result} scenario={scenario} />}
        </div>
      </div>
      <Help challenge={challenge} />
    </GuideFrame>
  );
}
