import { hasNoEffect } from '../engine/actions/no-effect';
import type { Change } from '../scenario/actions';
import type { ActionResult } from './protocol';
import type { RewindableRun } from './rewindable-run';

/** Acts at the moment shown. Changes that do nothing at all leave the timeline, and so the future, as it was. */
export function attempt(run: RewindableRun, changes: Change[]): ActionResult {
  const { time, history } = run.world;
  // An import also says what the real cluster has.
  const idle = changes.filter((change) => !('imported' in change) && hasNoEffect(run.world, change));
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
