import { omit } from 'es-toolkit';
import { formatDuration, toSeconds } from '../../../../kube/duration';
import { LIMITS } from '../../../../kube/schema/limits';
import type { Action } from '../../../../scenario/actions';
import {
  canBeSolution,
  isSameAction,
  makeChallenge,
  makeLesson,
  type Note,
  type Wording,
} from '../../../../scenario/lesson/author';
import type { Challenge, Goal } from '../../../../scenario/lesson/challenge';
import type { Words } from '../../../../scenario/lesson/fields';
import type { Lesson } from '../../../../scenario/lesson/lesson';
import { notesOf } from '../../../../scenario/lesson/revise';
import { wordsIn } from '../../../../scenario/lesson/words';
import type { Scenario } from '../../../../scenario/scenario';
import type { Catalog } from '../../../../text/catalog';
import { describeChange } from '../../../../text/explain/explain';
import { describeSeries, formatSeriesValue } from '../../../../text/explain/lessons';
import { formatClock } from '../../../../text/format';
import { parseTypedTime } from '../../../charts/timeline/typed-time';
import { halfWidth } from '../../../kit/form/draft';
import { subjectOf, type Target } from '../../../state/targets';

export interface NoteDraft extends Pick<Note, 'say' | 'task' | 'ask' | 'kept'> {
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
  pagedAt?: string;
  /** What is being revised, for the parts that the form does not show. */
  keptLesson?: Omit<Lesson, 'steps'>;
  keptChallenge?: Challenge;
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

export function timeOf(typed: string): number | null {
  const time = parseTypedTime(typed);
  return time !== null && time <= LIMITS.seconds ? time : null;
}

/** An empty note is omitted without an error. */
const isUsed = ({ say = '', text, point, watch, task = [] }: NoteDraft): boolean =>
  `${say.trim()}${text.trim()}${point}${watch}` !== '' || task.length > 0;

/** Adds a note that points at the selection, in place of any empty one. */
export function withNoteAt(draft: Draft, time: number, target: Target | null): Draft {
  const { kind, name } = target ? subjectOf(target) : { kind: 'cluster', name: '' };
  const point = kind === 'workload' || kind === 'pool' || kind === 'node' ? `${kind}/${name}` : '';
  return { ...draft, notes: [...draft.notes.filter(isUsed), { ...noteAt(time), point }] };
}

/** The actions between the note before and this one. Any of them can be left to the learner. */
export function actionsBefore(note: NoteDraft, { notes }: Draft, timeline: Action[]): Action[] {
  const to = timeOf(note.at) ?? 0;
  const earlier = notes.filter(isUsed).map(({ at }) => timeOf(at) ?? 0);
  const from = Math.max(0, ...earlier.filter((at) => at < to));
  const isFirstThen = notes.find((other) => (other === note || isUsed(other)) && timeOf(other.at) === to) === note;
  return isFirstThen ? timeline.filter(({ at }) => at >= from && at < to) : [];
}

export const taskOf = (note: NoteDraft, draft: Draft, timeline: Action[]): Action[] =>
  actionsBefore(note, draft, timeline).filter((action) => note.task?.some((other) => isSameAction(action, other)));

/** The form has one goal of each kind, all from the same moment. Others are kept as they were written. */
function splitGoals({ goal = [] }: Partial<Challenge> = {}): { shown: Goal[]; others: Goal[] } {
  const simple = goal.filter(({ until, say, series, kubectl }) => (until ?? say ?? series ?? kubectl) === undefined);
  const shown = GOAL_FIELDS.flatMap(
    (field) => simple.find((each) => field in each && each.from === simple[0]?.from) ?? [],
  );
  return { shown, others: goal.filter((each) => !shown.includes(each)) };
}

export const keptGoalsOf = (draft: Draft): Goal[] => splitGoals(draft.keptChallenge).others;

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
  if (draft.pagedAt?.trim() && (timeOf(draft.pagedAt) ?? Infinity) >= (end ?? 0)) {
    errors.pagedAt = timeOf(draft.pagedAt) === null ? text.notATime : text.afterTheEnd;
  }
  if (keptGoalsOf(draft).length === 0 && GOAL_FIELDS.every((field) => draft[field].trim() === ''))
    errors.served = text.needsGoal;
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
    if (note.text.trim() === '' && !(isLesson && note.say?.trim())) errors[`notes.${index}.text`] = text.needsText;
    for (const field of ['say', 'ask', 'text'] as const) {
      if (holdsSecret(note[field] ?? '')) errors[`notes.${index}.${field}`] = text.holdsSecret;
    }
  }
  for (const field of isLesson ? (['title', 'intro'] as const) : (['title', 'intro', 'hints', 'explain'] as const)) {
    if (holdsSecret(draft[field])) errors[field] = text.holdsSecret;
  }
  return errors;
}

