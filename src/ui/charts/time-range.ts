import { useShallow } from 'zustand/react/shallow';
import { zoom } from '../state/commands';
import { usePaced } from '../state/hooks/use-paced';
import { usePlayground, type PlaygroundState } from '../state/store';
import { axisEnd, scaledAround, type Range } from './axes';

// The one time axis of the timeline and the charts.

type Progress = Pick<PlaygroundState, 'scenario' | 'horizon' | 'seekingTo' | 'playing' | 'speed'>;

/** The axis begins with about this share of the scenario, so that the first reactions are wide enough to read. */
const FIRST_SHARE = 1 / 8;

/** The scenario's length, including scripted future actions, or the run's length if that is greater. */
export function wholeLength({ scenario, horizon, seekingTo }: Progress): number {
  const planned = Math.max(scenario.duration, scenario.timeline.at(-1)?.at ?? 0, 1);
  const reached = Math.max(horizon, seekingTo ?? 0);
  return reached <= planned ? planned : axisEnd(reached);
}

/** It grows with the run, in steps. At full speed it is whole at once, to avoid repeated redraws. */
export function unzoomedEnd(state: Progress): number {
  const whole = wholeLength(state);
  if (state.playing && state.speed === 'max') return whole;
  return Math.min(whole, axisEnd(Math.max(state.horizon, state.seekingTo ?? 0, whole * FIRST_SHARE)));
}

const rangeOf = (state: PlaygroundState): Range => state.zoomRange ?? [0, unzoomedEnd(state)];

/** Each part that lies on the axis redraws in its own turn when the axis grows. */
export const useTimeRange = (): Range => usePaced(useShallow(rangeOf), 0);

/** Zooming out stops at the unzoomed axis, and from there goes on to the whole scenario. */
export function zoomTo([from, to]: Range): void {
  const state = usePlayground.getState();
  const [unzoomed, whole] = [unzoomedEnd(state), wholeLength(state)];
  const [shownFrom, shownTo] = rangeOf(state);
  const [before, length] = [shownTo - shownFrom, Math.min(whole, to - from)];
  const end = Math.min(to, whole);
  const reachesUnzoomed = Math.sign(length - unzoomed) !== Math.sign(before - unzoomed) && before !== unzoomed;
  zoom(reachesUnzoomed || length === unzoomed ? null : [end - length, end]);
}

const KEY_FACTORS: Partial<Record<string, number>> = { '+': 0.5, '=': 0.5, '-': 2 };

/** Whether the key zooms. With Ctrl, it is the browser's own zoom. */
export function zoomByKey(event: { key: string; ctrlKey: boolean; metaKey: boolean }, moment: number): boolean {
  const factor = event.ctrlKey || event.metaKey ? undefined : KEY_FACTORS[event.key];
  const [from, to] = rangeOf(usePlayground.getState());
  if (factor) zoomTo(scaledAround(Math.min(to, Math.max(from, moment)), [from, to], factor));
  return factor !== undefined;
}
