import type { World } from '../engine/cluster/world';
import { advance, startRun } from '../engine/simulation';
import { presentValues } from '../engine/views/sample';
import type { CheckResult } from '../scenario/lesson/results';
import { splitResultName } from '../scenario/result-names';
import type { Scenario } from '../scenario/scenario';
import { formatSeriesValue } from '../text/explain/lessons';

/**
 * The figures in which a learner's run differs from the lesson's own, as they would be shown. A pool's are left out,
 * since the learner may have given it another name.
 */
export function differencesFrom(intended: Scenario, world: World): CheckResult[] {
  const own = startRun(intended);
  advance(own, intended.timeline, world.time);
  const values = presentValues(world);
  return [...presentValues(own)].flatMap(([series, equals]) => {
    const { measure, owner } = splitResultName(series);
    const value = values.get(series) ?? null;
    if (equals === null || (measure === 'nodes' && owner !== '')) return [];
    const isAlike = value !== null && formatSeriesValue(series, value) === formatSeriesValue(series, equals);
    return isAlike ? [] : [{ check: { series, equals }, holds: false, value }];
  });
}
