import { GraduationCap, LibraryBig, SunMoon } from 'lucide-react';
import { CASE_IDS, EXAMPLE_IDS } from '../../library/ids';
import { COURSE } from '../../library/course';
import { wordsIn } from '../../scenario/lesson/words';
import { loadBuiltIn } from '../files/session/built-ins';
import { openExample } from '../files/session/open';
import { openPalette, type PageCommand } from '../gestures/open-palette';
import { openBuiltIn } from '../learn/gallery/open-built-in';
import { currentLanguage, currentText } from '../state/text';
import { COMMAND_IDS, PAGE_COMMANDS } from './page-commands';
import { setTheme, THEMES } from './topbar/theme';

/** Their titles are in their files. */
async function loadCourse(): Promise<PageCommand[]> {
  const { lessons } = currentText();
  const commands = (['lesson', 'challenge'] as const).flatMap((kind) =>
    COURSE[kind].map(async (id) => {
      const title = (await loadBuiltIn(kind, id))?.[kind]?.title;
      if (title === undefined) return [];
      const [label, run] = [wordsIn(title, currentLanguage()), () => void openBuiltIn({ kind, id })];
      return { id: `${kind} ${id}`, label, icon: GraduationCap, group: lessons[kind].region, run };
    }),
  );
  return (await Promise.all(commands)).flat();
}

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
  openPalette([...commands, ...themes, ...examples], loadCourse);
}
