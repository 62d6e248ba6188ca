import { withSettingsFromStart } from '../analysis/from-start';
import type { Action } from '../scenario/actions';
import { isLearners } from '../scenario/lesson/script';
import type { Scenario } from '../scenario/scenario';

/**
 * The run with the settings that its author made at 0:00 written into its manifests and cluster, where no learner sees
 * them being made. `solution` holds the places in the timeline of actions that are no part of the set-up.
 */
export function withSetupInPlace(run: Scenario, solution: number[]): Scenario {
  const isSetup = ({ at }: Action, index: number): boolean => at === 0 && !solution.includes(index);
  const setup = run.timeline.filter(isSetup);
  if (!setup.some(isLearners)) return run;
  // Scripted settings of that second go in too, or they would undo the author's, which came after them.
  const start = withSettingsFromStart({ ...run, timeline: setup.map((action) => ({ ...action, by: 'user' })) });
  const events = start.timeline.map(({ by: _by, ...action }): Action => action);
  return { ...start, timeline: [...events, ...run.timeline.filter((action, index) => !isSetup(action, index))] };
}
