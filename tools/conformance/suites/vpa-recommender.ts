import { deepStrictEqual } from 'node:assert';
import {
  aggregateFor,
  createPeak,
  learnCpu,
  learnMemory,
  learnOomKill,
  withoutExpired,
  type Aggregate,
  type MemoryPeak,
} from '../../../src/engine/vpa/aggregate';
import { mapAmounts, parseAmounts } from '../../../src/engine/vpa/amounts';
import { parseVpa, type VpaConfig } from '../../../src/engine/vpa/config';
import { recommend, type ContainerRecommendation, type EstimateName } from '../../../src/engine/vpa/recommender';
import type { VpaSpec } from '../../../src/kube/objects/autoscalers';
import type { Container } from '../../../src/kube/objects/pod';
import { RECORDED_RULES, toSeconds, type RecordedRecommendation } from './vpa-common';

type Runs = [minutes: number, value: number | null][];

interface RecordedContainer extends Container {
  usage: { cpu: Runs; memory: Runs };
  oomKills?: { minute: number; secondsAgo: number }[];
}

interface Recorded {
  start: string;
  vpa: { spec: VpaSpec };
  pods: { from: number; until: number; labels?: object; containers: RecordedContainer[] }[];
  tiesAt?: number[];
  expected: { minute: number; containerRecommendations: RecordedRecommendation[] | null }[];
}

/** One container of one pod, with its usage spelled out by the minute. */
interface Track {
  from: number;
  until: number;
  revision: string;
  container: RecordedContainer;
  cpu: (number | null)[];
  memory: (number | null)[];
  peak: MemoryPeak;
}

const spellOut = (runs: Runs): (number | null)[] =>
  runs.flatMap(([minutes, value]) => Array.from({ length: minutes }, () => value));

function toTracks({ pods }: Recorded): Track[] {
  return pods.flatMap(({ from, until, labels, containers }) =>
    containers.map((container) => ({
      from,
      until,
      revision: JSON.stringify(labels ?? {}),
      container,
      cpu: spellOut(container.usage.cpu),
      memory: spellOut(container.usage.memory),
      peak: createPeak(),
    })),
  );
}

function feedMinute(aggregates: Aggregate[], tracks: Track[], minute: number, now: number): Aggregate[] {
  const present = tracks
    .filter(({ from, until }) => from <= minute && minute < until)
    .map((track) => ({ track, aggregate: aggregateFor(aggregates, track.container.name, track.revision) }));
  for (const { track, aggregate } of present) {
    const { from, cpu, memory, peak } = track;
    const milli = cpu[(minute - from) % cpu.length] ?? null;
    if (milli === null) continue;
    learnCpu(aggregate, milli, now, 1);
    learnMemory(aggregate, peak, memory[(minute - from) % memory.length] ?? 0, now, 1);
  }
  for (const { track, aggregate } of present) {
    for (const kill of track.container.oomKills ?? []) {
      if (kill.minute !== minute) continue;
      const request = parseAmounts(track.container.resources?.requests).memory ?? 0;
      learnOomKill(aggregate, track.peak, request, now - kill.secondsAgo);
    }
  }
  return present.map(({ aggregate }) => aggregate);
}

type Compared = Pick<ContainerRecommendation, 'containerName' | 'uncappedTarget' | EstimateName>;

function comparable({ containerName, lowerBound, target, upperBound, uncappedTarget }: Compared): Compared {
  return { containerName, lowerBound, target, upperBound, uncappedTarget };
}

function parsed({ containerName, lowerBound, target, upperBound, uncappedTarget }: RecordedRecommendation): Compared {
  return {
    containerName,
    lowerBound: parseAmounts(lowerBound),
    target: parseAmounts(target),
    upperBound: parseAmounts(upperBound),
    uncappedTarget: parseAmounts(uncappedTarget),
  };
}

/**
 * At a checkpoint marked as a tie, the last bit of a double decides the median's bucket, and the recordings accept
 * either. Both are found by perturbing the total weight slightly in each direction.
 */
function settleTies(actual: Compared[], expected: Compared[], aggregates: Aggregate[], config: VpaConfig): Compared[] {
  const sides = [1 - 1e-12, 1 + 1e-12].map((tip) => {
    const tipped = structuredClone(aggregates);
    for (const histogram of tipped.flatMap(({ cpu, memory }) => [cpu, memory])) histogram.total *= tip;
    return recommend(tipped, config, RECORDED_RULES);
  });
  return actual.map((container, index) => ({
    ...container,
    lowerBound: mapAmounts((resource) => {
      const recorded = expected[index]?.lowerBound[resource];
      const isEitherSide = sides.some((side) => side[index]?.lowerBound[resource] === recorded);
      return isEitherSide ? recorded : container.lowerBound[resource];
    }),
  }));
}

export function check(recorded: Recorded): void {
  const config = parseVpa(recorded.vpa.spec);
  const tracks = toTracks(recorded);
  const start = toSeconds(recorded.start);
  const checkpoints = new Map(recorded.expected.map((checkpoint) => [checkpoint.minute, checkpoint]));
  const lastMinute = Math.max(...checkpoints.keys());
  let aggregates: Aggregate[] = [];
  for (let minute = 0; minute <= lastMinute; minute++) {
    const now = start + 60 * minute;
    const inUse = feedMinute(aggregates, tracks, minute, now);
    const checkpoint = checkpoints.get(minute);
    if (checkpoint) {
      const expected = (checkpoint.containerRecommendations ?? []).map(parsed);
      let actual = recommend(aggregates, config, RECORDED_RULES).map(comparable);
      if (recorded.tiesAt?.includes(minute)) actual = settleTies(actual, expected, aggregates, config);
      deepStrictEqual({ minute, containers: actual }, { minute, containers: expected });
    }
    if (minute % 60 === 0) aggregates = withoutExpired(aggregates, now, (aggregate) => inUse.includes(aggregate));
  }
}
