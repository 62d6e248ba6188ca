import { create } from 'zustand';
import { SHARED_AREA, writeText } from '../../state/storage';

export const THEMES = ['system', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

/** public/theme.js reads this key before the first paint. */
const THEME_KEY = 'scalescope.theme';
const { dataset } = document.documentElement;

export const useTheme = create<Theme>(() => THEMES.find((theme) => theme === dataset.theme) ?? 'system');

export function setTheme(theme: Theme): void {
  dataset.theme = theme;
  useTheme.setState(theme);
  writeText(SHARED_AREA, THEME_KEY, theme);
}
