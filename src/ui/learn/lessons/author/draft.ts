import { formatDuration } from '../../../../kube/duration';
import { LIMITS } from '../../../../kube/schema/limits';
import { isSame } from '../../../../kube/schema/plain-data';
import type { Action } from '../../../../scenario/actions';
import { canBeSolution, makeChallenge, makeLesson, type Note, type Wording } from '../../../../scenario/lesson/author';
import type { Goal } from '../../../../scenario/lesson/challenge';
import type { Scenario } from '../../../../scenario/scenario';
import type { Catalog } from '../../../../text/catalog';
import { describeSeries, formatSeriesValue } from '../../../../text/explain/lessons';
import { formatClock } from '../../../../text/format';
import { parseTypedTime } from '../../../charts/timeline/typed-time';
import { halfWidth } from '../../../kit/form/draft';

export interface NoteDraft {
  at: string;
  text: string;
  point: string;
  watch: string;
}

/** The form as typed. */
export interface Draft {
  kind: 'lesson' | 'challenge';
  title: string;
  intro: string;
  notes: NoteDraft[];
  from: string;
  end: string;
  served: string;
  latencyMs: string;
  cost: string;
  hints: string;
  lockPools: boolean;
  /** The author's own actions that belong to the problem. The others are the solution. */
  inProblem: Action[];
  explain: string;
}

/** By field: `title`, or `notes.0.at`. */
export type DraftErrors = Partial<Record<string, string>>;

/** Whether the text contains a pasted Secret or ConfigMap with data. */
export const holdsSecret = (typed: string): boolean =>
  /\bkind"?:\s*["']?(?:Secret|ConfigMap)\b/.test(typed) && /\b(?:data|stringData|binaryData)"?:/.test(typed);

export const noteAt = (time: number): NoteDraft => ({ at: formatClock(time), text: '', point: '', watch: '' });

export function blankDraft(time: number, duration: number): Draft {
  const goals = { from: formatClock(0), end: formatClock(duration), served: '99', latencyMs: '', cost: '' };
  const help = { hints: '', lockPools: false, inProblem: [], explain: '' };
  return { kind: 'lesson', title: '', intro: '', notes: [noteAt(time)], ...goals, ...help };
}

const GOAL_FIELDS = ['served', 'latencyMs', 'cost'] as const;

function timeOf(typed: string): number | null {
  const time = parseTypedTime(typed);
  return time !== null && time <= LIMITS.seconds ? time : null;
}

/** An empty note is omitted without an error. */
const isUsed = ({ text, point, watch }: NoteDraft): boolean => `${text.trim()}${point}${watch}` !== '';

function goalErrors(draft: Draft, t: Catalog): DraftErrors {
  const { author: text } = t.lessons;
  const errors: DraftErrors = {};
  const [from, end] = [timeOf(draft.from), timeOf(draft.end)];
  if (!end) errors.end = text.notATime;
  if (from === null) errors.from = text.notATime;
  else if (end && from >= end) errors.from = text.afterTheEnd;
  for (const field of GOAL_FIELDS) {
    const value = Number(halfWidth(draft[field]));
    const isShare = field === 'served';
    if (!(Number.isFinite(value) && value >= 0 && (!isShare || value <= 100)))
      errors[field] = isShare ? text.notAShare : text.notANumber;
  }
  if (GOAL_FIELDS.every((field) => draft[field].trim() === '')) errors.served = text.needsGoal;
  return errors;
}

export function findErrors(draft: Draft, t: Catalog): DraftErrors {
  const { author: text } = t.lessons;
  const isLesson = draft.kind === 'lesson';
  const errors = isLesson ? {} : goalErrors(draft, t);
  const end = isLesson ? Infinity : (timeOf(draft.end) ?? Infinity);
  if (draft.title.trim() === '') errors.title = text.needsTitle;
  if (isLesson && !draft.notes.some(isUsed)) errors[draft.notes.length > 0 ? 'notes.0.text' : 'notes'] = text.needsNote;
  for (const [index, note] of draft.notes.entries()) {
    const at = timeOf(note.at);
    if (!isUsed(note)) continue;
    if (at === null || at > end) errors[`notes.${index}.at`] = at === null ? text.notATime : text.afterTheEnd;
    if (note.text.trim() === '') errors[`notes.${index}.text`] = text.needsText;
    if (holdsSecret(note.text)) errors[`notes.${index}.text`] = text.holdsSecret;
  }
  for (const field of isLesson ? (['title', 'intro'] as const) : (['title', 'intro', 'hints', 'explain'] as const)) {
    if (holdsSecret(draft[field])) errors[field] = text.holdsSecret;
  }
  return errors;
}

/** The series to be predicted, in time order, each with the place of its note. */
export function readingsOf({ kind, notes }: Draft): { at: number; series: string; index: number }[] {
  return notes
    .map(({ at, watch }, index) => ({ at: timeOf(at) ?? 0, series: watch, index }))
    .filter(({ series }) => kind === 'lesson' && series !== '')
    .toSorted((first, second) => first.at - second.at);
}

function wordingOf(t: Catalog): Wording {
  const { author: text } = t.lessons;
  return {
    onTo: (at) => text.onTo(formatClock(at)),
    question: (series, at) => text.question(describeSeries(series, t), formatClock(at)),
    value: formatSeriesValue,
  };
}

/** For a draft without errors. `values` holds the watched series' values, by the place of their note. */
export function build(run: Scenario, draft: Draft, values: Map<number, number>, t: Catalog): Scenario {
  const notes = draft.notes.flatMap((note, index): Note[] => {
    const value = values.get(index);
    const watch = value === undefined ? undefined : { series: note.watch, value };
    return isUsed(note)
      ? [{ at: timeOf(note.at) ?? 0, text: note.text.trim(), point: note.point || undefined, watch }]
      : [];
  });
  const basics = { title: draft.title.trim(), intro: draft.intro.trim(), notes };
  if (draft.kind === 'lesson') return makeLesson(run, basics, wordingOf(t));
  const from = timeOf(draft.from) ?? 0;
  const goal = GOAL_FIELDS.filter((field) => draft[field].trim() !== '').map((field): Goal => ({
    [field]: Number(halfWidth(draft[field])),
    ...(from > 0 && { from: formatDuration(from) }),
  }));
  return makeChallenge(run, {
    ...basics,
    duration: timeOf(draft.end) ?? run.duration,
    goal,
    hints: draft.hints
      .split('\n')
      .map((hint) => hint.trim())
      .filter(Boolean),
    lockPools: draft.lockPools,
    solution: run.timeline.filter((action) => isSolution(action, draft)),
    explain: draft.explain.trim(),
  });
}

/** The timeline is copied whenever it passes through the worker, so actions are compared by content. */
export const isSameAction = (first: Action, second: Action): boolean => isSame(first, second);

export const isSolution = (action: Action, { inProblem }: Draft): boolean =>
  canBeSolution(action) && !inProblem.some((other) => isSameAction(action, other));
