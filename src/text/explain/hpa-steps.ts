import type { HpaIdentity, SyncEvidence } from '../../engine/hpa/evidence';
import type { Limit } from '../../engine/hpa/limits';
import type { Proposal, Reading } from '../../engine/hpa/reading';
import type { ComputedSync } from '../../engine/hpa/sync';
import type { Catalog } from '../catalog';
import type { Step } from '../explanation';
import { formatClock, formatNumber, formatPercent } from '../format';
import { describeAmount, describeFailure, formatAmount, isResource, nameOfMetric } from './hpa-wording';
import { hold, note, pass, tabulated } from './parts';
import { describeBottleneck } from './world-calls';

// The steps of one sync, in the controller's order.

/** With no replica to share it among, an average is the whole value. */
export function describeValue({ metric, value, total, ratio }: Proposal, t: Catalog): string {
  return ratio === null ? formatAmount(metric, total ?? 0) : describeAmount(metric, value, t);
}

function arithmeticOf(proposal: Proposal): string {
  const { metric, total, recount, rule, replicas } = proposal;
  const { value, ratio, pods } = recount ?? proposal;
  const target = formatAmount(metric, metric.target);
  const share = `${formatAmount(metric, value)} / ${target}`;
  if (rule !== 'formula') return `${share} = ${formatNumber(ratio ?? 0)}`;
  if (total !== null && metric.goal === 'average')
    return `ceil(${formatAmount(metric, total)} / ${target}) = ${replicas}`;
  return `ceil(${pods} × ${share}) = ${replicas}`;
}

/** From the figure in the sentence to the count in the title, a line for each step that changes it. */
export function formulaOf(hpa: HpaIdentity, sync: ComputedSync, t: Catalog): string {
  const { winner, hold: held, limit, desired } = sync;
  const words = t.hpa.formula;
  const { metric, recount, counts } = winner;
  const average = (value: number, pods: number): string => words.average(formatAmount(metric, value), pods);
  const overrule = limit || restsOnMinimum(hpa, sync) ? words.limited : held ? words.held : null;
  return [
    ...(recount && counts ? [`${average(winner.value, counts.ready)} → ${average(recount.value, recount.pods)}`] : []),
    arithmeticOf(winner),
    ...(overrule && desired !== winner.replicas ? [overrule(desired)] : []),
  ].join('; ');
}

export function readingStep(reading: Reading, t: Catalog): Step {
  const { metric } = reading;
  const target = formatAmount(metric, metric.target);
  if (reading.failure) return hold(t.hpa.steps.unreadable(t.hpa.metrics.unknown(target), describeFailure(reading, t)));
  return note(t.hpa.steps.proposes(nameOfMetric(metric, t), describeValue(reading, t), target, reading.replicas));
}

function metricSteps({ readings, winner }: ComputedSync, t: Catalog): Step[] {
  if (readings.length === 1) return [];
  const verdict = note(t.hpa.steps.largestWins(nameOfMetric(winner.metric, t), winner.replicas));
  return [...readings.map((reading) => readingStep(reading, t)), verdict];
}

function podSteps({ metric, counts, recount, ratio, rule }: Proposal, t: Catalog): Step[] {
  if (!counts) return [];
  const text = t.hpa.steps;
  const isCpu = isResource(metric, 'cpu');
  const steps: Step[] = [];
  if (counts.unready > 0) steps.push(note((isCpu ? text.setAside : text.pending)(counts.unready)));
  if (counts.missing > 0) steps.push(note(text.missing(counts.missing)));
  if (recount && ratio !== 1) {
    const describe = (ratio ?? 0) > 1 ? text.recountIdle : text.recountBusy;
    steps.push(note(describe(describeAmount(metric, recount.value, t), recount.pods)));
  }
  if (rule === 'reversed') steps.push(hold(text.reversed));
  if (isCpu && counts.warmingUp > 0) steps.push(hold(text.warmingUp(counts.warmingUp)));
  return steps;
}

function ownToleranceSteps({ ownTolerance: own }: SyncEvidence, t: Catalog): Step[] {
  if (!own) return [];
  if ('droppedBy' in own) return [note(t.hpa.steps.toleranceDropped(own.droppedBy))];
  return [note(t.hpa.steps.ownTolerance(formatPercent(own.up * 100), formatPercent(own.down * 100)))];
}

function toleranceSteps({ tolerance, thresholds }: SyncEvidence, winner: Proposal, t: Catalog): Step[] {
  const { metric, rule } = winner;
  const { ratio } = winner.recount ?? winner;
  const percent = formatPercent(tolerance * 100);
  if (rule === 'formula' && ratio !== null)
    return [tabulated(pass(t.hpa.steps.outsideTolerance(formatNumber(ratio), percent)))];
  if (rule !== 'tolerance' || !thresholds) return [];
  const [low, high] = [formatAmount(metric, thresholds.bandLow), formatAmount(metric, thresholds.bandHigh)];
  return [tabulated(hold(t.hpa.steps.insideTolerance(percent, low, high)))];
}

