import { create } from 'zustand';
import type { Subject } from '../../../engine/history/decision';
import { tagChange, type Action } from '../../../scenario/actions';
import { canonicalJson } from '../../../scenario/canonical-json';
import type { Lesson } from '../../../scenario/lesson/lesson';
import type { CheckResult } from '../../../scenario/lesson/results';
import {
  isLearners,
  scriptedPart,
  stepAt,
  timeSteps,
  withChanges,
  withModelAnswers,
  type TimedStep,
} from '../../../scenario/lesson/script';
import { showToast } from '../../kit/overlays/toasts';
import { act, momentOf, onceConfirmed, pause, revise, seek, select, zoom } from '../../state/commands';
import { askEngine, sendToEngine } from '../../state/engine';
import { SHARED_AREA } from '../../state/storage';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { noteProgress, readProgress, type Progress } from '../gallery/progress';
import { subjectAt } from './use-pointer';

/** How long a step takes to watch, whatever its simulated length. */
const WATCH_SECONDS = 5;

export interface LessonState {
  /** Identifies the lesson, and the value of `opened`, that this state belongs to. */
  of: { lesson: Lesson; opened: number } | null;
  steps: TimedStep[];
  index: number;
  phase: 'asking' | 'running' | 'checked' | 'finished';
  choice: number | null;
  trial: number | null;
  tried: number[];
  results: CheckResult[];
  /** Whether the first prediction at each step was right. */
  guesses: ReadonlyMap<number, boolean>;
}

const UNANSWERED = {
  phase: 'asking',
  choice: null,
  trial: null,
  tried: [],
  results: [],
} satisfies Partial<LessonState>;

export const useLesson = create<LessonState>(() => ({
  ...UNANSWERED,
  of: null,
  steps: [],
  index: 0,
  guesses: new Map(),
}));

const { getState, setState } = useLesson;
const currentStep = (): TimedStep | undefined => getState().steps[getState().index];
const currentTimeline = (): Action[] => usePlayground.getState().scenario.timeline;
/** The top bar's Play also stops at the end of a step, unless the step takes no time. */
const endOf = (step: TimedStep | undefined): number | null => (step && step.to > step.from ? step.to : null);
const stopAt = (time: number | null): void => sendToEngine((engine) => engine.pauseAt(time));

/** The scenario without the learner's actions from that second on. */
const upTo = (time: number): Action[] => currentTimeline().filter((action) => !isLearners(action) || action.at < time);

function keepProgress(change: Partial<Progress>): void {
  const id = getState().of?.lesson.id;
  if (id !== undefined) noteProgress(SHARED_AREA, 'lesson', id, change);
}

function show(timeline: Action[], time: number): void {
  pause();
  zoom(null);
  if (canonicalJson(timeline) === canonicalJson(currentTimeline())) seek(time);
  else revise({ timeline }, time);
}

/** Selecting it opens the card that the task needs. */
function subjectOfTask({ task, point }: TimedStep): Subject | null {
  const [change] = task?.do ?? [];
  if (!change) return null;
  const { kind, body } = tagChange(change);
  if (kind === 'load' || kind === 'scale') return { kind: 'workload', name: body.app };
  if (kind === 'cluster') return { kind: 'cluster', name: '' };
  if (kind !== 'pool') return subjectAt(point);
  // A pool that the task is to create has no card yet, and the learner may give it another name.
  const exists = usePlayground.getState().config?.pools.some(({ name }) => name === body.name) ?? true;
  return exists ? { kind: 'pool', name: body.name } : null;
}

function ask(index: number): void {
  setState({ ...UNANSWERED, index });
  const step = currentStep();
  if (!step) return;
  keepProgress({ step: index });
  stopAt(endOf(step));
  select(subjectOfTask(step));
}

/** Goes to any step, with the earlier tasks done the lesson's way. This is also how a step is tried again. */
export function goToStep(index: number): void {
  onceConfirmed(() => {
    const { steps } = getState();
    show(withModelAnswers(scriptedPart(currentTimeline()), steps.slice(0, index)), steps[index]?.from ?? 0);
    ask(index);
  });
}

