import { LibraryBig, SunMoon } from 'lucide-react';
import { CASE_IDS, EXAMPLE_IDS } from '../../library/ids';
import { openExample } from '../files/session/open';
import { openPalette } from '../gestures/open-palette';
import { currentText } from '../state/text';
import { COMMAND_IDS, PAGE_COMMANDS } from './page-commands';
import { setTheme, THEMES } from './topbar/theme';

export function showPalette(): void {
  const { shell, library, lessons } = currentText();
  const { shelves } = lessons.gallery;
  const commands = COMMAND_IDS.map((id) => {
    const { icon, keys, run } = PAGE_COMMANDS[id];
    return { id, label: shell.commands[id], icon, keys: keys?.[0], run };
  });
  const themes = THEMES.map((theme) => ({
    id: `theme ${theme}`,
    label: `${shell.top.theme}: ${shell.top.themes[theme]}`,
    icon: SunMoon,
    run: () => setTheme(theme),
  }));
  const examples = [...EXAMPLE_IDS, ...CASE_IDS].map((id, index) => ({
    id: `example ${id}`,
    label: library[id].title,
    icon: LibraryBig,
    group: index < EXAMPLE_IDS.length ? shelves.example : shelves.case,
    run: () => void openExample(id),
  }));
  openPalette([...commands, ...themes, ...examples], async () => (await import('./course-commands')).loadCourse());
}
