import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { ROOM_TEXT } from '../../../text/room-catalog';
import { open } from '../../files/session/open';
import { useFullText } from '../../state/full-text';
import { useLanguage } from '../../state/text';
import { InlineText, useWords } from '../lessons/Prose';
import { challengeCell, lessonCell, type Cell } from './cells';
import type { ChallengeColumn, LessonColumn, Room } from './room';

const CELL = 'min-w-36 border-b px-3 py-1.5 text-left align-top';

function Lines({ cell: [verdict, ...notes], good }: { cell: Cell; good: boolean }): ReactNode {
  return (
    <>
      <span className={clsx('font-medium', good && 'text-good-ink')}>{verdict}</span>
      {notes.map((note) => (
        <span key={note} className="block text-xs text-muted">
          {note}
        </span>
      ))}
    </>
  );
}

function Attempt({ column, name }: { column: ChallengeColumn; name: string }): ReactNode {
  const { violations } = useFullText().lessons.challenge;
  const text = ROOM_TEXT[useLanguage()];
  const cell = challengeCell(column, name, text);
  const outcome = column.byLearner.get(name);
  if (!cell || !outcome) return '–';
  const { result, run } = outcome;
  return (
    <button
      type="button"
      title={text.table.open}
      className="max-w-56 text-left *:first:underline"
      onClick={() => open({ scenario: run, time: run.duration })}
    >
      <Lines cell={[...cell, ...result.violations.map((each) => violations[each])]} good={result.passed} />
    </button>
  );
}

export function ResultsTable({ room: { names, challenges, lessons } }: { room: Room }): ReactNode {
  const { seal } = useFullText().lessons.challenge;
  const text = ROOM_TEXT[useLanguage()];
  const words = useWords();
  const headings = [
    ...challenges.map(({ challenge, isTrusted, byLearner }) => ({
      title: challenge.title,
      count: text.table.solvedBy([...byLearner.values()].filter(({ result }) => result.passed).length, names.length),
      code: !isTrusted && seal(challenge.seal ?? ''),
    })),
    ...lessons.map(({ title, byLearner }) => ({
      title,
      count: text.table.finishedBy([...byLearner.values()].filter(({ done }) => done).length, names.length),
      code: false,
    })),
  ];
  return (
    <div tabIndex={0} role="group" aria-label={text.room.title} className="shrink-0 overflow-x-auto">
      <table>
        <thead>
          <tr>
            <th className={clsx(CELL, 'sticky left-0 bg-surface pl-0')}>{text.table.name}</th>
            {headings.map(({ title, count, code }, index) => (
              <th key={index} className={clsx(CELL, 'max-w-56 font-semibold wrap-anywhere')}>
                <InlineText text={words(title)} />
                <span className="block text-xs font-normal text-muted">{count}</span>
                <span className="block text-xs font-normal text-warning-ink">{code}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((name) => (
            <tr key={name}>
              <th
                scope="row"
                className={clsx(CELL, 'sticky left-0 max-w-48 bg-surface pl-0 font-medium wrap-anywhere')}
              >
                {name}
              </th>
              {challenges.map((column, index) => (
                <td key={index} className={CELL}>
                  <Attempt column={column} name={name} />
                </td>
              ))}
              {lessons.map((column, index) => {
                const cell = lessonCell(column, name, text);
                return (
                  <td key={index} className={CELL}>
                    {cell ? <Lines cell={cell} good={column.byLearner.get(name)?.done ?? false} /> : '–'}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Votes({ question: { prediction, votes } }: { question: LessonColumn['questions'][number] }): ReactNode {
  const { table } = ROOM_TEXT[useLanguage()];
  const words = useWords();
  const all = votes.reduce((sum, count) => sum + count, 0);
  if (all === 0) return null;
  return (
    <figure className="flex flex-col gap-1 rounded-xl border p-3 wrap-anywhere">
      <figcaption className="mb-1 font-medium">
        <InlineText text={words(prediction.question)} />
      </figcaption>
      {prediction.choices.map((choice, index) => {
        const isRight = index === prediction.answer - 1;
        return (
          <p key={index} className="relative isolate flex items-center gap-1.5 px-2 py-0.5">
            <span
              className={clsx('absolute inset-y-0 left-0 -z-10 rounded-md', isRight ? 'bg-good/25' : 'bg-line')}
              style={{ width: `${(100 * (votes[index] ?? 0)) / all}%` }}
            />
            <span>
              <InlineText text={words(choice)} />
            </span>
            {isRight && <Check role="img" aria-hidden={false} aria-label={table.answer} className="size-4 shrink-0" />}
            <b className="ml-auto font-semibold tabular-nums">{votes[index]}</b>
          </p>
        );
      })}
    </figure>
  );
}

/** How the room's first guesses were spread. */
export function Predictions({ lessons }: { lessons: LessonColumn[] }): ReactNode {
  const words = useWords();
  return lessons
    .filter(({ questions }) => questions.some(({ votes }) => votes.some(Boolean)))
    .map(({ title, questions }, index) => (
      <section key={index}>
        <h3 className="mb-2 font-semibold wrap-anywhere">
          <InlineText text={words(title)} />
        </h3>
        <div className="grid gap-2 sm:grid-cols-2 lg:grid-cols-3">
          {questions.map((question, position) => (
            <Votes key={position} question={question} />
          ))}
        </div>
      </section>
    ));
}
