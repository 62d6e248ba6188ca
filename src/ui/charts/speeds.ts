import type { Speed } from '../../worker/protocol';
import { setSpeed } from '../state/commands';
import { usePlayground } from '../state/store';

export const SPEEDS: Speed[] = [1, 5, 10, 30, 60, 300, 3600, 'max'];

export function shiftSpeed(steps: number): void {
  const speed = SPEEDS[SPEEDS.indexOf(usePlayground.getState().speed) + steps];
  if (speed !== undefined) setSpeed(speed);
}
