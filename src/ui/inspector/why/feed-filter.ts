import type { Controller, Decision, Finding, Subject } from '../../../engine/history/decision';
import type { PlaygroundState } from '../../state/store';
import { subjectOf, type Target } from '../../state/targets';
import { isSameSubject, ownerOf } from '../../state/view-selectors';

export interface FeedFilter {
  controller: Controller | null;
  /** A workload includes its pods, and a pool its nodes. */
  subject: Subject | null;
  actionsOnly: boolean;
}

export const NO_FILTER: FeedFilter = { controller: null, subject: null, actionsOnly: false };

/** After a rewind, the store also holds decisions from later times. */
export const madeSoFar = ({ decisions, time }: PlaygroundState): [all: Decision[], made: number] => [
  decisions,
  decisions.findLastIndex((decision) => decision.time <= time) + 1,
];

/** A workload includes its pods, and a pool its nodes. */
const belongsTo = (subject: Subject, about: Subject, apps: string[], pools: string[]): boolean =>
  about.name.startsWith(subject.name) &&
  (isSameSubject(about, subject) || isSameSubject(ownerOf(about, apps, pools), subject));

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
  const passing = decisions
    .filter((decision) => decision.acted || !actionsOnly)
    .filter((decision) => controller === null || decision.controller === controller)
    .filter((decision) => subject === null || belongsTo(subject, decision.subject, apps, pools))
    .toReversed();
  return controller === null && subject === null ? withoutRestatements(passing) : passing;
}

/** The targets whose earlier decisions are those of certain controllers. */
const DECIDERS: Partial<Record<Target['kind'], Controller[]>> = {
  hpa: ['HPA'],
  vpa: ['VPA'],
  mpa: ['MPA'],
  ca: ['CA'],
  nap: ['NAP'],
  users: ['User'],
};

/** A scale-up, a refusal, a suspended priority or a migration of that ComputeClass. */
export function isAboutClass(finding: Finding, name: string): boolean {
  if (finding.controller !== 'CA' && finding.controller !== 'NAP') return false;
  const { evidence } = finding;
  if (evidence.kind === 'ca.scaleUp') return evidence.computeClass?.name === name;
  if ('suspends' in evidence) return evidence.suspends === name;
  if ('migrates' in evidence) return evidence.migrates === name;
  return (
    evidence.kind === 'nap.refused' && evidence.refusal.code === 'classPriorities' && evidence.refusal.name === name
  );
}

/** The decisions that changed something and were made about the target or by it, newest first. */
export function actionsOn(target: Target, decisions: Decision[], apps: string[], pools: string[]): Decision[] {
  const subject = subjectOf(target);
  const deciders = DECIDERS[target.kind];
  function isAbout(decision: Decision): boolean {
    const { subject: about, controller } = decision;
    if (target.kind === 'class') return isAboutClass(decision, target.name);
    if (target.kind === 'pending')
      return (controller === 'CA' || controller === 'NAP') && decision.evidence.kind === 'ca.scaleUp';
    if (target.kind === 'node' && controller !== 'HPA' && 'node' in decision.evidence)
      return decision.evidence.node === target.name;
    if (subject.kind === 'cluster') return deciders !== undefined;
    return belongsTo(subject, about, apps, pools);
  }
  return decisions
    .filter((decision) => decision.acted && (deciders?.includes(decision.controller) ?? true) && isAbout(decision))
    .toReversed();
}
