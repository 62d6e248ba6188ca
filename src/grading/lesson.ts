import { copyWorld } from '../engine/checkpoint/checkpoint';
import type { World } from '../engine/cluster/world';
import { advance, startRun } from '../engine/simulation';
import { presentValues } from '../engine/views/sample';
import type { Action } from '../scenario/actions';
import type { CheckResult } from '../scenario/lesson/results';
import { isLearners, playedThrough, timeSteps, withChanges, type TimedStep } from '../scenario/lesson/script';
import type { Scenario } from '../scenario/scenario';
import { examine } from './checks';

export interface StepResult extends CheckResult {
  /** Counted from 1. */
  step: number;
  at: number;
}

/** `world` is at the start of the step, before the learner's actions in that second. */
function runTrials(world: World, timeline: Action[], { trials = [], from, to }: TimedStep): CheckResult[] {
  return trials.flatMap((trial) => {
    const branch = copyWorld(world);
    advance(branch, withChanges(timeline, trial.do, from), to);
    return examine(branch, trial.check ?? [], from);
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
    if (!step.trials) advance(world, before(step.to), step.to);
    const results = step.trials
      ? runTrials(world, before(step.from), step)
      : examine(world, step.check ?? [], step.from);
    return results.map((result) => ({ ...result, step: index + 1, at: step.to }));
  });
}

/** The value of each series at its second. The readings are in time order. */
export function readSeries(scenario: Scenario, readings: { at: number; series: string }[]): (number | null)[] {
  const world = startRun(scenario);
  return readings.map(({ at, series }) => {
    advance(world, scenario.timeline, at);
    return presentValues(world).get(series) ?? null;
  });
}
