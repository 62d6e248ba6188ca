import { usePlayground } from './store';

const PALETTE_SIZE = 10;

/** Gives each new app the next colour. An app keeps its colour even after others are removed. */
export function withApps(colors: ReadonlyMap<string, number>, apps: string[]): ReadonlyMap<string, number> {
  const added = apps.filter((app) => !colors.has(app));
  if (added.length === 0) return colors;
  return new Map([...colors, ...added.map((app, index) => [app, (colors.size + index) % PALETTE_SIZE] as const)]);
}

/** A CSS colour that follows the theme; grey for the system's own apps. */
export function appColor(colors: ReadonlyMap<string, number>, app: string): string {
  const index = colors.get(app);
  return index === undefined ? 'var(--color-system)' : `var(--color-app-${index})`;
}

export const useAppColor = (app: string): string => usePlayground((state) => appColor(state.appColors, app));
