import { create } from 'zustand';
import { afterFirstScreen } from '../../state/first-screen';

export const useOffline = create<'saving' | 'ready' | 'unavailable'>(() => 'unavailable');

async function register(): Promise<void> {
  try {
    const { serviceWorker } = navigator;
    const registration = await serviceWorker.register('service-worker.js');
    const { active, installing } = registration;
    useOffline.setState(active ? 'ready' : 'saving');
    // The browser's own check can come much later, and this page may be newer than the files that are saved.
    if (active) await registration.update();
    serviceWorker.addEventListener('controllerchange', () => useOffline.setState('ready'));
    installing?.addEventListener('statechange', () => {
      if (installing.state === 'redundant') useOffline.setState('unavailable');
    });
  } catch {
    // The host is unreachable, or service workers are unavailable, as on plain HTTP or with storage blocked.
  }
}

/** Caches the whole site after the first screen, so that caching cannot delay it. */
export function saveForOffline(): void {
  if (import.meta.env.PROD) afterFirstScreen(() => void register());
}
