import { itemAfter } from '../../../library/course';
import type { Catalog } from '../../../text/catalog';
import { openBuiltIn } from '../gallery/open-built-in';
import { openGallery } from '../gallery/open-gallery';

/** The way on from a finished lesson or a solved challenge. */
export function moveAfter(id: string | undefined, t: Catalog): { label: string; run: () => void } {
  const { lesson: text } = t.lessons;
  const next = itemAfter(id);
  if (next === undefined) return { label: text.allLessons, run: () => openGallery() };
  return { label: text.nextItem[next.kind], run: () => void openBuiltIn(next) };
}
