import { timeTicks, type Range } from '../axes';

const STEPS = 120;

/** Arrows move by a round step that suits the axis (with Shift, a second), and the page keys by ten steps. */
export function momentAfterKey(
  { key, shiftKey }: { key: string; shiftKey: boolean },
  time: number,
  end: number,
  [from, to]: Range,
): number | null {
  const step = shiftKey ? 1 : (timeTicks([0, to - from], STEPS)[1] ?? 1);
  const moves: Partial<Record<string, number>> = {
    ArrowLeft: -step,
    ArrowDown: -step,
    ArrowRight: step,
    ArrowUp: step,
    PageDown: -10 * step,
    PageUp: 10 * step,
    Home: -time,
    End: end - time,
  };
  const move = moves[key];
  return move === undefined ? null : Math.min(end, Math.max(0, time + move));
}