/** Goes on with the learner's own run. What they did after the check is dropped. */
export function nextStep(): void {
  const { steps, index } = getState();
  const next = steps[index + 1];
  showToast(null);
  if (!next) {
    setState({ phase: 'finished' });
    keepProgress({ step: 0, done: true });
    return stopAt(null);
  }
  return onceConfirmed(() => {
    show(upTo(next.from), next.from);
    ask(index + 1);
  });
}

export const choose = (choice: number): void => setState({ choice });

export function doTask(): void {
  const step = currentStep();
  if (!step?.task) return;
  const changes = step.task.do;
  onceConfirmed(() => {
    if (usePlayground.getState().time === step.from && upTo(step.from).length === currentTimeline().length)
      act(changes);
    else show(withChanges(upTo(step.from), changes, step.from), step.from);
  });
}

async function check(step: TimedStep): Promise<void> {
  const { trial, index, choice } = getState();
  const checks = (trial === null ? step.check : step.trials?.[trial]?.check) ?? [];
  // Null if the triggering frame was from before the run began.
  const results = await askEngine((engine) => engine.examine(checks, step.from, step.to));
  const now = getState();
  if (!results || now.phase !== 'running' || currentStep() !== step || now.trial !== trial) return;
  const guesses = new Map(now.guesses);
  if (step.predict && !guesses.has(index)) guesses.set(index, choice === step.predict.answer - 1);
  const tried = trial === null || now.tried.includes(trial) ? now.tried : [...now.tried, trial];
  setState({ phase: 'checked', results, guesses, tried });
  stopAt(null);
}

function checkOnArrival({ time, seekingTo }: PlaygroundState): void {
  const step = currentStep();
  if (!step || getState().phase !== 'running' || seekingTo !== null || time < step.to) return;
  if (time > step.to) seek(step.to);
  else void check(step);
}

export const skipAhead = (): void => seek(currentStep()?.to ?? 0);

/** Plays to the step's moment, where `checkOnArrival` takes over. */
export function runStep(): void {
  const step = currentStep();
  if (!step) return;
  onceConfirmed(() => {
    setState({ phase: 'running' });
    showToast(null);
    const subject = subjectAt(step.point);
    if (subject) select(subject);
    stopAt(step.to);
    if (step.to === step.from || matchMedia('(prefers-reduced-motion: reduce)').matches) skipAhead();
    else sendToEngine((engine) => engine.play(Math.max(1, (step.to - step.from) / WATCH_SECONDS)));
  });
}

export function runTrial(trial: number): void {
  const step = currentStep();
  const changes = step?.trials?.[trial]?.do;
  if (!step || !changes) return;
  onceConfirmed(() => {
    show(withChanges(upTo(step.from), changes, step.from), step.from);
    setState({ trial, results: [] });
    runStep();
  });
}

function begin(lesson: Lesson, playground: PlaygroundState): void {
  const steps = timeSteps(lesson);
  const time = momentOf(playground);
  // Several steps can share a time, so prefer the step that was last open.
  const { step: left } = readProgress(SHARED_AREA, 'lesson', lesson.id);
  const { from = Infinity, to = 0 } = steps[left] ?? {};
  setState({ of: { lesson, opened: playground.opened }, steps, guesses: new Map() });
  // Pausing also ends the jump to the moment that was opened.
  pause();
  seek(time);
  ask(from <= time && time <= to ? left : stepAt(steps, time));
}

/** Resumes the lesson at the run's current time, and tracks the run until the returned function is called. */
export function followLesson(lesson: Lesson): () => void {
  const playground = usePlayground.getState();
  const { of, phase } = getState();
  if (of?.lesson !== lesson || of.opened !== playground.opened) begin(lesson, playground);
  else if (phase === 'asking' || phase === 'running') stopAt(endOf(currentStep()));
  const unsubscribe = usePlayground.subscribe((state, before) => state.view !== before.view && checkOnArrival(state));
  return () => {
    unsubscribe();
    stopAt(null);
  };
}
