import type { Expendable, NoScaleUp, PodWaiting, PoolRefusal } from '../../engine/ca-gke/evidence';
import type { Skip } from '../../engine/ca/scale-up';
import type { Change } from '../../scenario/actions';
import { patchPodSpec } from '../../scenario/pod-patch';
import { limitFields } from '../../scenario/pool-size';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy, Step } from '../explanation';
import { formatClock } from '../format';
import { describeBreaches, nodeRemedies, turnOnAutoscaling } from './ca-common';
import { hold, note } from './parts';
import { rolledOut } from './remedies';
import { describeMisfit } from './scheduler-misfit';

const POOLS_LISTED = 12;
const MAX_REMEDIES = 3;

export function describeSkip(skip: Skip, t: Catalog): string {
  const words = t.ca.noScaleUp;
  switch (skip.code) {
    case 'fixed':
    case 'unhealthy':
      return words[skip.code];
    case 'unmatched':
      return t.ca.classes.unmatchedPool;
    case 'backoff':
      return words.backoff[skip.cause === 'stockout' ? 'refused' : skip.cause];
    case 'maxSize':
      return words.maxSize(skip.maxSize);
    case 'limit':
      return describeBreaches(skip.breaches, t);
  }
}

/** A full pool is not reported as full if it could not take the pod anyway. */
function describeRefusal(refusal: PoolRefusal, all: readonly PoolRefusal[], t: Catalog): string {
  const words = t.ca.noScaleUp;
  const { pool, zones, skip, misfit, outage } = refusal;
  const name = all.some((other) => other !== refusal && other.pool === pool) ? words.poolInZones(pool, zones) : pool;
  if (misfit) return words.pool(name, words.misfit(describeMisfit(misfit, t)));
  if (outage === 'loseZone') return words.pool(name, words.zoneLost(zones));
  if (outage && skip?.code === 'backoff' && skip.cause !== 'quota') return words.pool(name, words.backoff.stockout);
  const reason = skip ? describeSkip(skip, t) : '';
  return words.pool(name, outage && skip?.code !== 'backoff' ? words.outOfStock(reason) : reason);
}

function refusalStep(refusal: PoolRefusal, all: readonly PoolRefusal[], t: Catalog): Step {
  const { skip, misfit, copiedFrom } = refusal;
  const model = misfit && copiedFrom !== null ? t.ca.noScaleUp.copiedFrom(copiedFrom) : '';
  return hold(describeRefusal(refusal, all, t) + model, !misfit && skip?.code === 'backoff' ? skip.until : undefined);
}

function remedyFor(refusal: PoolRefusal, { pending }: NoScaleUp, t: Catalog): Remedy[] {
  const { pool, skip, fix, outage, nodes, zones, autoscaling } = refusal;
  if (!fix) return [];
  if (fix.nodes === 0) return nodeRemedies(fix, pending, [], t);
  if (skip?.code === 'backoff' && skip.cause === 'quota') return [{ text: t.ca.failure.raiseQuota }];
  if (outage) return [{ text: t.ca.failure.remedy }];
  if (skip?.code === 'backoff' || skip?.code === 'unhealthy' || skip?.code === 'unmatched') return [];
  const perZone = Math.ceil(fix.nodes / zones.length);
  if (skip?.code === 'fixed') return nodeRemedies(fix, pending, [turnOnAutoscaling(refusal, t, perZone)], t);
  if (skip?.code !== 'maxSize') return nodeRemedies(fix, pending, [], t);
  const maxNodes = nodes + (autoscaling?.total ? fix.nodes : perZone);
  const change = { pool: { name: pool, autoscaling: limitFields({ ...autoscaling, maxNodes }) } };
  return nodeRemedies(fix, pending, [{ text: t.ca.noScaleUp.raiseMax(pool, maxNodes), changes: [change] }], t);
}

