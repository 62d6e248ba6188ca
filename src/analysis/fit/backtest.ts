import { meanBy } from 'es-toolkit';
import { advance, startRun } from '../../engine/simulation';
import { MINUTE } from '../../kube/duration';
import type { AppMeasurements, Points } from '../../scenario/measured/metrics';
import type { Scenario } from '../../scenario/scenario';
import type { OnProgress } from '../watch';
import type { Span } from './fit-usage';

/** What a run has at the measured times. CPU is in millicores over all pods. */
export type Replayed = Record<'replicas' | 'cpu', Points>;

export interface Backtest {
  /** The time that is judged. */
  span: Span;
  /** In pods. Null without measured replicas. */
  replicasMeanError: number | null;
  replicasWorstError: number | null;
  /** The mean error as a percentage of the mean measured CPU. */
  cpuErrorPercent: number | null;
  /** The first lasting difference in the whole replay. */
  parting: { time: number; metric: keyof Replayed; measured: number; simulated: number } | null;
}

/** A difference must last this long, and for three points, to be more than the phase of a scrape. */
const LASTING_SECONDS = 2 * MINUTE;
const LASTING_POINTS = 3;
const APART_SHARE = 0.2;
/** The real HPA takes this long to follow a change that the replay had from its start. */
const CATCH_UP_SECONDS = 6 * MINUTE;

export function replay(
  scenario: Scenario,
  apps: Map<string, AppMeasurements>,
  onProgress?: OnProgress,
): Map<string, Replayed> {
  const world = startRun(scenario, 1);
  const replayed = new Map<string, Replayed>();
  const wanted = [...apps].flatMap(([app, { cpu = [], replicas = cpu }]) => {
    const into: Replayed = { replicas: [], cpu: [] };
    replayed.set(app, into);
    return [
      ...replicas.map(([time]) => ({ time, app, into, metric: 'replicas' as const })),
      ...cpu.map(([time]) => ({ time, app, into, metric: 'cpu' as const })),
    ];
  });
  let percent = 0;
  for (const { time, app, into, metric } of wanted.toSorted((a, b) => a.time - b.time)) {
    advance(world, scenario.timeline, time);
    const workload = world.workloads.get(app);
    into[metric].push([time, (metric === 'cpu' ? workload?.traffic.used.cpuMilli : workload?.replicas) ?? 0]);
    const reached = Math.floor((100 * time) / scenario.duration);
    if (reached > percent) onProgress?.((percent = reached) / 100);
  }
  return replayed;
}

interface Pair {
  time: number;
  measured: number;
  simulated: number;
}

const errorOf = ({ measured, simulated }: Pair): number => Math.abs(simulated - measured);

function firstLasting(all: Pair[], leastError: number, since: number): Pair | undefined {
  const pairs = all.filter(({ time }) => time >= since);
  let first = 0;
  for (const [index, pair] of pairs.entries()) {
    if (errorOf(pair) <= Math.max(leastError, APART_SHARE * pair.measured)) first = index + 1;
    else if (index - first + 1 >= LASTING_POINTS && pair.time - (pairs[first]?.time ?? 0) >= LASTING_SECONDS)
      return pairs[first];
  }
  return undefined;
}

/** The replay is of the app as it is from `since` on, so it cannot part before then. */
export function judge(measurements: AppMeasurements, replayed: Replayed, span: Span, since = 0): Backtest {
  const pairsOf = (metric: keyof Replayed): Pair[] =>
    (measurements[metric] ?? []).map(([time, measured], index) => ({
      time,
      measured,
      simulated: replayed[metric][index]?.[1] ?? 0,
    }));
  const [replicas, cpu] = [pairsOf('replicas'), pairsOf('cpu')];
  const isJudged = ({ time }: Pair): boolean => time >= span[0] && time <= span[1];
  const [judgedReplicas, judgedCpu] = [replicas.filter(isJudged), cpu.filter(isJudged)];
  const usualCpu = meanBy(judgedCpu, ({ measured }) => measured);
  const partings = [
    { metric: 'replicas' as const, pair: firstLasting(replicas, 1, since === 0 ? 0 : since + CATCH_UP_SECONDS) },
    { metric: 'cpu' as const, pair: firstLasting(cpu, usualCpu / 20, since) },
  ].flatMap(({ metric, pair }) => (pair ? { metric, ...pair } : []));
  return {
    span,
    replicasMeanError: judgedReplicas.length > 0 ? meanBy(judgedReplicas, errorOf) : null,
    replicasWorstError:
      judgedReplicas.length > 0 ? judgedReplicas.reduce((worst, pair) => Math.max(worst, errorOf(pair)), 0) : null,
    cpuErrorPercent: usualCpu > 0 ? (100 * meanBy(judgedCpu, errorOf)) / usualCpu : null,
    parting: partings.toSorted((a, b) => a.time - b.time)[0] ?? null,
  };
}
