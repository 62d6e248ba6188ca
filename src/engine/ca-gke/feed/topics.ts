import { MINUTE } from '../../../kube/duration';
import type { World } from '../../cluster/world';

const REPEAT_SECONDS = 5 * MINUTE;

/** A state of affairs that lasts, such as one workload's pods being turned down. */
export interface Topic {
  cause: string;
  since: number;
  recordedAt: number;
}

/**
 * Tells whether to log it now: when its cause is new, and then every five minutes. The result is a fold key that stays
 * the same for as long as the cause lasts, or null if it is too soon.
 */
export function throttleTopic({ ca, time }: World, name: string, cause: string): string | null {
  const topic = ca.topics.get(name);
  const continues = topic?.cause === cause && time - topic.recordedAt <= 2 * REPEAT_SECONDS;
  if (continues && time - topic.recordedAt < REPEAT_SECONDS) return null;
  const since = continues ? topic.since : time;
  ca.topics.set(name, { cause, since, recordedAt: time });
  return `${cause} ${since}`;
}

/** Forgets the topics that have lapsed, and returns when the next of the others is due again. */
export function pruneTopics({ ca, time }: World): number {
  let dueAt = Infinity;
  for (const [name, { recordedAt }] of ca.topics) {
    if (time - recordedAt > 2 * REPEAT_SECONDS) ca.topics.delete(name);
    else if (recordedAt + REPEAT_SECONDS > time) dueAt = Math.min(dueAt, recordedAt + REPEAT_SECONDS);
  }
  return dueAt;
}
