import { MINUTE } from '../../../kube/duration';
import type { World } from '../../cluster/world';

const REPEAT_SECONDS = 5 * MINUTE;

/** A lasting condition, such as one workload's pods being rejected. */
export interface Topic {
  cause: string;
  since: number;
  recordedAt: number;
}

/**
 * Throttles a topic to once per new cause and then every five minutes. Returns a fold key that is constant while the
 * cause lasts, or null if it is too soon.
 */
export function throttleTopic({ ca, time }: World, name: string, cause: string): string | null {
  const topic = ca.topics.get(name);
  const continues = topic?.cause === cause && time - topic.recordedAt <= 2 * REPEAT_SECONDS;
  if (continues && time - topic.recordedAt < REPEAT_SECONDS) return null;
  const since = continues ? topic.since : time;
  ca.topics.set(name, { cause, since, recordedAt: time });
  return `${cause} ${since}`;
}

/** Removes expired topics, and returns when the next remaining one is due. */
export function pruneTopics({ ca, time }: World): number {
  let dueAt = Infinity;
  for (const [name, { recordedAt }] of ca.topics) {
    if (time - recordedAt > 2 * REPEAT_SECONDS) ca.topics.delete(name);
    else if (recordedAt + REPEAT_SECONDS > time) dueAt = Math.min(dueAt, recordedAt + REPEAT_SECONDS);
  }
  return dueAt;
}
