import { formatDuration } from '../../kube/duration';
import { isWorkload, qualifiedName } from '../../kube/manifests';
import { tagChange, type Action, type Change } from '../actions';
import { defaultAppSpec } from '../default-app';
import type { Scenario } from '../scenario';
import type { Challenge, Goal } from './challenge';
import type { Step } from './lesson';
import { isCircumstance, isLearners } from './script';
import { sealed } from './seal';

// Turns a run into a lesson or a challenge.

export interface Note {
  at: number;
  text: string;
  point?: string;
  /** A series for the learner to predict, with its value at that moment. */
  watch?: { series: string; value: number };
}

/** The generated sentences, and how a value is formatted. */
export interface Wording {
  onTo: (at: number) => string;
  question: (series: string, at: number) => string;
  value: (series: string, value: number) => string;
}

export const canBeSolution = (action: Action): boolean => isLearners(action) && !isCircumstance(action);

function changeOf(action: Action): Change {
  const { kind, body } = tagChange(action);
  return { [kind]: body } as Change;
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

function stepOf({ at, text, point, watch }: Note, from: number, turn: number, wording: Wording): Step {
  const place = point === undefined ? {} : { point };
  if (at === from && !watch) return { say: text, ...place };
  const step = { say: wording.onTo(at), ...place, ...(at > from && { until: formatDuration(at) }), explain: text };
  if (!watch) return step;
  const { series, value } = watch;
  const choices = choicesAround(value, turn, series, wording);
  const answer = choices.indexOf(wording.value(series, value)) + 1;
  return {
    ...step,
    predict: { question: wording.question(series, at), choices, answer },
    check: [{ series, equals: value }],
  };
}

export function makeLesson(
  run: Scenario,
  draft: { title: string; intro: string; notes: Note[] },
  wording: Wording,
): Scenario {
  const { title, intro } = draft;
  const notes = draft.notes.toSorted((first, second) => first.at - second.at);
  const steps = notes.map((note, index) => stepOf(note, notes[index - 1]?.at ?? 0, index + note.at, wording));
  return {
    ...scripted(run, title),
    duration: Math.max(run.duration, notes.at(-1)?.at ?? 0),
    expect: notes.flatMap(({ at, watch }) => (watch ? [{ at, series: watch.series, equals: watch.value }] : [])),
    lesson: { title, steps: [...(intro === '' ? [] : [{ say: intro }]), ...steps] },
  };
}

export interface ChallengeDraft {
  title: string;
  intro: string;
  notes: Note[];
  duration: number;
  goal: Goal[];
  hints: string[];
  lockPools: boolean;
  /** Actions of the run's timeline. They are applied together, at the time of the first. */
  solution: Action[];
  explain: string;
}

export function makeChallenge(run: Scenario, draft: ChallengeDraft): Scenario {
  const { title, intro, notes, duration, goal, hints, lockPools, solution, explain } = draft;
  const [first] = solution;
  const challenge: Challenge = {
    title,
    ...(intro !== '' && { story: intro }),
    ...(notes.length > 0 && {
      notes: notes.map(({ at, text, point }) => ({ at: formatDuration(at), say: text, ...(point && { point }) })),
    }),
    goal,
    ...(lockPools && { lockPools }),
    ...(hints.length > 0 && { hints }),
    ...(first && {
      solution: { ...(explain !== '' && { explain }), at: formatDuration(first.at), do: solution.map(changeOf) },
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
