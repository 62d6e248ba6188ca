import { create } from 'zustand';
import { usePlayground } from '../store/store';

export const useOffline = create<'saving' | 'ready' | 'unavailable'>(() => 'unavailable');

async function register(): Promise<void> {
  try {
    const { serviceWorker } = navigator;
    const { active, installing } = await serviceWorker.register('service-worker.js');
    useOffline.setState(active ? 'ready' : 'saving');
    if (active) return;
    serviceWorker.addEventListener('controllerchange', () => useOffline.setState('ready'));
    installing?.addEventListener('statechange', () => {
      if (installing.state === 'redundant') useOffline.setState('unavailable');
    });
  } catch {
    // Plain HTTP and blocked storage allow no service worker. The page works as ever while online.
  }
}

/** Saves the whole site in the browser, once the first frame is on screen and so cannot be held up by it. */
export function saveForOffline(): void {
  if (!import.meta.env.PROD) return;
  const unsubscribe = usePlayground.subscribe(({ view }) => {
    if (!view) return;
    unsubscribe();
    void register();
  });
}
