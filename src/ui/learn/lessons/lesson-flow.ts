import { tagChange, type Action, type Change } from '../../../scenario/actions';
import type { Lesson } from '../../../scenario/lesson/lesson';
import { attemptAt, isOnPath, isSameSetup, isSameTimeline, pathAt } from '../../../scenario/lesson/path';
import { stepAt, timeSteps, type TimedStep } from '../../../scenario/lesson/script';
import { showToast } from '../../kit/overlays/toasts';
import { act, momentOf, onceConfirmed, pause, seek, select, zoom } from '../../state/commands';
import { askEngine, sendToEngine } from '../../state/engine';
import { SHARED_AREA } from '../../state/storage';
import { usePlayground, type PlaygroundState } from '../../state/store';
import type { Target } from '../../state/targets';
import { noteProgress, progressIdOf, readProgress, type Progress } from '../gallery/progress';
import { storedDetour, storeDetour } from './detour';
import { issuedScenario, loadIssued, restoreScenario } from './issued';
import { UNANSWERED, useLesson, wentAsWritten } from './lesson-state';
import { questionsOf } from './summary';
import { subjectAt } from './use-pointer';

/** How long a step takes to watch, whatever its simulated length. */
const WATCH_SECONDS = 5;

const { getState, setState } = useLesson;
const currentStep = (): TimedStep | undefined => getState().steps[getState().index];
const currentTimeline = (): Action[] => usePlayground.getState().scenario.timeline;
/** Play also stops at the end of a step, unless the step takes no time. */
const endOf = (step: TimedStep | undefined): number | null => (step && step.to > step.from ? step.to : null);
const stopAt = (time: number | null): void => sendToEngine((engine) => engine.pauseAt(time));

const summarized = new WeakSet<Lesson>();

function keepProgress(change: Partial<Progress>): void {
  const lesson = getState().of?.lesson;
  if (!lesson) return;
  const id = progressIdOf(lesson);
  noteProgress(SHARED_AREA, 'lesson', id, change);
  // A trainer's table has the library's lessons. Of any other it needs the title and the questions.
  if (lesson.id !== undefined || summarized.has(lesson)) return;
  summarized.add(lesson);
  void questionsOf(getState(), (...what) => askEngine((engine) => engine.readSeries(...what))).then((predictions) =>
    noteProgress(SHARED_AREA, 'lesson', id, { lesson: { title: lesson.title, predictions } }),
  );
}

/** Shows the lesson's scenario with this timeline. What the learner was exploring is kept as their detour. */
function show(timeline: Action[], time: number): void {
  const playground = usePlayground.getState();
  const { scenario } = playground;
  const state = getState();
  pause();
  zoom(null);
  if (isSameSetup(scenario, state.issued) && isSameTimeline(timeline, scenario.timeline)) return seek(time);
  if (!isOnPath(scenario, state) || (state.phase === 'checked' && !wentAsWritten(state))) {
    const detour = { scenario, time: momentOf(playground) };
    setState({ detour });
    if (state.of) storeDetour(state.of.lesson, detour);
  }
  return restoreScenario({ ...state.issued, timeline }, time);
}

/** Selecting it opens the knobs that the task needs. */
function targetOfTask({ task, point }: TimedStep): Target | null {
  const [change] = task?.do ?? [];
  if (!change) return null;
  const { kind, body } = tagChange(change);
  if (kind === 'load') return { kind: 'users', name: body.app };
  if (kind === 'scale') return { kind: 'workload', name: body.app };
  if (kind === 'cluster') return { kind: 'cluster', name: '' };
  if (kind !== 'pool') return subjectAt(point);
  // A pool that the task is to create is not there yet, and the learner may give it another name.
  const exists = usePlayground.getState().config?.pools.some(({ name }) => name === body.name) ?? true;
  return exists ? { kind: 'pool', name: body.name } : null;
}

function ask(index: number): void {
  setState({ ...UNANSWERED, index });
  const step = currentStep();
  if (!step) return;
  keepProgress({ step: index });
  stopAt(endOf(step));
  select(targetOfTask(step));
}

/** Every step begins from the lesson's own run, so that its text is true. This is also how a step is tried again. */
export function goToStep(index: number): void {
  showToast(null);
  onceConfirmed(() => {
    show(pathAt({ ...getState(), index }), getState().steps[index]?.from ?? 0);
    ask(index);
  });
}

function finish(): void {
  setState({ phase: 'finished' });
  keepProgress({ step: 0, done: true });
  stopAt(null);
}

export function nextStep(): void {
  const { steps, index } = getState();
  if (index + 1 < steps.length) goToStep(index + 1);
  else finish();
}

