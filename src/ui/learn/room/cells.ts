import Papa from 'papaparse';
import { wordsIn } from '../../../scenario/lesson/words';
import type { Catalog } from '../../../text/catalog';
import { formatSeriesValue } from '../../../text/explain/lessons';
import { formatNumber } from '../../../text/format';
import type { RoomText } from '../../../text/room-catalog';
import type { ChallengeColumn, LessonColumn, Room } from './room';

/** A cell's verdict, and what qualifies it. */
export type Cell = [verdict: string, ...notes: string[]];

export function challengeCell({ challenge, byLearner }: ChallengeColumn, name: string, text: RoomText): Cell | null {
  const outcome = byLearner.get(name);
  if (!outcome) return null;
  const { passed, violations, score } = outcome.result;
  if (violations.length > 0) return [text.table.invalid];
  return [
    passed ? text.table.solved : text.table.unsolved,
    ...(challenge.onCall
      ? [text.table.score(formatNumber(score.requestsLost), formatSeriesValue('cost', score.cost))]
      : []),
    ...(outcome.sawSolution ? [text.table.sawSolution] : []),
  ];
}

export function lessonCell({ byLearner }: LessonColumn, name: string, text: RoomText): Cell | null {
  const score = byLearner.get(name);
  if (!score) return null;
  const verdict = score.done ? text.table.finished : text.table.begun;
  return score.guessed > 0 ? [verdict, text.table.right(score.right, score.guessed)] : [verdict];
}

export function roomToCsv({ names, challenges, lessons }: Room, text: RoomText, t: Catalog): string {
  const titles = [...challenges.map(({ challenge }) => challenge.title), ...lessons.map(({ title }) => title)];
  const fields = [text.table.name, ...titles.map((title) => wordsIn(title, t.lessons.language))];
  const data = names.map((name) => [
    name,
    ...challenges.map((column) => challengeCell(column, name, text)?.join('; ')),
    ...lessons.map((column) => lessonCell(column, name, text)?.join('; ')),
  ]);
  // Excel needs the byte order mark to read the file as UTF-8.
  return `\uFEFF${Papa.unparse({ fields, data }, { escapeFormulae: true })}\r\n`;
}
