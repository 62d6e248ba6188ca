import { runScan, type ScanReport } from '../../../src/engine/ca/loop';
import { createMemory } from '../../../src/engine/ca/memory';
import { StandInCluster } from './ca/cluster';
import { StandInHost } from './ca/host';
import { assertOneOf, countByWorkload, isClose, noScaleUpOf } from './ca/outcomes';
import type { RecordedCase } from './ca/recorded';

interface Evaluation {
  options: Record<string, { priceScore?: number }>;
  decisions: unknown[];
}

interface ScaleUpCase extends RecordedCase {
  expect: Evaluation[];
}

/** A score within the rounding of a recorded one is shown as that one. */
function optionsOf({ plan }: ScanReport, evaluations: readonly Evaluation[]): Record<string, unknown> {
  const entries = (plan?.options ?? []).map((option) => {
    const { group, nodeCount, helped, similar } = option;
    const score = plan?.ranking?.scores.get('price')?.get(option)?.value;
    const recorded = evaluations.flatMap(({ options }) => options[group.id]?.priceScore ?? []);
    const summary = {
      nodeCount,
      pods: countByWorkload(helped.flatMap(({ pods }) => pods)),
      ...(similar.length > 0 && { similar: similar.map(({ id }) => id).sort() }),
      ...(typeof score === 'number' && { priceScore: recorded.find((figure) => isClose(score, figure)) ?? score }),
    };
    return [group.id, summary] as const;
  });
  return Object.fromEntries(entries);
}

export function check(recorded: ScaleUpCase): void {
  const cluster = new StandInCluster(recorded);
  const report = runScan(new StandInHost(cluster), createMemory());
  const best = report.plan?.ranking?.best.group.id;
  const actual = {
    result: report.scaleUp,
    ...(report.scaleUp !== 'NotTried' && { unschedulable: countByWorkload(report.unschedulable) }),
    options: optionsOf(report, recorded.expect),
    ...noScaleUpOf(report),
    decision: { ...(best !== undefined && { best }), increase: cluster.happenings.get(0)?.increase ?? {} },
  };
  assertOneOf(
    actual,
    recorded.expect.flatMap(({ decisions, ...evaluation }) =>
      decisions.map((decision) => ({ ...evaluation, decision })),
    ),
  );
}
