import { create } from 'zustand';
import type { Control } from '../../scenario/lesson/lesson';
import type { Point } from '../../scenario/lesson/point';
import { usePlayground } from './store';

/** What the guide is pointing at, so that a small screen can switch to its tab. */
export const usePointed = create<{ point: Point | null }>(() => ({ point: null }));

export const useGuessing = create<{ guessing: boolean }>(() => ({ guessing: false }));

export const useGuideKind = (): 'lesson' | 'challenge' | null =>
  usePlayground(({ scenario }) => (scenario.lesson ? 'lesson' : scenario.challenge ? 'challenge' : null));

/**
 * Whether any of these controls is shown. With none given, it answers for the controls that lessons cannot request. A
 * challenge hides only the load, which a solution may not change.
 */
export function useShownControls(): (...controls: Control[]) => boolean {
  const lesson = usePlayground(({ scenario }) => scenario.lesson);
  const isChallenge = useGuideKind() === 'challenge';
  if (lesson) return (...controls) => controls.some((control) => lesson.controls?.includes(control));
  return (...controls) => !(isChallenge && controls.length === 1 && controls[0] === 'load');
}
