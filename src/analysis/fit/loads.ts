import { memoize, sumBy } from 'es-toolkit';
import { planLoad, rateAt } from '../../engine/traffic/load';
import { assumedParts } from '../../scenario/assumed-usage';
import { walkCalls } from '../../scenario/call-rules';
import type { Points } from '../../scenario/measured/metrics';
import type { Measurements } from '../../scenario/measured/read-measurements';
import type { Scenario } from '../../scenario/scenario';
import { startOf } from '../../scenario/start-time';
import { rounded } from '../../scenario/traffic-csv/points';
import { bridged } from './series';

// What is measured at an app includes its callers' calls, which a run adds by itself.

/** A difference below this share of the measured load is taken for noise. */
const NOISE_SHARE = 0.03;
const EXCESS_SHARE = 0.1;

export interface AppLoad {
  /** All that reaches the app. */
  offered: Points;
  /** What is left for its `load` field. */
  own: Points | 0;
  /** Its callers' calls as a share of `offered`. Null if it has no callers. */
  calledShare: number | null;
  /** The scenario's calls come to clearly more than was measured. */
  isExceeded: boolean;
}

/** For each app whose load was measured, or follows from the measured load of its callers. */
export function loadsOf(scenario: Scenario, { apps, startTime }: Measurements): Map<string, AppLoad> {
  const specs = new Map(Object.entries(scenario.apps));
  const clock = { time: 0, start: startOf(startTime ?? scenario.startTime) };
  const rates = new Map<string, (time: number) => number>();
  const loads = new Map<string, AppLoad>();
  const callersFirst = walkCalls(specs, [...specs.keys(), ...apps.keys()]).order.toReversed();
  for (const app of callersFirst) {
    const calls = [...specs].flatMap(([from, spec]) =>
      (spec.calls ?? []).filter(({ to }) => to === app).map(({ perRequest = 1 }) => ({ from, perRequest })),
    );
    const calledAt = memoize((time: number) =>
      sumBy(calls, ({ from, perRequest }) => perRequest * (rates.get(from)?.(time) ?? 0)),
    );
    const { load: measured, cpu } = apps.get(app) ?? {};
    const spec = specs.get(app);
    if (measured) {
      rates.set(app, (time) => bridged(measured, time));
      const [offered, called] = [sumBy(measured, ([, rate]) => rate), sumBy(measured, ([time]) => calledAt(time))];
      const own = measured.map(([time, rate]): Points[number] => [time, rounded(Math.max(0, rate - calledAt(time)))]);
      loads.set(app, {
        offered: measured,
        own: calls.length > 0 && offered - called < NOISE_SHARE * offered ? 0 : own,
        calledShare: calls.length > 0 && offered > 0 ? called / offered : null,
        isExceeded: called > (1 + EXCESS_SHARE) * offered,
      });
    } else if (
      cpu &&
      calls.length > 0 &&
      calls.every(({ from }) => loads.has(from)) &&
      (!spec?.load || assumedParts(spec).includes('load'))
    ) {
      rates.set(app, calledAt);
      loads.set(app, {
        offered: cpu.map(([time]) => [time, calledAt(time)]),
        own: 0,
        calledShare: 1,
        isExceeded: false,
      });
    } else {
      const plan = planLoad(spec?.load ?? 0, clock);
      rates.set(app, (time) => rateAt(plan, time) + calledAt(time));
    }
  }
  return loads;
}