/** The count stays although the deciding metric is under its target. */
export const staysUnderTarget = ({ winner, current, desired }: ComputedSync): boolean =>
  desired === current && winner.replicas === current && (winner.ratio ?? 1) < 1;

function fewerSteps({ thresholds, memoryFollowsLoad }: SyncEvidence, sync: ComputedSync, t: Catalog): Step[] {
  const { metric, recount } = sync.winner;
  if (!thresholds || thresholds.fewerAt === null || recount || !staysUnderTarget(sync)) return [];
  const value = describeAmount(metric, thresholds.fewerAt, t);
  const fewer = note(t.hpa.steps.fewerAt(nameOfMetric(metric, t), value, sync.current - 1));
  return isResource(metric, 'memory') && !memoryFollowsLoad ? [fewer, hold(t.hpa.steps.memoryStays)] : [fewer];
}

const blockedSteps = ({ advice, hpa }: SyncEvidence, t: Catalog): Step[] =>
  advice?.blockedBy ? [hold(describeBottleneck(hpa.app, advice.blockedBy, t))] : [];

function flatSteps({ advice }: SyncEvidence, { readings }: ComputedSync, t: Catalog): Step[] {
  const metric = advice?.flat && readings[advice.flat.reading]?.metric;
  if (!advice?.flat || !metric) return [];
  return [hold(t.hpa.steps.flat(nameOfMetric(metric, t), describeAmount(metric, advice.flat.floor, t)))];
}

/** The window may be what the controller reports, but its end would change nothing. */
export const restsOnMinimum = (
  { minReplicas }: HpaIdentity,
  { current, desired, recommendation }: ComputedSync,
): boolean => current === minReplicas && desired === current && recommendation < current;

function windowSteps({ hold: held, heldOnTheWayUp, recommendation, current }: ComputedSync, t: Catalog): Step[] {
  if (!held) return [];
  const { windowSeconds, replicas, time } = held;
  const until = time + windowSeconds;
  const describe = heldOnTheWayUp ? t.hpa.steps.heldRising : t.hpa.steps.held;
  const step = { ...hold(describe(windowSeconds, replicas, formatClock(time))), until };
  return recommendation < current ? [step, note(t.hpa.steps.replaysLate(windowSeconds))] : [step];
}

function describeLimit(limit: Limit, t: Catalog): string {
  const text = t.hpa.steps;
  if (!('rate' in limit)) return (limit.reason === 'TooManyReplicas' ? text.maximum : text.minimum)(limit.replicas);
  const { rate, replicas } = limit;
  if (rate.rule !== 'policy') return rate.rule === 'doubling' ? text.doubling(replicas) : text.directionDisabled;
  const { type, value, periodSeconds } = rate.policy;
  return (type === 'Pods' ? text.policyPods : text.policyPercent)(value, periodSeconds, rate.periodStart, replicas);
}

const MOST_NAMED = 3;

/** What other controllers and users have done to the same workload. */
export function contextSteps({ hpa, overwrite, contested, overlap }: SyncEvidence, t: Catalog): Step[] {
  const text = t.hpa.steps;
  const steps: Step[] = [];
  if (overlap) {
    const named = overlap.others.slice(0, MOST_NAMED).map(({ app, pods }) => text.podsOf(pods, app));
    const more = overlap.others.length - named.length;
    if (more > 0) named.push(text.podsOfOthers(more));
    steps.push(hold(text.overlap(overlap.selector, t.common.listed(named), hpa.app)));
  }
  if (overwrite) steps.push(note(text.overwritten(overwrite.from, overwrite.to)));
  if (contested.length > 0) steps.push(note(text.contested(contested.map((resource) => t.hpa.metrics[resource]))));
  return steps;
}

export function computedSteps(evidence: SyncEvidence, sync: ComputedSync, t: Catalog): Step[] {
  const { minReplicas, maxReplicas } = evidence.hpa;
  const { winner, limit, desired, current } = sync;
  const bounds =
    desired === current ? [] : [tabulated(pass(t.hpa.steps.withinBounds(desired, minReplicas, maxReplicas)))];
  return [
    ...(desired === 0 ? [note(t.hpa.steps.atZero)] : []),
    ...metricSteps(sync, t),
    ...podSteps(winner, t),
    ...ownToleranceSteps(evidence, t),
    ...toleranceSteps(evidence, winner, t),
    ...fewerSteps(evidence, sync, t),
    ...flatSteps(evidence, sync, t),
    ...blockedSteps(evidence, t),
    ...(!limit && restsOnMinimum(evidence.hpa, sync) ? [hold(t.hpa.steps.minimum(minReplicas))] : windowSteps(sync, t)),
    ...(limit ? [hold(describeLimit(limit, t))] : bounds),
  ];
}
