import type { HpaIdentity } from '../../engine/hpa/evidence';
import type { Poll } from '../../engine/hpa/keda';
import type { ServedMetric } from '../../engine/hpa/keda-metrics';
import { ANNOTATION } from '../../kube/well-known';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy, Step } from '../explanation';
import { formatClock, formatNumber } from '../format';
import { hold, note, pass } from './parts';

function triggerSteps({ triggers, formula }: ServedMetric, t: Catalog): Step[] {
  const text = t.hpa.keda;
  return triggers.map(({ name, value, activation, capped }) => {
    if (value === null) return hold(text.unreadable(name));
    if (capped) return hold(text.capped(name, formatNumber(capped.lag), capped.partitions, formatNumber(value)));
    const shown = formatNumber(value);
    return note(formula ? text.reads(name, shown) : text.trigger(name, shown, formatNumber(activation)));
  });
}

function metricSteps(metric: ServedMetric, t: Catalog): Step[] {
  const { formula, milli, fallback, failures } = metric;
  const text = t.hpa.keda;
  const steps = triggerSteps(metric, t);
  if (fallback !== null) steps.push(hold(text.standIn(failures, fallback)));
  else if (formula && milli !== null)
    steps.push(note(text.formula(formula.text, formatNumber(milli / 1000), formatNumber(formula.activation))));
  else if (formula && failures === 0) steps.push(hold(text.noNumber(formula.text)));
  return steps;
}

/** How KEDA derived the values that it gave its HPA, where they differ from the triggers' readings. */
export function servedSteps(served: readonly ServedMetric[], t: Catalog): Step[] {
  return served.flatMap((metric) =>
    metric.formula || metric.failures > 0 || metric.triggers.some(({ capped }) => capped) ? metricSteps(metric, t) : [],
  );
}

function removeAnnotations({ source }: HpaIdentity, text: string, ...keys: string[]): Remedy {
  const annotations = Object.fromEntries(keys.map((key) => [key, null]));
  return { text, changes: [{ patch: { ...source, patch: { metadata: { annotations } } } }] };
}

export const resumeDirection = (hpa: HpaIdentity, isOut: boolean, t: Catalog): Remedy =>
  removeAnnotations(hpa, t.hpa.keda.resume, isOut ? ANNOTATION.kedaPausedScaleOut : ANNOTATION.kedaPausedScaleIn);

type Body = Omit<Explanation, 'title'>;

function explainOutcome(hpa: HpaIdentity, poll: Poll, t: Catalog): Body {
  const { app } = hpa;
  const { outcome, desired, sleepsAt, cooldownSeconds, failureThreshold, missingTarget, metrics } = poll;
  const text = t.hpa.keda;
  const endOutage: Remedy[] = metrics.some(({ failures }) => failures > 0)
    ? [{ text: t.hpa.remedies.restoreMetrics, changes: [{ recover: { fault: 'metricsOutage' } }] }]
    : [];
  switch (outcome) {
    case 'cooling':
      return {
        sentence: text.cooling(app, formatClock(sleepsAt)),
        steps: [{ ...hold(text.cooldown(cooldownSeconds)), until: sleepsAt }],
      };
    case 'slept':
      return { sentence: text.slept(app, desired), steps: [pass(text.cooldown(cooldownSeconds))] };
    case 'held':
      return { sentence: text.held(app, desired, poll.isActive), remedies: [resumeDirection(hpa, poll.isActive, t)] };
    case 'paused':
      return {
        sentence: text.paused(app, desired),
        steps: [hold(poll.pausedReplicas === null ? text.pausedAsItIs : text.pausedAt(poll.pausedReplicas))],
        remedies: [removeAnnotations(hpa, text.resume, ANNOTATION.kedaPaused, ANNOTATION.kedaPausedReplicas)],
      };
    case 'failed': {
      const next = failureThreshold === null ? text.noFallback : text.fallsBackAfter(failureThreshold);
      return { sentence: text.failed(app), steps: endOutage.length > 0 ? [note(next)] : [], remedies: endOutage };
    }
    case 'fallback':
      return {
        sentence: text.fallback(app, Math.max(...metrics.map((each) => each.fallback ?? 0))),
        remedies: endOutage,
      };
    case 'missing-target': {
      const { name = '', type = '', key = '' } = missingTarget ?? {};
      return { sentence: text.missingTarget(app, name, type), remedies: [{ text: text.giveTarget(name, key) }] };
    }
    case 'unknown-formula':
      return { sentence: text.unknownFormula(app), remedies: [{ text: text.rewriteFormula }] };
    default:
      return { sentence: text[outcome](app, desired) };
  }
}

export function explainPoll(hpa: HpaIdentity, poll: Poll, t: Catalog): Body {
  const body = explainOutcome(hpa, poll, t);
  const forced = poll.isForced && poll.outcome !== 'paused' ? [note(t.hpa.keda.forced)] : [];
  return {
    ...body,
    steps: [...poll.metrics.flatMap((each) => metricSteps(each, t)), ...forced, ...(body.steps ?? [])],
  };
}
