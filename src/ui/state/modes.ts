import { create } from 'zustand';

// The modes are in the query and the scenario in the fragment, so any link can be given a mode: `?embed&present#…`.

export type Mode = 'embed' | 'present';

// Unit tests of storage import this file, and have no `location`.
const query = new URLSearchParams(typeof location === 'undefined' ? '' : location.search);

export const IS_EMBEDDED = query.has('embed');

interface Presenting {
  presenting: boolean;
}

export const usePresenting = create<Presenting>(() => ({ presenting: query.has('present') }));

/** Whether the page is in presenting or embedded mode. */
export const isStaged = ({ presenting }: Presenting): boolean => presenting || IS_EMBEDDED;

/** The page's own address with this fragment, in just these modes. */
export function addressOf(fragment: string, modes: readonly Mode[] = []): string {
  return `${location.origin}${location.pathname}${modes.length > 0 ? '?' : ''}${modes.join('&')}#${fragment}`;
}

export function togglePresenting(): void {
  const presenting = !usePresenting.getState().presenting;
  usePresenting.setState({ presenting });
  // Kept in the URL, so that it survives a reload.
  const others = location.search
    .slice(1)
    .split('&')
    .filter((part) => !/^(present(=.*)?)?$/.test(part));
  const url = new URL(location.href);
  url.search = (presenting ? [...others, 'present'] : others).join('&');
  history.replaceState(null, '', url);
  if (!presenting && document.fullscreenElement) void document.exitFullscreen();
}

export function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
}
