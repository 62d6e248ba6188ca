import { useSyncExternalStore } from 'react';
import { INKS } from './cell-pixels';

const darkSystem = matchMedia('(prefers-color-scheme: dark)');
const inksByTheme = new Map<string, number[]>();

function watchTheme(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  darkSystem.addEventListener('change', onChange);
  return () => {
    observer.disconnect();
    darkSystem.removeEventListener('change', onChange);
  };
}

/** A canvas cannot read CSS variables, so the colour is resolved on an element and then painted. */
function readInk(ink: string): number {
  const swatch = document.body.appendChild(document.createElement('canvas'));
  swatch.style.color = `var(--color-${ink})`;
  const { color } = getComputedStyle(swatch);
  swatch.remove();
  const context = swatch.getContext('2d');
  if (!context) return 0;
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return red | (green << 8) | (blue << 16);
}

function presentInks(): number[] {
  const theme = `${document.documentElement.dataset.theme} ${darkSystem.matches}`;
  const inks = inksByTheme.get(theme) ?? INKS.map(readInk);
  inksByTheme.set(theme, inks);
  return inks;
}

/** The cells' colours in the present theme, as pixels. */
export const useInks = (): number[] => useSyncExternalStore(watchTheme, presentInks);
