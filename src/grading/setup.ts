import { withSettingsFromStart } from '../analysis/from-start';
import type { Action } from '../scenario/actions';
import { isLearners } from '../scenario/lesson/script';
import type { Scenario } from '../scenario/scenario';

/**
 * Moves the author's 0:00 settings into the manifests and cluster, so that learners do not see them as actions.
 * `solution` holds the timeline indexes of actions that are not part of the set-up.
 */
export function withSetupInPlace(run: Scenario, solution: number[]): Scenario {
  const isSetup = ({ at }: Action, index: number): boolean => at === 0 && !solution.includes(index);
  const setup = run.timeline.filter(isSetup);
  if (!setup.some(isLearners)) return run;
  // Scripted settings of that second are moved too, or they would override the author's later ones.
  const start = withSettingsFromStart({ ...run, timeline: setup.map((action) => ({ ...action, by: 'user' })) });
  const events = start.timeline.map(({ by: _by, ...action }): Action => action);
  return { ...start, timeline: [...events, ...run.timeline.filter((action, index) => !isSetup(action, index))] };
}
