import type { Finding } from '../../engine/history/decision';
import type { HpaEvidence, SyncEvidence } from '../../engine/hpa/evidence';
import type { ComputedSync, FailedSync } from '../../engine/hpa/sync';
import type { Catalog } from '../catalog';
import type { Explanation } from '../explanation';
import { formatClock, formatPercent } from '../format';
import { computedRemedies, failureRemedies } from './hpa-remedies';
import { computedSteps, contextSteps, describeValue, formulaOf, readingStep, restsOnMinimum } from './hpa-steps';
import { describeFailure, formatAmount, isResource, nameOfController, nameOfMetric } from './hpa-wording';
import { explainPoll, servedSteps } from './keda';

type Measured = Parameters<Catalog['hpa']['sentences']['up']>[0];

function whyItScaled(measured: Measured, sync: ComputedSync, t: Catalog): string {
  const { current, desired, hold, winner, recommendation } = sync;
  const text = t.hpa.sentences;
  if (hold?.replicas === desired || (hold && desired > Math.max(recommendation, current))) {
    return text.byEarlierProposal(measured.app, measured.who, current, desired, hold.replicas, formatClock(hold.time));
  }
  if (desired < current) return text.down(measured, current, desired);
  const warming = isResource(winner.metric, 'cpu') ? (winner.counts?.warmingUp ?? 0) : 0;
  return warming > 0 ? text.byStartingPods(measured, current, desired, warming) : text.up(measured, current, desired);
}

function whyItStayed(
  measured: Measured,
  sync: ComputedSync,
  { hpa, tolerance, keda }: SyncEvidence,
  t: Catalog,
): string {
  const { current, recommendation, hold, limit, winner, readings } = sync;
  const text = t.hpa.sentences;
  if (current === 0 && recommendation === 0) return text.asleep(measured);
  if (limit?.reason === 'TooFewReplicas' || restsOnMinimum(hpa, sync)) return text.atMin(measured, current);
  if (limit?.reason === 'TooManyReplicas' && recommendation > current)
    return text.atMax(measured, current, recommendation);
  if (limit && keda?.[limit.reason === 'ScaleUpLimit' ? 'pausesScaleOut' : 'pausesScaleIn'] && 'rate' in limit)
    return t.hpa.keda.held(measured.app, current, limit.reason === 'ScaleUpLimit');
  if (limit && 'rate' in limit) return text.rateLimited(measured.app, measured.who, current, recommendation);
  if (hold && recommendation !== current) {
    const [at, until] = [formatClock(hold.time), formatClock(hold.time + hold.windowSeconds)];
    return (sync.heldOnTheWayUp ? text.heldRising : text.held)(
      measured.app,
      current,
      recommendation,
      hold.replicas,
      at,
      until,
    );
  }
  const capped = keda?.served.find(({ name, formula }) => name === winner.metric.name && !formula)?.triggers[0]?.capped;
  if (capped) return t.hpa.keda.atPartitions(measured.app, current, capped.partitions);
  const { recount, counts, rule, ratio } = winner;
  if (recount && counts && ratio !== 1) return text.inDoubt(measured, current, recount.pods - counts.ready);
  if (readings.some((other) => !other.failure && other.replicas < current)) return text.largestWins(measured, current);
  if (rule === 'formula' && winner.pods < current) {
    // A total is divided by the pods that exist, Ready or not.
    const isShared = ['External', 'Object'].includes(winner.metric.type) && winner.metric.goal === 'average';
    return (isShared ? text.notYetCreated : text.fewerPods)(measured, current, winner.pods);
  }
  if (rule === 'formula') return text.roundsUp(measured, current);
  return ratio === 1
    ? text.onTarget(measured, current)
    : text.inTolerance(measured, current, formatPercent(tolerance * 100));
}

type Body = Omit<Explanation, 'title' | 'message'>;

function explainComputed(evidence: SyncEvidence, sync: ComputedSync, t: Catalog): Body {
  const { hpa } = evidence;
  const { winner, current, desired } = sync;
  const measured = {
    app: hpa.app,
    who: nameOfController(hpa, t),
    metric: nameOfMetric(winner.metric, t),
    value: describeValue(winner, t),
    target: formatAmount(winner.metric, winner.metric.target),
  };
  return {
    sentence: desired === current ? whyItStayed(measured, sync, evidence, t) : whyItScaled(measured, sync, t),
    formula: formulaOf(hpa, sync, t),
    steps: computedSteps(evidence, sync, t),
    remedies: computedRemedies(evidence, sync, t),
  };
}

