import type { Decision } from '../../../engine/history/decision';
import type { Catalog } from '../../../text/catalog';
import type { Delay } from '../../../worker/delays';
import { inkOf, type Note, type NoteTopic } from './note';

type Words = Catalog['stage']['charts']['notes'];

const TOPICS: Record<Delay['kind'], NoteTopic> = {
  boot: 'boot',
  newPool: 'boot',
  unneeded: 'unneeded',
  waits: 'hpaWait',
  reacts: 'hpaReaction',
  recommends: 'vpa',
  evicts: 'vpa',
  resizes: 'vpa',
};

function textOf({ kind, by, from, to, pods = 0 }: Delay, words: Words): string {
  if (kind === 'recommends') return words.recommends(by);
  if (kind === 'evicts' || kind === 'resizes') return words[kind](by, pods, to - from);
  return kind === 'waits' || kind === 'reacts' ? words[kind](by, to - from) : words[kind](to - from);
}

/** The delays on one topic: of an app, of a pool, or with neither of all pools. */
export function delayNotes(
  delays: Delay[],
  topic: NoteTopic,
  owner: Pick<Delay, 'app' | 'pool'>,
  words: Words,
): Note[] {
  return delays
    .filter(({ kind, app, pool }) => TOPICS[kind] === topic && app === owner.app && (owner.pool ?? pool) === pool)
    .map((delay) => ({
      shape: topic === 'vpa' && delay.to === delay.from ? 'moment' : 'delay',
      kind: delay.kind,
      from: delay.from,
      to: delay.to,
      // Few of them find a place.
      get text() {
        return textOf(delay, words);
      },
      color: inkOf(delay.by),
    }));
}

/** The shares of its target between which the app's HPA does nothing, as of its latest decision. */
export function toleranceOf(decisions: readonly Decision[], app: string): [low: number, high: number] | null {
  const { evidence } =
    decisions.findLast((each) => each.subject.name === app && each.evidence.kind === 'hpa.sync') ?? {};
  if (evidence?.kind !== 'hpa.sync') return null;
  const { ownTolerance: own, tolerance } = evidence;
  return own && 'up' in own ? [1 - own.down, 1 + own.up] : [1 - tolerance, 1 + tolerance];
}