/** Returns from a detour or another moment to the step as it was left. */
export function returnToLesson(): void {
  onceConfirmed(() => {
    const state = getState();
    const step = currentStep();
    if (!step) return;
    if (state.phase === 'checked' && state.ran) return show(state.ran, step.to);
    const attempt = isOnPath(usePlayground.getState().scenario, state) ? attemptAt(currentTimeline(), step) : [];
    show(pathAt(state, attempt), step.from);
    setState({ phase: 'asking', ran: null, trial: null });
    stopAt(endOf(step));
  });
}

export function openDetour(): void {
  const { detour } = getState();
  if (!detour) return;
  pause();
  restoreScenario(detour.scenario, detour.time);
}

export const choose = (choice: number): void => setState({ choice });

export function doTask(): void {
  const step = currentStep();
  if (!step?.task) return;
  const changes = step.task.do;
  onceConfirmed(() => {
    const isUntouched = usePlayground.getState().time === step.from && attemptAt(currentTimeline(), step).length === 0;
    if (isUntouched) act(changes);
    else show(pathAt(getState(), changes), step.from);
  });
}

async function check(step: TimedStep): Promise<void> {
  const state = getState();
  const { trial, index, choice, ran, issued } = state;
  const checks = (trial === null ? step.check : step.trials?.[trial]?.check) ?? [];
  // Null if the triggering frame was from before the run began.
  const results = await askEngine((engine) => engine.examine(checks, step.from, step.to));
  const intended = { ...issued, timeline: pathAt(state, step.task?.do) };
  const isOwnWay = step.task && ran && !isSameTimeline(ran, intended.timeline) && results?.every(({ holds }) => holds);
  const differences = isOwnWay ? await askEngine((engine) => engine.differencesFrom(intended, step.to)) : [];
  const now = getState();
  if (!results || !differences || now.phase !== 'running' || now.ran !== ran) return;
  if (!isOnPath(usePlayground.getState().scenario, now)) return;
  const guesses = choice === null ? now.guesses : { [index]: choice, ...now.guesses };
  const tried = trial === null || now.tried.includes(trial) ? now.tried : [...now.tried, trial];
  setState({ phase: 'checked', results, differences, guesses, tried });
  keepProgress({ guesses });
  stopAt(null);
}

function checkOnArrival({ time, seekingTo }: PlaygroundState): void {
  const step = currentStep();
  if (!step || getState().phase !== 'running' || seekingTo !== null || time < step.to) return;
  if (!isOnPath(usePlayground.getState().scenario, getState())) return;
  if (time > step.to) seek(step.to);
  else void check(step);
}

export const skipAhead = (): void => seek(currentStep()?.to ?? 0);

/** Makes the changes at the step's start and plays to its end, where `checkOnArrival` takes over. */
function run(changesOf: (step: TimedStep) => Change[], trial: number | null = null): void {
  onceConfirmed(() => {
    const step = currentStep();
    if (!step) return;
    const ran = pathAt(getState(), changesOf(step));
    show(ran, step.from);
    setState({ phase: 'running', ran, trial, results: [], differences: [] });
    showToast(null);
    const subject = subjectAt(step.point);
    if (subject) select(subject);
    stopAt(step.to);
    if (step.to === step.from || matchMedia('(prefers-reduced-motion: reduce)').matches) skipAhead();
    else sendToEngine((engine) => engine.play(Math.max(1, (step.to - step.from) / WATCH_SECONDS)));
  });
}

export const runStep = (): void => run((step) => attemptAt(currentTimeline(), step));

export const runAsWritten = (): void => run((step) => step.task?.do ?? []);

export const runTrial = (trial: number): void => run((step) => step.trials?.[trial]?.do ?? [], trial);

function begin(lesson: Lesson, playground: PlaygroundState): void {
  const steps = timeSteps(lesson);
  const time = momentOf(playground);
  const { step: left, done, guesses = {} } = readProgress(SHARED_AREA, 'lesson', progressIdOf(lesson));
  const of = { lesson, opened: playground.opened };
  const isFinished = done && left === 0 && time > 0 && time >= (steps.at(-1)?.from ?? 0);
  setState({ of, steps, guesses, issued: issuedScenario(), detour: storedDetour(lesson) });
  void loadIssued().then((issued) => getState().of === of && setState({ issued }));
  // Pausing also ends the jump to the moment that was opened.
  pause();
  seek(time);
  if (isFinished) return setState({ ...UNANSWERED, index: steps.length - 1, phase: 'finished' });
  // Several steps can share a time, so prefer the step that was last open.
  const { from = Infinity, to = 0 } = steps[left] ?? {};
  return ask(from <= time && time <= to && !(done && time === 0) ? left : stepAt(steps, time));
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
