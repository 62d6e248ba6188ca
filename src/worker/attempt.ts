import { hasNoEffect } from '../engine/actions/no-effect';
import type { Action, Change } from '../scenario/actions';
import type { ActionResult } from './protocol';
import type { RewindableRun } from './rewindable-run';

const overridesLoad = (change: Change, later: Action[]): boolean =>
  'load' in change && later.some((action) => 'load' in action && action.load.app === change.load.app);

/** Applies changes at the current time. Changes with no effect leave the timeline, including its future, unchanged. */
export function attempt(run: RewindableRun, changes: Change[]): ActionResult {
  const { time, history } = run.world;
  const later = run.scenario.timeline.slice(run.world.nextAction);
  // An import also records the real cluster's state, and setting the same load still overrides later scripted loads.
  const idle = changes.filter(
    (change) => !('imported' in change) && !overridesLoad(change, later) && hasNoEffect(run.world, change),
  );
  if (idle.length === changes.length) return { timeline: null, refused: [] };
  const [before, decisionsBefore] = [run.scenario.timeline, history.decisionsMade];
  const timeline = run.act(changes);
  const { decisions, decisionsMade } = run.world.history;
  const fresh = decisions.slice(Math.max(0, decisions.length - (decisionsMade - decisionsBefore)));
  const refused = fresh.filter(({ evidence }) => evidence.kind === 'world.action-refused');
  if (refused.length < changes.length) return { timeline, refused };
  run.editTimeline(before);
  run.advance(time);
  return { timeline: null, refused };
}
