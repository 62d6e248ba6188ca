import type { Scenario } from '../../scenario/scenario';
import type { Speed } from '../../worker/protocol';
import { setSpeed } from '../state/commands';
import { DEFAULT_SPEED, usePlayground } from '../state/store';

const FASTEST_PACE = 3600;
const OPENING_PACES = [5, 10, 30, 60, 120, 300, 900, FASTEST_PACE];
export const SPEEDS: Speed[] = [1, ...OPENING_PACES, 'max'];

const LONGEST_WATCH_SECONDS = 100;

/** The slowest speed at which the scenario ends within a short watch. A lesson's steps are written for one pace. */
export function openingSpeed({ duration, lesson }: Pick<Scenario, 'duration' | 'lesson'>): Speed {
  if (lesson) return DEFAULT_SPEED;
  return OPENING_PACES.find((pace) => duration / pace <= LONGEST_WATCH_SECONDS) ?? FASTEST_PACE;
}

export function shiftSpeed(steps: number): void {
  const speed = SPEEDS[SPEEDS.indexOf(usePlayground.getState().speed) + steps];
  if (speed !== undefined) setSpeed(speed);
}
