import { tagChange, type Action, type Change } from '../../../scenario/actions';
import { canonicalJson } from '../../../scenario/canonical-json';

/** Whether these changes are the last actions taken from second `since` up to second `now`. */
export function wereJustApplied(
  changes: readonly Change[],
  timeline: readonly Action[],
  since: number,
  now: number,
): boolean {
  const end = timeline.findLastIndex(({ at }) => at <= now) + 1;
  const last = timeline.slice(Math.max(0, end - changes.length), end).filter(({ at }) => at >= since);
  return last.length === changes.length && canonicalJson(last.map(tagChange)) === canonicalJson(changes.map(tagChange));
}
