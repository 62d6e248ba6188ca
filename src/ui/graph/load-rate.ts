import { toFraction } from '../../kube/schema/fields';
import type { Load } from '../../scenario/app-spec';
import type { Scenario } from '../../scenario/scenario';
import type { PlaygroundState } from '../state/store';
import { trafficOf } from './lines/traffic';

/** The outside load, without noise if it is steady, so that a slider does not jitter. */
export function shownRate({ view, config }: Pick<PlaygroundState, 'view' | 'config'>, app: string): number {
  const { rate, retries } = trafficOf(view, null, app);
  const offered = rate - retries;
  const { load, noise = 0 } = config?.apps[app] ?? {};
  if (typeof load === 'number' && Math.abs(offered - load) <= 4 * toFraction(noise) * load) return load;
  return Number(offered.toFixed(offered < 10 ? 1 : 0));
}

/** The end of a slider: the first of 1, 2, 5, 10, 20, ... times `least` that is at least `value`. */
export function sliderEnd(value: number, least = 100): number {
  for (let power = least; ; power *= 10) {
    const end = [power, 2 * power, 5 * power].find((candidate) => candidate >= value);
    if (end !== undefined) return end;
  }
}

function peakOf(load: Load): number {
  if (typeof load === 'number') return load;
  if ('points' in load) return load.points.reduce((peak, [, rate]) => Math.max(peak, rate), 0);
  return ('wave' in load ? load.wave : load.daily).max;
}

/** A steady load can be dragged to this many times its rate at least. */
const HEADROOM = 4;

const known = new WeakMap<Scenario, Map<string, number>>();

/** For each app with outside load, the highest rate to expect. It sets the scale of its slider and its flow. */
export function scriptedLoadsOf(scenario: Scenario): Map<string, number> {
  const cached = known.get(scenario);
  if (cached) return cached;
  const peaks = new Map<string, number>();
  const note = (app: string, rate: number): unknown => peaks.set(app, Math.max(peaks.get(app) ?? 0, rate));
  for (const [app, { load }] of Object.entries(scenario.apps))
    if (load !== undefined) note(app, typeof load === 'number' ? HEADROOM * load : peakOf(load));
  for (const action of scenario.timeline) if ('load' in action) note(action.load.app, peakOf(action.load.to));
  known.set(scenario, peaks);
  return peaks;
}
