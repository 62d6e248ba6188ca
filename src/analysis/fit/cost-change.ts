import { chunk, median, minBy, range, sumBy } from 'es-toolkit';
import { MINUTE } from '../../kube/duration';
import { regress, type Sample } from './regression';
import { spread } from './series';

// Finds the moment at which a deploy changed what an app's work costs: a step in CPU that the load does not explain.

const MOST_SAMPLES = 1500;
const SAMPLES_FOR_A_LINE = 300;
const FEWEST_IN_WINDOW = 8;
/** The level on each side of a step is taken over this share of the samples. */
const WINDOW_SHARE = 1 / 48;
const SHORTEST_SECONDS = 15 * MINUTE;
const LEAST_STEP = 0.07;
const STEPS_TRIED = 3;

interface Step {
  index: number;
  size: number;
}

const stepAt = (misses: number[], index: number, window: number): number =>
  median(misses.slice(index, index + window)) - median(misses.slice(index - window, index));

/** A median is the same for some samples around a step. This takes the split that suits both levels best. */
function sharpened(misses: number[], index: number, window: number): number {
  const near = misses.slice(index - window, index + window);
  const [before, after] = [median(near.slice(0, window)), median(near.slice(window))];
  const errorOf = (split: number): number => sumBy(near, (miss, at) => Math.abs(miss - (at < split ? before : after)));
  return index - window + (minBy(range(window >> 1, window + (window >> 1) + 1), errorOf) ?? window);
}

function largestSteps(misses: number[], window: number): number[] {
  const steps = range(window, misses.length - window + 1)
    .map((index) => ({ index, size: Math.abs(stepAt(misses, index, window)) }))
    .toSorted((a, b) => b.size - a.size);
  const apart: Step[] = [];
  for (const step of steps)
    if (apart.length < STEPS_TRIED && apart.every(({ index }) => Math.abs(index - step.index) > window))
      apart.push(step);
  return apart.map(({ index }) => sharpened(misses, index, window));
}

/** Whether the samples leave the earlier line at `index`, and stay on that side of it to the end. */
function isLasting(samples: Sample[], index: number, window: number): boolean {
  const line = index >= 2 * window ? regress(spread(samples.slice(0, index), SAMPLES_FOR_A_LINE)) : null;
  const seconds = (samples.at(-1)?.time ?? 0) - (samples[index]?.time ?? 0);
  if (!line || seconds < SHORTEST_SECONDS) return false;
  const misses = samples.map(line.missOf);
  const step = stepAt(misses, index, window);
  const least = LEAST_STEP + (2 * line.scatter) / Math.sqrt(window);
  const parts = chunk(misses.slice(index), 2 * window).filter((part, at) => at === 0 || part.length >= window);
  const offsetOf = (part: number[]): number => Math.sign(step) * median(part);
  const after = misses.slice(index);
  return (
    Math.abs(step) > least &&
    offsetOf(after) > LEAST_STEP + (3 * line.scatter) / Math.sqrt(after.length) &&
    parts.every((part) => offsetOf(part) > LEAST_STEP / 2)
  );
}

/** The time of the last change. The samples are in time order, without throttled or starting pods. */
export function findCostChange(all: Sample[]): number | null {
  const samples = spread(all, MOST_SAMPLES);
  const window = Math.max(FEWEST_IN_WINDOW, Math.round(WINDOW_SHARE * samples.length));
  const line = samples.length >= 3 * window ? regress(spread(samples, SAMPLES_FOR_A_LINE)) : null;
  if (!line) return null;
  const index = largestSteps(samples.map(line.missOf), window).find((at) => isLasting(samples, at, window));
  const time = index === undefined ? undefined : samples[index]?.time;
  return time === undefined ? null : (findCostChange(all.filter((sample) => sample.time >= time)) ?? time);
}
