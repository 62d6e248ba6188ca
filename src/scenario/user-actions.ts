import { toSeconds } from '../kube/duration';
import type { Action, Change } from './actions';
import type { Scenario } from './scenario';

/**
 * The `later` actions after the user makes `changes` at `time`. The script must not override a load that the user sets:
 * the app's scripted loads are dropped, or delayed until a temporary load ends.
 */
function yieldingToUser(scenario: Scenario, later: Action[], changes: Change[], time: number): Action[] {
  // In a lesson or challenge the script is part of the task, so it stays.
  if (scenario.lesson ?? scenario.challenge) return later;
  const heldUntil = new Map<string, number>();
  for (const change of changes) {
    if (!('load' in change)) continue;
    const { app, over = 0, for: hold } = change.load;
    heldUntil.set(app, hold === undefined ? Infinity : Math.ceil(time + 2 * toSeconds(over) + toSeconds(hold)));
  }
  if (heldUntil.size === 0) return later;
  return later
    .flatMap((action) => {
      const until = 'load' in action ? (heldUntil.get(action.load.app) ?? 0) : 0;
      if (action.at >= until) return [action];
      return until === Infinity ? [] : [{ ...action, at: until }];
    })
    .toSorted((first, second) => first.at - second.at);
}

/**
 * The timeline after the user makes `changes` at `time`, following the first `done` actions. The user's later actions
 * are dropped, and scripted actions stay except for their loads.
 */
export function withUserActions(
  scenario: Scenario,
  changes: Change[],
  time: number,
  done = scenario.timeline.filter(({ at }) => at <= time).length,
): Action[] {
  const scripted = scenario.timeline.slice(done).filter(({ by }) => by !== 'user');
  return [
    ...scenario.timeline.slice(0, done),
    ...changes.map((change): Action => ({ at: time, ...change, by: 'user' })),
    ...yieldingToUser(scenario, scripted, changes, time),
  ];
}