function explainFailed(evidence: SyncEvidence, { current, readings, firstFailure }: FailedSync, t: Catalog): Body {
  const { hpa } = evidence;
  const steps = readings.map((reading) => readingStep(reading, t));
  if (firstFailure.failure.code === 'missing-request')
    steps.push({ outcome: 'note', text: t.hpa.steps.usageOverRequests });
  if (readings.some(({ failure }) => !failure)) steps.push({ outcome: 'hold', text: t.hpa.steps.blocksScaleDown });
  return {
    sentence: t.hpa.sentences.failed(hpa.app, nameOfController(hpa, t), current, describeFailure(firstFailure, t)),
    steps,
    remedies: failureRemedies(evidence, firstFailure, t),
  };
}

function explainOutcome(evidence: SyncEvidence, t: Catalog): Body {
  const { hpa, sync } = evidence;
  const { app, source } = hpa;
  const replicas = Math.max(1, hpa.minReplicas);
  const { sentences, remedies, steps } = t.hpa;
  const who = nameOfController(hpa, t);
  switch (sync.outcome) {
    case 'computed':
      return explainComputed(evidence, sync, t);
    case 'failed':
      return explainFailed(evidence, sync, t);
    case 'below-min':
      return {
        sentence: sentences.belowMin(app, who, sync.current, sync.desired),
        steps: [{ outcome: 'note', text: steps.climbsBack }],
      };
    case 'above-max':
      return { sentence: sentences.aboveMax(app, who, sync.current, sync.desired) };
    case 'disabled':
      return {
        sentence: sentences.disabled(app, who),
        steps: hpa.minReplicas === 0 ? [{ outcome: 'note', text: steps.wakesOnlyItsOwn }] : [],
        remedies: [{ text: remedies.scaleUp(replicas), changes: [{ scale: { app, replicas } }] }],
      };
    case 'no-target':
      return {
        sentence: sentences.noTarget(app, who, hpa.name, hpa.targetKind),
        remedies: [{ text: remedies.fixTarget }],
      };
    case 'ambiguous':
      return {
        sentence: sentences.ambiguous(app, sync.rivals),
        remedies: [{ text: remedies.deleteHpa(hpa.name), changes: [{ delete: source }] }],
      };
  }
}

function titleOf(app: string, { current, desired }: { current: number; desired: number }, t: Catalog): string {
  return desired === current ? t.hpa.titles.stays(app, current) : t.hpa.titles.scaled(app, current, desired);
}

const STUCK = new Set(['failed', 'no-target', 'ambiguous', 'disabled']);

function explainSync(evidence: SyncEvidence, t: Catalog): Explanation {
  const { hpa, sync, message } = evidence;
  const body = explainOutcome(evidence, t);
  const title = STUCK.has(sync.outcome) ? t.hpa.titles.stuck(hpa.app) : titleOf(hpa.app, sync, t);
  if (evidence.overlap) body.remedies = [{ text: t.hpa.remedies.ownSelector(hpa.app) }, ...(body.remedies ?? [])];
  return {
    ...body,
    title,
    steps: [...servedSteps(evidence.keda?.served ?? [], t), ...(body.steps ?? []), ...contextSteps(evidence, t)],
    message,
  };
}

export function explainHpa({ evidence }: Finding<HpaEvidence>, t: Catalog): Explanation {
  const { app } = evidence.hpa;
  switch (evidence.kind) {
    case 'hpa.sync':
      return explainSync(evidence, t);
    case 'hpa.keda':
      return { title: titleOf(app, evidence.poll, t), ...explainPoll(evidence.hpa, evidence.poll, t) };
    case 'hpa.waiting':
      return {
        title: t.hpa.titles.waiting(app),
        sentence: t.hpa.sentences.waiting(app, nameOfController(evidence.hpa, t), formatClock(evidence.firstSyncAt)),
        steps: [{ outcome: 'hold', text: t.hpa.steps.firstSync, until: evidence.firstSyncAt }],
      };
  }
}
