import type { Controller, Decision, Subject } from '../../engine/history/decision';
import { isSameSubject } from '../store/view-selectors';

export interface FeedFilter {
  controller: Controller | null;
  /** A workload includes its pods, and a pool its nodes. */
  subject: Subject | null;
  actionsOnly: boolean;
}

export const NO_FILTER: FeedFilter = { controller: null, subject: null, actionsOnly: false };

/** Of `web` and `web-api`, the pod `web-api-x7k2p` belongs to the longer. */
const longest = (names: string[]): string | undefined => names.toSorted((one, other) => other.length - one.length)[0];

/** The workload or pool that a subject is, or belongs to. It goes by name, since the pod or node may be long gone. */
export function ownerOf(subject: Subject, apps: string[], pools: string[]): Subject | null {
  const { kind, name } = subject;
  if (kind !== 'pod' && kind !== 'node') return subject;
  const owner = longest((kind === 'pod' ? apps : pools).filter((parent) => `${name}-`.startsWith(`${parent}-`)));
  return owner === undefined ? null : { kind: kind === 'pod' ? 'workload' : 'pool', name: owner };
}

/** The decisions that pass the filter, newest first. */
export function filterFeed(decisions: Decision[], filter: FeedFilter, apps: string[], pools: string[]): Decision[] {
  const { controller, subject, actionsOnly } = filter;
  const isAbout = (about: Subject): boolean =>
    isSameSubject(about, subject) || isSameSubject(ownerOf(about, apps, pools), subject);
  return decisions
    .filter((decision) => decision.acted || !actionsOnly)
    .filter((decision) => controller === null || decision.controller === controller)
    .filter((decision) => subject === null || isAbout(decision.subject))
    .toReversed();
}
