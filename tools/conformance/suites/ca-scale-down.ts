import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { advanceDeletions } from '../../../src/engine/ca/deletion';
import { runScan, type ScanReport } from '../../../src/engine/ca/loop';
import { createMemory, type CaMemory } from '../../../src/engine/ca/memory';
import { surveyedUtilization, whyUnremovable } from '../../../src/engine/ca/survey';
import { StandInCluster, type SecondRecord } from './ca/cluster';
import { StandInHost } from './ca/host';
import { assertOneOf, isClose, noScaleUpOf } from './ca/outcomes';
import type { RecordedCase } from './ca/recorded';

interface ScaleDownCase extends RecordedCase {
  durationSeconds: number;
  match: 'names' | 'counts';
  utilization?: Record<string, number>;
  expect: unknown[];
}

type Match = ScaleDownCase['match'];

const nodeList = (names: string[], match: Match): string[] | number =>
  match === 'names' ? names.sort() : names.length;

function loopOf(report: ScanReport, memory: CaMemory, match: Match): object {
  const { scaleUp, scaleDown, survey } = report;
  const loop = { scaleDown, ...(scaleUp !== 'NotNeeded' && { scaleUp, ...noScaleUpOf(report) }) };
  if (!survey) return loop;
  const byReason = new Map<string, string[]>();
  for (const node of new Set([...survey.measured, ...survey.unremovable.keys()])) {
    const why = whyUnremovable(survey, node);
    if (!why) continue;
    const reason = why.reason === 'BlockedByPod' ? `BlockedByPod:${why.blocker.reason}` : why.reason;
    byReason.set(reason, [...(byReason.get(reason) ?? []), node.name]);
  }
  return {
    ...loop,
    unneeded: nodeList(
      [...memory.unneeded.keys()].map(({ name }) => name),
      match,
    ),
    unremovable: Object.fromEntries([...byReason].map(([reason, names]) => [reason, nodeList(names, match)])),
  };
}

function actionsOf(happenings: ReadonlyMap<number, SecondRecord>, match: Match): object[] {
  return [...happenings]
    .map(([t, { evicted, bound, increase, ...nodes }]) => ({
      t,
      ...Object.fromEntries(Object.entries(nodes).map(([kind, names]) => [kind, nodeList(Object.keys(names), match)])),
      ...(increase && { increase }),
      ...(match === 'names' && evicted && { evicted }),
      ...(match === 'names' && bound && { bound }),
    }))
    .filter((action) => Object.keys(action).length > 1);
}

/** A case leaves out the nodes for which some run gave no figure. */
function checkUtilization({ survey }: ScanReport, recorded: Record<string, number> = {}): void {
  const ratios = new Map(survey?.measured.map((node) => [node.name, surveyedUtilization(survey, node)?.ratio]));
  for (const [name, figure] of Object.entries(recorded)) {
    assert(isClose(ratios.get(name) ?? NaN, figure), `utilization of ${name} is ${ratios.get(name)}, not ${figure}`);
  }
}

export function check(recorded: ScaleDownCase): void {
  const cluster = new StandInCluster(recorded);
  const host = new StandInHost(cluster);
  const memory = createMemory();
  const loops: object[] = [];
  let previous: object | undefined;
  for (let t = 0; t <= recorded.durationSeconds; cluster.time = ++t) {
    cluster.removeStoppedPods();
    advanceDeletions(host, memory);
    if (t % host.options.caScanSeconds !== 0) continue;
    cluster.prepareScan();
    const report = runScan(host, memory);
    if (t === 0) checkUtilization(report, recorded.utilization);
    for (const { node, drains } of report.deletionsStarted)
      cluster.note(drains ? 'startDrain' : 'startEmpty', node.name);
    const loop = loopOf(report, memory, recorded.match);
    if (!isDeepStrictEqual(loop, previous)) loops.push({ t, ...loop });
    previous = loop;
  }
  assertOneOf({ loops, actions: actionsOf(cluster.happenings, recorded.match) }, recorded.expect);
}
