import type { World } from '../engine/cluster/world';
import type { Decision, Finding } from '../engine/history/decision';
import { advance, startRun } from '../engine/simulation';
import { inspect } from '../engine/views/inspect';
import type { Scenario } from '../scenario/scenario';
import { SHORT_HISTORY } from './figures';
import type { Watcher } from './watch';

/** The first decision that only one of two runs made, with the same controller's finding in the other run. */
export interface Divergence {
  time: number;
  /** Null if that controller had no finding about the subject. */
  baseline: Finding | null;
  current: Finding | null;
}

/** The comparison stops after this many equal decisions. */
const MAX_DECISIONS = 50_000;

/**
 * Collects the decisions in which a controller acted. The run's feed drops its oldest entries, which are needed here.
 */
export function trackActs(world: World): Watcher<Decision[]> {
  const acts: Decision[] = [];
  let seen = 0;
  const observe = (): void => {
    const { decisions, decisionsMade } = world.history;
    if (decisionsMade > seen && acts.length < MAX_DECISIONS) {
      for (const decision of decisions.slice(seen - decisionsMade)) {
        if (decision.acted && decision.controller !== 'User') acts.push(decision);
      }
    }
    seen = decisionsMade;
  };
  observe();
  return { observe, read: () => acts.slice(0, MAX_DECISIONS) };
}

/** What was done, without the reason: two HPAs with different targets may choose the same count. */
function outcomeOf({ evidence }: Decision): unknown {
  if (evidence.kind === 'hpa.sync') return evidence.sync.desired;
  if (evidence.kind === 'ca.scaleUp') return [evidence.machineType, evidence.increases];
  return evidence.kind === 'ca.scaleDown' ? evidence.others : evidence.kind;
}

const topicOf = ({ time, controller, subject }: Finding): string =>
  `${time} ${controller} ${subject.kind} ${subject.name}`;

const keyOf = (decision: Decision): string => `${topicOf(decision)} ${JSON.stringify(outcomeOf(decision))}`;

function firstMissingFrom(other: Decision[], acts: Decision[]): Decision | undefined {
  const keys = new Set(other.map(keyOf));
  const knownUntil = other.length < MAX_DECISIONS ? Infinity : (other.at(-1)?.time ?? 0);
  return acts.find((decision) => decision.time < knownUntil && !keys.has(keyOf(decision)));
}

export interface ActsOfRun {
  scenario: Scenario;
  acts: Decision[];
}

function counterpartOf(decision: Decision, { scenario, acts }: ActsOfRun): Finding | null {
  const act = acts.find((other) => topicOf(other) === topicOf(decision));
  if (act) return act;
  const world = startRun(scenario, SHORT_HISTORY);
  advance(world, scenario.timeline, decision.time);
  return inspect(world, decision.subject).findings.find(({ controller }) => controller === decision.controller) ?? null;
}

export function findDivergence(baseline: ActsOfRun, current: ActsOfRun): Divergence | null {
  const ofBaseline = firstMissingFrom(current.acts, baseline.acts);
  const ofCurrent = firstMissingFrom(baseline.acts, current.acts);
  if (ofCurrent && ofCurrent.time <= (ofBaseline?.time ?? Infinity)) {
    return { time: ofCurrent.time, baseline: counterpartOf(ofCurrent, baseline), current: ofCurrent };
  }
  return ofBaseline
    ? { time: ofBaseline.time, baseline: ofBaseline, current: counterpartOf(ofBaseline, current) }
    : null;
}
