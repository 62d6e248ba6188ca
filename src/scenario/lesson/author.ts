import { isUndefined, omitBy } from 'es-toolkit';
import { groupBy } from '../../kube/group-by';
import { isSame } from '../../kube/schema/plain-data';
import { formatDuration } from '../../kube/duration';
import { isWorkload, qualifiedName } from '../../kube/manifests';
import type { Action, Change } from '../actions';
import { defaultAppSpec } from '../default-app';
import type { Scenario } from '../scenario';
import type { Challenge, Goal } from './challenge';
import type { Words } from './fields';
import { CONTROLS, type Lesson, type Step } from './lesson';
import { changeOf } from './path';
import { isCircumstance, isLearners } from './script';
import { sealed } from './seal';
import { wordsIn, type Language } from './words';

// Turns a run into a lesson or a challenge.

export interface Note {
  at: number;
  /** Read before the run goes on to `at`, and `text` after it. */
  say?: string;
  text: string;
  point?: string;
  /** A series for the learner to predict, with its value at that moment. */
  watch?: { series: string; value: number };
  /** Actions of the run that the learner makes at the step's start instead, when told `ask`. */
  task?: Action[];
  ask?: string;
  /** The step that is being revised. */
  kept?: Step;
}

/** The generated sentences, and how a value is formatted. */
export interface Wording {
  language: Language;
  task: (changes: Change[]) => string;
  onTo: (at: number) => string;
  question: (series: string, at: number) => string;
  value: (series: string, value: number) => string;
}

export const canBeSolution = (action: Action, kept?: Challenge): boolean =>
  isLearners(action) &&
  (!isCircumstance(action) || (kept?.clientSettings === true && 'app' in action && 'calls' in action.app));

/** A run's timeline is copied whenever it passes through the worker, so actions are compared by content. */
export const isSameAction = (first: Action, second: Action): boolean =>
  first.at === second.at && isSame(changeOf(first), changeOf(second));

/** The typed text, keeping the other language's version of the text that it revises. */
function revised(text: string, before: Words | undefined, language: Language): Words {
  if (typeof before !== 'object') return text;
  return text === wordsIn(before, language) ? before : { ...before, [language]: text };
}

/** Turns the author's actions into scripted ones. */
function scripted({ lesson: _lesson, challenge: _challenge, ...run }: Scenario, name: string): Scenario {
  return { ...run, name, expect: [], timeline: run.timeline.map((action) => ({ at: action.at, ...changeOf(action) })) };
}

/** The value and two others, in rising order. `turn` varies which of them is right. */
function choicesAround(value: number, turn: number, series: string, wording: Wording): string[] {
  const most = series.startsWith('servedPercent') ? 100 : Infinity;
  const scaled =
    [
      [0.5, 2],
      [2, 4],
      [0.25, 0.5],
    ][turn % 3]?.map((factor) => value * factor) ?? [];
  const candidates = [value, ...scaled, value / 2, value / 4, value + 2, value + 5]
    .map((each) => (Number.isInteger(value) ? Math.round(each) : each))
    .filter((each) => each === value || each <= most);
  const byText = new Map<string, number>();
  for (const each of candidates) {
    const text = wording.value(series, each);
    if (byText.size < 3 && !byText.has(text)) byText.set(text, each);
  }
  return [...byText].toSorted(([, first], [, second]) => first - second).map(([text]) => text);
}

function predictionOf({ at, watch }: Note, turn: number, wording: Wording): Pick<Step, 'predict' | 'check'> {
  if (!watch) return {};
  const { series, value } = watch;
  const choices = choicesAround(value, turn, series, wording);
  const answer = choices.indexOf(wording.value(series, value)) + 1;
  return { predict: { question: wording.question(series, at), choices, answer }, check: [{ series, equals: value }] };
}

