import { copyWorld } from '../engine/checkpoint/checkpoint';
import type { World } from '../engine/cluster/world';
import { advance, startRun } from '../engine/simulation';
import { presentValues } from '../engine/views/sample';
import type { Action } from '../scenario/actions';
import type { Words } from '../scenario/lesson/fields';
import { openingTexts, seriesIn } from '../scenario/lesson/figures';
import type { CheckResult, StepResult } from '../scenario/lesson/results';
import { isLearners, playedThrough, timeSteps, withChanges, type TimedStep } from '../scenario/lesson/script';
import type { Scenario } from '../scenario/scenario';
import { examine } from './checks';

/** A failed check for each figure in the texts that the run does not have. */
function missingFigures(world: World, texts: (Words | undefined)[]): CheckResult[] {
  const checks = seriesIn(texts).map((series) => ({ series, atLeast: 0 }));
  return checks.length > 0 ? examine(world, checks, 0).filter(({ value }) => value === null) : [];
}

/** `world` is at the start of the step, before the learner's actions in that second. */
function runTrials(world: World, timeline: Action[], { trials = [], from, to }: TimedStep): CheckResult[] {
  return trials.flatMap((trial) => {
    const branch = copyWorld(world);
    advance(branch, withChanges(timeline, trial.do, from), to);
    return [...examine(branch, trial.check ?? [], from), ...missingFigures(branch, [trial.explain])];
  });
}

/** Plays a lesson as a learner who does what each step asks, and makes every check up to second `end`. */
export function gradeLesson(scenario: Scenario, end = Infinity): StepResult[] {
  if (!scenario.lesson) return [];
  const { timeline } = playedThrough(scenario);
  // Actions in a step's last second belong to the next step, so they are excluded here.
  const before = (second: number): Action[] => timeline.filter((action) => !isLearners(action) || action.at < second);
  const world = startRun({ ...scenario, timeline: before(0) });
  return timeSteps(scenario.lesson).flatMap((step, index) => {
    if (step.to > end) return [];
    const opening = missingFigures(world, openingTexts(step));
    if (!step.trials) advance(world, before(step.to), step.to);
    const results = step.trials
      ? runTrials(world, before(step.from), step)
      : [...examine(world, step.check ?? [], step.from), ...missingFigures(world, [step.explain])];
    return [...opening, ...results].map((result) => ({ ...result, step: index + 1, at: step.to }));
  });
}

export function readSeries(scenario: Scenario, at: number, names: string[]): Map<string, number | null> {
  const world = startRun(scenario);
  advance(world, scenario.timeline, at);
  const values = presentValues(world);
  return new Map(names.map((name) => [name, values.get(name) ?? null]));
}
