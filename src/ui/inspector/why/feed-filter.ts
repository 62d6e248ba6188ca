import type { Controller, Decision, Subject } from '../../../engine/history/decision';
import { isSameSubject, ownerOf } from '../../state/view-selectors';

export interface FeedFilter {
  controller: Controller | null;
  /** A workload includes its pods, and a pool its nodes. */
  subject: Subject | null;
  actionsOnly: boolean;
}

export const NO_FILTER: FeedFilter = { controller: null, subject: null, actionsOnly: false };

/** Newest first. Of an HPA's consecutive no-op decisions with one reason, only the latest is kept. */
function withoutRestatements(decisions: Decision[]): Decision[] {
  const later = new Map<string, Decision>();
  return decisions.filter((decision) => {
    if (decision.controller !== 'HPA' && decision.controller !== 'MPA') return true;
    const next = later.get(decision.subject.name);
    later.set(decision.subject.name, decision);
    return decision.acted || !next || next.acted || next.reason !== decision.reason;
  });
}

/** The decisions that pass the filter, newest first. Filtering by autoscaler or object includes its no-op decisions. */
export function filterFeed(decisions: Decision[], filter: FeedFilter, apps: string[], pools: string[]): Decision[] {
  const { controller, subject, actionsOnly } = filter;
  const isAbout = (about: Subject): boolean =>
    isSameSubject(about, subject) || isSameSubject(ownerOf(about, apps, pools), subject);
  const passing = decisions
    .filter((decision) => decision.acted || !actionsOnly)
    .filter((decision) => controller === null || decision.controller === controller)
    .filter((decision) => subject === null || isAbout(decision.subject))
    .toReversed();
  return controller === null && subject === null ? withoutRestatements(passing) : passing;
}