function remediesFor(evidence: NoScaleUp, t: Catalog): Remedy[] {
  const words = t.ca.noScaleUp;
  const { refusals, autoProvisioning, napFix, gpuPool, pending } = evidence;
  if (gpuPool) {
    const { pool, fix } = gpuPool;
    return nodeRemedies(fix, pending, [{ text: words.addGpuPool(pool.machineType), changes: [{ pool }] }], t);
  }
  const remedies = refusals.flatMap((refusal) => remedyFor(refusal, evidence, t));
  if (refusals[0]?.misfit?.code === 'resources' && !autoProvisioning) {
    const turnOn = { text: words.turnOnNap, changes: [{ cluster: { autoProvisioning: true } }] };
    remedies.unshift(...(napFix ? nodeRemedies(napFix, pending, [turnOn], t) : []), {
      text: words.smallerRequests(pending.workload.app),
    });
  }
  return [...new Map(remedies.map((remedy) => [remedy.text, remedy])).values()].slice(0, MAX_REMEDIES);
}

function limitNotes({ pool, skip, misfit, nodes, autoscaling }: PoolRefusal, t: Catalog): Step[] {
  if (misfit || skip?.code !== 'limit' || !autoscaling) return [];
  return [note(t.ca.noScaleUp.belowMax(pool, nodes, autoscaling.maxNodes)), note(t.ca.limits.scope)];
}

export function explainNoScaleUp(evidence: NoScaleUp, t: Catalog): Explanation {
  const words = t.ca.noScaleUp;
  const { pending, refusals, autoProvisioning, message } = evidence;
  const { app } = pending.workload;
  const [first] = refusals;
  const steps = refusals.slice(0, POOLS_LISTED).map((refusal) => refusalStep(refusal, refusals, t));
  // With one pool, the sentence is enough.
  const repeats = refusals.length === 1 && steps[0]?.until === undefined;
  const model = first?.misfit && first.copiedFrom !== null ? [note(words.copiedFrom(first.copiedFrom).trim())] : [];
  return {
    title: words.title(app),
    sentence: words.sentence(pending.count, app, first ? describeRefusal(first, refusals, t) : words.noPools),
    steps: [
      ...(repeats ? model : steps),
      ...(first ? limitNotes(first, t) : []),
      ...(autoProvisioning ? [] : [note(words.napOff)]),
    ],
    message: message ?? undefined,
    remedies: remediesFor(evidence, t),
  };
}

export function explainWaiting({ app, outlook }: PodWaiting, t: Catalog): Explanation {
  const words = t.ca.waiting;
  const { title } = words;
  switch (outlook.code) {
    case 'nodesComing':
      return {
        title: words.comingTitle(outlook.nodes),
        sentence: words.nodesComing(outlook.nodes, outlook.pool, formatClock(outlook.readyAt)),
        steps: [hold(words.boot, outlook.readyAt)],
      };
    case 'fitsNode':
      return { title, sentence: words.fitsNode(outlook.node) };
    case 'maxNodesTotal':
      return { title, sentence: words.maxNodesTotal(app, outlook.limit) };
    default: {
      const until = formatClock(outlook.until);
      const sentence =
        outlook.code === 'nodeStarting' ? words.nodeStarting(outlook.node, until) : words[outlook.code](until);
      return { title, sentence, steps: [hold(words.countdown, outlook.until)] };
    }
  }
}

/** A pod keeps the priority that it was created with, so a new value for its class needs new pods. */
function raisePriority({ pending: { workload }, priorityClass, cutoff, restarts }: Expendable, t: Catalog): Remedy {
  const text = t.ca.expendable.raise(workload.app, cutoff);
  if (priorityClass === null)
    return rolledOut({ text, changes: [patchPodSpec(workload, { priority: cutoff })] }, workload, t);
  if (!restarts) return { text };
  const changes: Change[] = [
    { patch: { kind: 'PriorityClass', name: priorityClass, patch: { value: cutoff } } },
    { restart: { app: workload.app } },
  ];
  return rolledOut({ text, changes }, workload, t);
}

export function explainExpendable(evidence: Expendable, t: Catalog): Explanation {
  const words = t.ca.expendable;
  const { pending, priority, cutoff } = evidence;
  const { app } = pending.workload;
  return {
    title: words.title(app),
    sentence: words.sentence(app, priority, cutoff),
    steps: [
      hold(words.effect),
      ...(pending.count > 0 ? [note(words.pending(pending.count, app))] : []),
      note(words.placeholder(cutoff)),
    ],
    remedies: pending.outdated ? [] : [raisePriority(evidence, t)],
  };
}
