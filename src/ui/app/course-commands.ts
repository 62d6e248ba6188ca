import { GraduationCap } from 'lucide-react';
import { COURSE } from '../../library/course';
import { wordsIn } from '../../scenario/lesson/words';
import { loadBuiltIn } from '../files/session/built-ins';
import type { PageCommand } from '../gestures/open-palette';
import { openBuiltIn } from '../learn/gallery/open-built-in';
import { currentFullText } from '../state/full-text';
import { currentLanguage } from '../state/text';

/** The lessons and challenges, for the palette. Their titles are in their files. */
export async function loadCourse(): Promise<PageCommand[]> {
  const { lessons } = currentFullText();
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