function wordingOf(t: Catalog): Wording {
  const { author: text } = t.lessons;
  return {
    language: t.lessons.language,
    task: (changes) => text.makeChanges(changes.map((change) => describeChange(change, t))),
    onTo: (at) => text.onTo(formatClock(at)),
    question: (series, at) => text.question(describeSeries(series, t), formatClock(at)),
    value: formatSeriesValue,
  };
}

/** For a draft without errors. `valueOf` gives the value of a series that is to be predicted. */
export function build(
  run: Scenario,
  draft: Draft,
  valueOf: (series: string, at: number) => number,
  t: Catalog,
): Scenario {
  const notes = draft.notes.filter(isUsed).map((note): Note => {
    const at = timeOf(note.at) ?? 0;
    return {
      at,
      say: note.say?.trim(),
      text: note.text.trim(),
      point: note.point || undefined,
      watch: note.watch === '' ? undefined : { series: note.watch, value: valueOf(note.watch, at) },
      task: taskOf(note, draft, run.timeline),
      ask: note.ask?.trim(),
      kept: note.kept,
    };
  });
  const basics = { title: draft.title.trim(), intro: draft.intro.trim(), notes };
  if (draft.kind === 'lesson') return makeLesson(run, { ...basics, kept: draft.keptLesson }, wordingOf(t));
  const from = timeOf(draft.from) ?? 0;
  const goal = GOAL_FIELDS.filter((field) => draft[field].trim() !== '').map((field): Goal => ({
    [field]: Number(halfWidth(draft[field])),
    ...(from > 0 && { from: formatDuration(from) }),
  }));
  return makeChallenge(run, {
    ...basics,
    duration: timeOf(draft.end) ?? run.duration,
    goal: [...goal, ...keptGoalsOf(draft)],
    language: t.lessons.language,
    kept: draft.keptChallenge,
    pagedAt: timeOf(draft.pagedAt ?? '') ?? undefined,
    hints: draft.hints
      .split('\n')
      .map((hint) => hint.trim())
      .filter(Boolean),
    lockPools: draft.lockPools,
    solution: run.timeline.filter((action) => isSolution(action, draft)),
    explain: draft.explain.trim(),
  });
}

/** The form that makes this lesson or challenge again. */
export function draftOf(made: Scenario, t: Catalog): Draft {
  const { lesson, challenge, duration } = made;
  const plain = (words: Words | undefined): string => wordsIn(words ?? '', t.lessons.language);
  const notes = notesOf(made, wordingOf(t)).map(({ at, point = '', watch, ...note }) => ({
    ...note,
    at: formatClock(at),
    point,
    watch: watch?.series ?? '',
  }));
  const common = { ...blankDraft(0, duration), title: plain((lesson ?? challenge)?.title), notes };
  if (lesson) {
    const [first] = lesson.steps;
    const hasIntro = typeof first?.say === 'string' && Object.keys(first).length === 1 && notes.length > 1;
    const keptLesson = omit(lesson, ['steps', 'id']);
    return { ...common, keptLesson, ...(hasIntro && { intro: plain(first.say), notes: notes.slice(1) }) };
  }
  const { shown } = splitGoals(challenge);
  const figure = (field: (typeof GOAL_FIELDS)[number]): string =>
    String(shown.find((goal) => field in goal)?.[field] ?? '');
  return {
    ...common,
    kind: 'challenge',
    intro: plain(challenge?.story),
    from: formatClock(toSeconds(shown[0]?.from ?? 0)),
    served: figure('served'),
    latencyMs: figure('latencyMs'),
    cost: figure('cost'),
    hints: (challenge?.hints ?? []).map((hint) => plain(hint).replaceAll('\n', ' ')).join('\n'),
    lockPools: challenge?.lockPools ?? false,
    explain: plain(challenge?.solution?.explain),
    pagedAt: challenge?.onCall && formatClock(toSeconds(challenge.onCall.from)),
    keptChallenge: challenge,
  };
}

export const isSolution = (action: Action, { inProblem, keptChallenge }: Draft): boolean =>
  canBeSolution(action, keptChallenge) && !inProblem.some((other) => isSameAction(action, other));