function stepOf(note: Note, from: number, turn: number, wording: Wording): Step {
  const { at, say = '', text, point, watch, task = [], ask = '', kept } = note;
  const { language } = wording;
  const changes = task.map(changeOf);
  const isTextOnly = at === from && !watch && say === '' && !kept?.predict && !kept?.trials;
  const step: Step = {
    ...kept,
    say: revised(isTextOnly ? text : say || wording.onTo(at), kept?.say, language),
    point,
    task:
      changes.length > 0
        ? { say: revised(ask || wording.task(changes), kept?.task?.say, language), do: changes }
        : undefined,
    until: kept?.trials ? kept.until : at > from ? formatDuration(at) : undefined,
    explain: isTextOnly || text === '' ? undefined : revised(text, kept?.explain, language),
    ...predictionOf(note, turn, wording),
  };
  return omitBy(step, isUndefined) as Step;
}

interface Basics {
  title: string;
  intro: string;
  notes: Note[];
}

export function makeLesson(
  run: Scenario,
  draft: Basics & { kept?: Omit<Lesson, 'steps'> },
  wording: Wording,
): Scenario {
  const { title, intro, kept } = draft;
  const notes = draft.notes.toSorted((first, second) => first.at - second.at);
  const steps = notes.map((note, index) => stepOf(note, notes[index - 1]?.at ?? 0, index + note.at, wording));
  const tasks = notes.flatMap(({ task = [] }) => task);
  const timeline = run.timeline.filter((action) => !tasks.some((task) => isSameAction(task, action)));
  // An expectation sees a task of the same second done, which the note before it does not.
  const watched = notes.filter(({ at }) => !notes.find((later) => later.at > at)?.task?.length);
  return {
    ...scripted({ ...run, timeline }, title),
    duration: Math.max(run.duration, notes.at(-1)?.at ?? 0),
    expect: watched.flatMap(({ at, watch }) => (watch ? [{ at, series: watch.series, equals: watch.value }] : [])),
    lesson: {
      ...(notes.some(({ task, kept: step }) => task?.length && !step?.task) && { controls: [...CONTROLS] }),
      ...kept,
      title: revised(title, kept?.title, wording.language),
      steps: [...(intro === '' ? [] : [{ say: intro }]), ...steps],
    },
  };
}

export interface ChallengeDraft extends Basics {
  language: Language;
  /** The challenge that is being revised. */
  kept?: Challenge;
  /** When the learner is paged, for an incident. */
  pagedAt?: number;
  duration: number;
  goal: Goal[];
  hints: string[];
  lockPools: boolean;
  /** Actions of the run's timeline. Each keeps its time. */
  solution: Action[];
  explain: string;
}

export function makeChallenge(run: Scenario, draft: ChallengeDraft): Scenario {
  const { title, intro, notes, duration, goal, hints, lockPools, solution, explain, kept, pagedAt, language } = draft;
  const [first, ...later] = [...groupBy(solution, ({ at }) => at)].map(([at, actions]) => ({
    at: formatDuration(at),
    do: actions.map(changeOf),
  }));
  const challenge: Challenge = {
    title: revised(title, kept?.title, language),
    ...(kept?.summary !== undefined && { summary: kept.summary }),
    ...(intro !== '' && { story: revised(intro, kept?.story, language) }),
    ...(notes.length > 0 && {
      notes: notes.map(({ at, text, point, kept: note }) => ({
        at: formatDuration(at),
        say: revised(text, note?.say, language),
        ...(point && { point }),
      })),
    }),
    goal,
    ...(lockPools && { lockPools }),
    ...(kept?.clientSettings && { clientSettings: true }),
    ...(pagedAt !== undefined && { onCall: { from: formatDuration(pagedAt) } }),
    ...(hints.length > 0 && { hints: hints.map((hint, index) => revised(hint, kept?.hints?.[index], language)) }),
    ...(first && {
      solution: {
        ...(explain !== '' && { explain: revised(explain, kept?.solution?.explain, language) }),
        ...first,
        ...(later.length > 0 && { later }),
      },
    }),
  };
  // A default load follows the manifest, so a learner could lower it by editing that. Writing it out puts it under the
  // seal.
  const defaults = run.manifests
    .filter(isWorkload)
    .map((each) => [qualifiedName(each.metadata), defaultAppSpec(each)] as const);
  const problem = { ...run, timeline: run.timeline.filter((action) => !solution.includes(action)) };
  return sealed({
    ...scripted(problem, title),
    apps: { ...Object.fromEntries(defaults), ...run.apps },
    duration,
    challenge,
  });
}
