import type { Amounts } from '../../engine/vpa/amounts';
import type { RecommendationEvidence } from '../../engine/vpa/evidence';
import type { ContainerRecommendation } from '../../engine/vpa/recommender';
import { DAY } from '../../kube/duration';
import type { VpaResource } from '../../kube/objects/autoscalers';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy, Step } from '../explanation';
import { formatCpu, formatMemory, formatPercent } from '../format';

// How the recommendation came about.

const RESOURCES = ['cpu', 'memory'] as const;

export const formatResource = (resource: VpaResource, amount = 0): string =>
  (resource === 'cpu' ? formatCpu : formatMemory)(amount);

const controlledIn = (target: Amounts): VpaResource[] => RESOURCES.filter((resource) => target[resource] !== undefined);

/** `CPU 476m and memory 250Mi`, for the resources that `target` has. */
export function describeAmounts(amounts: Amounts, target: Amounts, t: Catalog): string {
  const parts = controlledIn(target).map((resource) => {
    const amount = amounts[resource];
    return t.vpa.amount(
      t.vpa.resources[resource],
      amount === undefined ? t.vpa.noRequest : formatResource(resource, amount),
    );
  });
  return t.common.listed(parts) || t.vpa.noRequest;
}

export function formulaOf(container: ContainerRecommendation, margin: number, t: Catalog): string {
  const { percentile, uncappedTarget, floor } = container;
  return controlledIn(uncappedTarget)
    .map((resource) =>
      (uncappedTarget[resource] === floor[resource] ? t.vpa.formulaAtFloor : t.vpa.formula)(
        t.vpa.resources[resource],
        formatResource(resource, percentile[resource]),
        formatPercent(margin * 100),
        formatResource(resource, uncappedTarget[resource]),
      ),
    )
    .join('; ');
}

interface ClampedTarget {
  resource: string;
  containerName: string;
  bound: 'minAllowed' | 'maxAllowed';
  from: string;
  to: string;
}

/** Each target that the container's own policy has raised or lowered. */
function clampedTargets({ recommendation, caps, floors }: RecommendationEvidence, t: Catalog): ClampedTarget[] {
  return recommendation.flatMap(({ containerName, target, uncappedTarget }) =>
    controlledIn(target)
      .filter(
        (resource) => target[resource] !== uncappedTarget[resource] && caps.every((cap) => cap.resource !== resource),
      )
      .filter((resource) => floors?.[containerName]?.[resource] === undefined)
      .map((resource) => ({
        resource: t.vpa.resources[resource],
        containerName,
        bound: (target[resource] ?? 0) < (uncappedTarget[resource] ?? 0) ? 'maxAllowed' : 'minAllowed',
        from: formatResource(resource, uncappedTarget[resource]),
        to: formatResource(resource, target[resource]),
      })),
  );
}

export function boundRemedies(evidence: RecommendationEvidence, t: Catalog): Remedy[] {
  return clampedTargets(evidence, t).map(({ bound, resource, from }) => ({
    text: t.vpa.remedies.moveBound(bound, resource, from),
  }));
}

export function recommendationSteps(evidence: RecommendationEvidence, t: Catalog): Step[] {
  const { recommendation, caps, hpaEffects } = evidence;
  const text = t.vpa.steps;
  const clamps = clampedTargets(evidence, t).map(({ resource, containerName, from, to }) =>
    text.clamped(resource, containerName, from, to),
  );
  const ceilings = caps.map(({ resource, by, amount }) =>
    (by === 'node' ? text.cappedByNode : text.cappedByQuota)(
      t.vpa.resources[resource],
      formatResource(resource, amount),
    ),
  );
  const raised = Object.values(evidence.floors ?? {}).flatMap((floor) =>
    controlledIn(floor).map((resource) =>
      t.world.autopilot.raisesTarget(t.vpa.resources[resource], formatResource(resource, floor[resource])),
    ),
  );
  const effects = hpaEffects.map(({ resource, request, used, percent, targetPercent }) =>
    text.hpaEffect(formatResource(resource, request), formatResource(resource, used), percent, targetPercent),
  );
  const steps = [...clamps, ...ceilings, ...raised, ...effects].map((line): Step => ({ outcome: 'hold', text: line }));
  const days = recommendation[0]?.confidence ?? 0;
  return days < 1 ? [...steps, { outcome: 'note', text: text.shortHistory(Math.round(days * DAY)) }] : steps;
}

export function recommendationTable({ recommendation }: RecommendationEvidence, t: Catalog): Explanation['table'] {
  const rows = recommendation.flatMap(({ containerName, lowerBound, target, uncappedTarget, upperBound, confidence }) =>
    controlledIn(target).map((resource) => ({
      cells: [
        recommendation.length > 1 ? `${containerName} ${t.vpa.resources[resource]}` : t.vpa.resources[resource],
        formatResource(resource, lowerBound[resource]),
        formatResource(resource, target[resource]),
        formatResource(resource, uncappedTarget[resource]),
        confidence > 0 ? formatResource(resource, upperBound[resource]) : '∞',
      ],
    })),
  );
  return { columns: [...t.vpa.table], rows };
}

export function usageHistograms({ charts }: RecommendationEvidence, t: Catalog): Explanation['histograms'] {
  return charts.map(({ container, resource, bars, marks }) => ({
    label: t.vpa.chart.label(t.vpa.resources[resource], container),
    bars: bars.map(({ upTo, share }) => ({ label: formatResource(resource, upTo), share })),
    marks: marks.map(({ percentile, bar }) => ({ label: t.vpa.chart.percentile(percentile), bar })),
  }));
}
