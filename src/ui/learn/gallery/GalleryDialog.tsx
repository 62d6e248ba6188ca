import { PenLine } from 'lucide-react';
import { useEffect, useReducer, useState, type ReactNode } from 'react';
import { EXAMPLES } from '../../../library';
import { COURSE, type CourseKind } from '../../../library/course';
import { wordsIn, type Language } from '../../../scenario/lesson/words';
import type { Scenario } from '../../../scenario/scenario';
import type { Catalog } from '../../../text/catalog';
import { loadBuiltIn } from '../../files/session/built-ins';
import { Button } from '../../kit/Button';
import { Dialog, DialogFooter } from '../../kit/Dialog';
import { Tabs } from '../../kit/Tabs';
import { copyText } from '../../kit/clipboard';
import { closeDialog, openDialog } from '../../kit/overlays/dialogs';
import { SHARED_AREA } from '../../state/storage';
import { useLanguage, useText } from '../../state/text';
import { AuthorDialog } from '../lessons/author/AuthorDialog';
import { GalleryCard, type GalleryItem } from './GalleryCard';
import { clearProgress, hasClearedProgress, readProgress, restoreProgress } from './progress';

const SHELVES = ['lesson', 'challenge', 'example', 'case'] as const;
type Shelf = (typeof SHELVES)[number];

export interface GalleryProps {
  shelf?: Shelf;
  /** An id from a link that is not in the library. */
  unknownId?: string;
}

const isCourse = (shelf: Shelf): shelf is CourseKind => shelf === 'lesson' || shelf === 'challenge';

/** Null until the files have loaded. A file that could not be fetched is null in the list. */
function useCourse(shelf: Shelf): (Scenario | null)[] | null {
  const [loaded, setLoaded] = useState<Partial<Record<Shelf, (Scenario | null)[]>>>({});
  useEffect(() => {
    if (!isCourse(shelf)) return;
    void Promise.all(COURSE[shelf].map((id) => loadBuiltIn(shelf, id))).then((scenarios) =>
      setLoaded((before) => ({ ...before, [shelf]: scenarios })),
    );
  }, [shelf]);
  return isCourse(shelf) ? (loaded[shelf] ?? null) : [];
}

function courseItems(kind: CourseKind, scenarios: (Scenario | null)[], language: Language, t: Catalog): GalleryItem[] {
  const { gallery } = t.lessons;
  return scenarios.flatMap((scenario, index) => {
    const { id, title, summary = '' } = scenario?.[kind] ?? {};
    if (id === undefined || title === undefined) return [];
    const { step, done } = readProgress(SHARED_AREA, kind, id);
    const finished = kind === 'lesson' ? gallery.done : gallery.solved;
    const status = step > 0 ? gallery.resume(step + 1) : done ? finished : undefined;
    const words = { title: wordsIn(title, language), summary: wordsIn(summary, language) };
    return [{ kind, id, ...words, number: index + 1, done, status }];
  });
}

const exampleItems = (shelf: Shelf, t: Catalog): GalleryItem[] =>
  EXAMPLES.filter(({ group }) => group === shelf).map(({ id }) => ({ kind: 'example', id, ...t.library[id] }));

export function GalleryDialog({ shelf: firstShelf = 'lesson', unknownId }: GalleryProps): ReactNode {
  const t = useText();
  const { gallery } = t.lessons;
  const language = useLanguage();
  const [shelf, setShelf] = useState(firstShelf);
  const [copy, setCopy] = useState<{ url: string; copied: boolean } | null>(null);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const course = useCourse(shelf);
  const items = isCourse(shelf) ? courseItems(shelf, course ?? [], language, t) : exampleItems(shelf, t);
  const done = items.filter((item) => item.done).length;
  const hasProgress = items.some(({ status }) => status);
  const isCleared = hasClearedProgress(SHARED_AREA);
  const change = (move: typeof clearProgress): void => {
    move(SHARED_AREA);
    redraw();
  };
  return (
    <Dialog wide title={gallery.title} description={gallery.help} onClose={closeDialog}>
      {unknownId !== undefined && (
        <p className="mx-5 mb-2 rounded-lg bg-warning-soft p-2 wrap-anywhere text-warning-ink">
          {gallery.unknown(unknownId)}
        </p>
      )}
      <Tabs
        label={gallery.title}
        tabs={SHELVES.map((id) => ({ id, label: gallery.shelves[id] }))}
        value={shelf}
        onChange={setShelf}
        className="h-[70dvh]"
        barClassName="border-b px-5"
        panelClassName="overflow-y-auto px-5 py-3"
      >
        <div className="mb-3 flex flex-wrap items-center justify-between gap-x-4 gap-y-1 text-muted">
          <p>{gallery.shelfHelp[shelf]}</p>
          {done > 0 && <p className="font-medium text-good-ink">{gallery.progress(done, items.length)}</p>}
        </div>
        {course === null && <p className="text-muted">{gallery.loading}</p>}
        {course?.includes(null) && <p className="mb-3 text-warning-ink">{gallery.notLoaded}</p>}
        <ul className="grid gap-2 sm:grid-cols-2">
          {items.map((item) => (
            <GalleryCard
              key={item.id}
              item={item}
              onCopy={(url) => void copyText(url).then((copied) => setCopy({ url, copied }))}
            />
          ))}
        </ul>
      </Tabs>
      <DialogFooter>
        <p role="status" className="mr-auto text-xs wrap-anywhere text-muted select-all">
          {copy && (copy.copied ? gallery.copied(copy.url) : copy.url)}
        </p>
        {hasProgress && isCleared && (
          <Button variant="ghost" onClick={() => change(restoreProgress)}>
            {gallery.restore}
          </Button>
        )}
        {/* One button does both, so that it keeps the focus when pressed. */}
        {(hasProgress || isCleared) && (
          <Button variant="ghost" onClick={() => change(hasProgress ? clearProgress : restoreProgress)}>
            {hasProgress ? gallery.forget : gallery.restore}
          </Button>
        )}
        <Button icon={PenLine} onClick={() => openDialog(<AuthorDialog />)}>
          {gallery.create}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
