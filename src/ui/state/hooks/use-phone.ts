import { useSyncExternalStore } from 'react';

/** Tailwind's `max-lg`. */
const narrow = matchMedia('(width < 64rem)');

function subscribe(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange);
  return () => narrow.removeEventListener('change', onChange);
}

/** Whether the window is too narrow for panels side by side. */
export const usePhone = (): boolean => useSyncExternalStore(subscribe, () => narrow.matches);
