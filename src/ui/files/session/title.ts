import { wordsIn } from '../../../scenario/lesson/words';
import type { Scenario } from '../../../scenario/scenario';
import type { CoreCatalog } from '../../../text/english-core';

export function libraryText(id: string, t: CoreCatalog): { title: string; summary: string } | undefined {
  return Object.entries(t.library).find(([key]) => key === id)?.[1];
}

/** What comes from the library is named by its id, and shown by its title. */
export function titleOf({ name, lesson, challenge }: Scenario, t: CoreCatalog): string {
  const guide = lesson ?? challenge;
  if (guide?.id === name) return wordsIn(guide.title, t.lessons.language).replaceAll('`', '');
  return libraryText(name, t)?.title ?? name;
}
