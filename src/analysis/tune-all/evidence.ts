import { range, sumBy } from 'es-toolkit';
import { MINUTE, toSeconds } from '../../kube/duration';
import { toMilli } from '../../kube/quantity';
import { assumedParts } from '../../scenario/assumed-usage';
import { cpuPerRequestOf } from '../../scenario/cpu-per-request';
import type { AppMeasurements, Points } from '../../scenario/measured/metrics';
import type { Scenario } from '../../scenario/scenario';
import { judge, replay } from '../fit/backtest';
import { countReader, stepOf } from '../fit/series';

/** How well one app is known. It is worked out from the scenario alone, so that a reviewer can repeat it. */
export interface Evidence {
  app: string;
  /** Null unless it is stated or fitted. */
  cpuPerRequestMs: number | null;
  /** Null unless it is fitted. */
  rangeMs: [number, number] | null;
  /** Of today's settings against all of the measured time since the app last changed. Null without measured replicas. */
  replicasMeanError: number | null;
  cpuErrorPercent: number | null;
}

/** A scenario holds only the changes of a count, and CPU for one pod. */
function measurementsOf({ measured = {}, duration }: Scenario, app: string): AppMeasurements | null {
  const [counts, perPod = []] = [measured[`replicas/${app}`], measured[`cpuUsed/${app}`]];
  if (!counts) return null;
  const countAt = countReader(counts);
  const end = Math.min(duration, counts.at(-1)?.[0] ?? 0);
  const timesCount = (points: Points): Points =>
    points.flatMap(([time, value]): Points => {
      const count = time <= end ? countAt(time) : null;
      return count === null ? [] : [[time, value * count]];
    });
  return { replicas: timesCount(range(0, end + 1, MINUTE).map((time) => [time, 1])), cpu: timesCount(perPod) };
}

/** Longer than a start-up or a stray reading. */
const LASTING_SECONDS = 15 * MINUTE;

/** The most CPU that each app's serving container was measured to use for some time, whether or not its load explains it. */
export function lastingCpuPeaks({ apps, measured = {} }: Scenario): Map<string, number> {
  return new Map(
    Object.entries(apps).map(([app, { fitted, containers = {} }]) => {
      const points = (measured[`cpuUsed/${app}`] ?? []).filter(([time]) => time >= toSeconds(fitted?.since ?? 0));
      const values = points.map(([, milli]) => milli);
      const size = Math.max(2, Math.ceil(LASTING_SECONDS / (stepOf(points) || LASTING_SECONDS)));
      const peak = values
        .slice(size - 1)
        .reduce((most, _, index) => Math.max(most, Math.min(...values.slice(index, index + size))), 0);
      return [app, peak - sumBy(Object.values(containers), ({ idleCpu = 0 }) => toMilli(idleCpu))];
    }),
  );
}

const toMilliseconds = (duration: string | number): number => Number((1000 * toSeconds(duration)).toPrecision(6));

export function evidenceOf(scenario: Scenario): Evidence[] {
  const measured = new Map(
    Object.keys(scenario.apps).flatMap((app): [string, AppMeasurements][] => {
      const measurements = measurementsOf(scenario, app);
      return measurements ? [[app, measurements]] : [];
    }),
  );
  const replays = replay(scenario, measured);
  return Object.entries(scenario.apps).map(([app, spec]) => {
    const [measurements, replayed] = [measured.get(app), replays.get(app)];
    // An assumed cost was scaled to the measured CPU, so their agreement would prove nothing.
    const cost =
      assumedParts(spec).includes('cpu') || spec.cpuPerRequest === undefined ? undefined : cpuPerRequestOf(spec);
    const errors =
      cost !== undefined && measurements && replayed
        ? judge(measurements, replayed, [toSeconds(spec.fitted?.since ?? 0), scenario.duration])
        : null;
    const ends = spec.fitted?.cpuPerRequest;
    return {
      app,
      cpuPerRequestMs: cost === undefined ? null : toMilliseconds(cost),
      rangeMs: ends ? [toMilliseconds(ends[0]), toMilliseconds(ends[1])] : null,
      replicasMeanError: errors?.replicasMeanError ?? null,
      cpuErrorPercent: errors?.cpuErrorPercent ?? null,
    };
  });
}
