import { create } from 'zustand';
import type { Control } from '../../scenario/lesson/lesson';
import type { Point } from '../../scenario/lesson/point';
import { usePlayground } from './store';

/** What the guide is pointing at, so that a small screen can turn to it. */
export const usePointed = create<{ point: Point | null }>(() => ({ point: null }));

export const useGuessing = create<{ guessing: boolean }>(() => ({ guessing: false }));

export const useGuideKind = (): 'lesson' | 'challenge' | null =>
  usePlayground(({ scenario }) => (scenario.lesson ? 'lesson' : scenario.challenge ? 'challenge' : null));

/**
 * Whether any of these controls shows; with none named, whether those that no lesson can ask for do.
 * A challenge hides only the load, which a solution may not change.
 */
export function useShownControls(): (...controls: Control[]) => boolean {
  const lesson = usePlayground(({ scenario }) => scenario.lesson);
  const isChallenge = useGuideKind() === 'challenge';
  if (lesson) return (...controls) => controls.some((control) => lesson.controls?.includes(control));
  return (...controls) => !(isChallenge && controls.length === 1 && controls[0] === 'load');
}

/** A lesson that needs no controls gets their room, unless there is a fault to end. */
export const useHasControls = (): boolean =>
  usePlayground(
    ({ scenario: { lesson }, config }) => !lesson || Boolean(lesson.controls?.length) || Boolean(config?.faults.length),
  );
