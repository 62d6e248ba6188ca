import { sumBy } from 'es-toolkit';
import type { Utilization } from '../../engine/ca/utilization';
import type { Finding } from '../../engine/history/decision';
import type { SyncEvidence } from '../../engine/hpa/evidence';
import type { Proposal } from '../../engine/hpa/reading';
import type { ComputedSync } from '../../engine/hpa/sync';
import type { ContainerRecommendation } from '../../engine/vpa/recommender';
import type { Catalog } from '../catalog';
import { formatCpu, formatMemory, formatNumber, formatPercent } from '../format';
import { describeValue, restsOnMinimum } from './hpa-steps';
import { formatAmount, nameOfMetric } from './hpa-wording';
import { formatResource } from './vpa-recommendation';

type Row = [label: string, figure: string];

/** A finding's calculation as short rows. They replace its formula and its `tabulated` steps. */
export interface Figures {
  question: string;
  rows: Row[];
  /** The formula is about something else than the rows. */
  keepsFormula?: true;
}

/** 21.001 must not read as 21 above a result of 22. */
const formatQuotient = (value: number): string => String(Number(Math.max(value, Math.ceil(value) - 0.99).toFixed(2)));

function formulaOf(proposal: Proposal): string {
  const { metric, total, recount } = proposal;
  const { value, pods, ratio } = recount ?? proposal;
  const bare = (amount: number): string => formatAmount(metric, amount).replace('%', '');
  if (total !== null && metric.goal === 'average')
    return `${bare(total)} ÷ ${bare(metric.target)} = ${formatQuotient(total / metric.target)}`;
  return `${formatNumber(pods)} × ${bare(value)} ÷ ${bare(metric.target)} = ${formatQuotient(pods * (ratio ?? 0))}`;
}

function syncRows({ hpa, thresholds }: SyncEvidence, sync: ComputedSync, t: Catalog): Row[] {
  const words = t.why.figures;
  const { winner, hold, limit, desired } = sync;
  const { metric, counts, recount, rule, replicas } = winner;
  const onPods = (value: number, pods: number): string => t.hpa.formula.average(formatAmount(metric, value), pods);
  const rows: Row[] = [
    [words.measured(nameOfMetric(metric, t)), counts ? onPods(winner.value, counts.ready) : describeValue(winner, t)],
  ];
  if (recount) rows.push([words.recounted, onPods(recount.value, recount.pods)]);
  if (thresholds && rule !== 'reversed' && winner.ratio !== null) {
    const describe = rule === 'tolerance' ? words.inside : words.outside;
    const [low, high] = [formatAmount(metric, thresholds.bandLow), formatAmount(metric, thresholds.bandHigh)];
    rows.push([words.tolerance, describe(low, high)]);
  }
  const atMinimum = restsOnMinimum(hpa, sync);
  if (rule === 'formula') {
    const isFinal = replicas === desired;
    rows.push(
      [words.formula, formulaOf(winner)],
      [words.roundedUp, isFinal ? words.within(desired, hpa.minReplicas, hpa.maxReplicas) : formatNumber(replicas)],
    );
  }
  if (hold && !atMinimum) rows.push([words.window, words.holds(hold.stable)]);
  if (limit) rows.push([words.limits['rate' in limit ? 'rate' : limit.reason], formatNumber(desired)]);
  else if (atMinimum) rows.push([words.limits.TooFewReplicas, formatNumber(desired)]);
  return rows;
}

const AMOUNT_FORMATS = { cpu: formatCpu, memory: formatMemory, gpu: formatNumber };
/** Rounded down, so that a share just below the threshold does not read as equal to it. */
const percentOf = (ratio: number): string => `${Math.floor(ratio * 1000 + 1e-6) / 10}%`;

function utilizationRows(utilization: Utilization, t: Catalog): Row[] {
  const { resource, requested, allocatable, ratio, threshold, underutilized } = utilization;
  const words = t.why.figures;
  const format = AMOUNT_FORMATS[resource];
  const describe = !underutilized ? words.notBelow : ratio < threshold ? words.below : words.atMost;
  return [
    [words.requested[resource], t.why.when.partOf(format(requested), format(allocatable))],
    [words.ofAllocatable, describe(percentOf(ratio), percentOf(threshold))],
  ];
}

function recommendationRows(
  { percentile, uncappedTarget, floor }: ContainerRecommendation,
  margin: number,
  t: Catalog,
): Row[] {
  const words = t.why.figures;
  return (['cpu', 'memory'] as const)
    .filter((resource) => uncappedTarget[resource] !== undefined)
    .flatMap((resource): Row[] => [
      [words.percentile[resource], formatResource(resource, percentile[resource])],
      [
        uncappedTarget[resource] === floor[resource] ? words.floor : words.margin(formatPercent(100 * margin)),
        formatResource(resource, uncappedTarget[resource]),
      ],
    ]);
}

/** Null for a finding that is not a calculation. */
export function figuresOf({ evidence }: Finding, t: Catalog): Figures | null {
  const words = t.why.figures;
  switch (evidence.kind) {
    case 'hpa.sync': {
      const { sync } = evidence;
      if (sync.outcome !== 'computed') return null;
      return { question: words.whyPods(sync.desired), rows: syncRows(evidence, sync, t) };
    }
    case 'vpa.recommendation': {
      // With several containers, the table names each one.
      const [only, ...others] = evidence.recommendation;
      if (!only || others.length > 0) return null;
      return { question: words.whySize, rows: recommendationRows(only, evidence.margin, t) };
    }
    case 'ca.scaleUp': {
      const { helped, nodesWanted, machineType, increases } = evidence;
      return {
        question: words.whyMoreNodes(sumBy(increases, ({ from, to }) => to - from)),
        rows: [
          [
            evidence.replaces === undefined ? words.pending : words.moving,
            formatNumber(sumBy(helped, ({ pods }) => pods)),
          ],
          [words.packed, `${formatNumber(nodesWanted)} × ${machineType}`],
          ...increases.map(({ zone, from, to }): Row => [zone, words.grows(from, to)]),
        ],
        keepsFormula: true,
      };
    }
    case 'ca.unneeded':
      return {
        question: words.whyUnneeded,
        rows: [
          ...utilizationRows(evidence.utilization, t),
          [words.podsToMove, words.fitElsewhere(evidence.podsToMove)],
        ],
      };
    case 'ca.scaleDown':
      if (evidence.migrates !== undefined) return null;
      return {
        question: words.whyRemoved,
        rows: [
          ...utilizationRows(evidence.utilization, t),
          [words.unneededFor, t.common.span(evidence.unneededSeconds)],
        ],
      };
    case 'ca.nodeStays':
      if (evidence.cause.code !== 'tooFull') return null;
      return { question: words.whyStays, rows: utilizationRows(evidence.utilization, t) };
    default:
      return null;
  }
}
