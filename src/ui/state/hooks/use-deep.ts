import { useRef } from 'react';

/**
 * Like zustand's `useShallow`, for nested JSON. Every frame is a fresh copy, so without this a component would
 * redraw for data that has not changed.
 */
export function useDeep<State, Selected>(selector: (state: State) => Selected): (state: State) => Selected {
  const last = useRef<{ json: string; selected: Selected }>(null);
  return (state) => {
    const selected = selector(state);
    const json = JSON.stringify(selected);
    if (last.current === null || last.current.json !== json) last.current = { json, selected };
    return last.current.selected;
  };
}
