import { FilePenLine, PenLine, Presentation, Table } from 'lucide-react';
import { useEffect, useReducer, useState, type ReactNode } from 'react';
import { EXAMPLES } from '../../../library';
import { PATHS, type PathId } from '../../../library/course';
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
import { useFullText } from '../../state/full-text';
import { useLanguage } from '../../state/text';
import { AuthorDialog } from '../lessons/author/AuthorDialog';
import { Menu, MenuItem } from '../../kit/Menu';
import { usePlayground } from '../../state/store';
import { reviseGuide } from '../lessons/author/revise-guide';
import { showHandIn, showRoom } from '../room/dialogs';
import { GalleryCard, type GalleryItem } from './GalleryCard';
import { allProgress, clearProgress, hasClearedProgress, readProgress, restoreProgress } from './progress';

const SHELVES = [...(Object.keys(PATHS) as PathId[]), 'example', 'case'] as const;
type Shelf = (typeof SHELVES)[number];

export interface GalleryProps {
  shelf?: Shelf;
  /** An id from a link that is not in the library. */
  unknownId?: string;
}

const isPath = (shelf: Shelf): shelf is PathId => shelf in PATHS;

/** The path of what is open, or else the first that is not finished. */
function likelyPath(): Shelf {
  const { lesson, challenge } = usePlayground.getState().scenario;
  const paths = SHELVES.filter(isPath);
  return (
    paths.find((path) => PATHS[path].some(({ id }) => id === (lesson ?? challenge)?.id)) ??
    paths.find((path) => PATHS[path].some(({ kind, id }) => !readProgress(SHARED_AREA, kind, id).done)) ??
    'start'
  );
}

/** Null until the files have loaded. A file that could not be fetched is null in the list. */
function useCourse(shelf: Shelf): (Scenario | null)[] | null {
  const [loaded, setLoaded] = useState<Partial<Record<Shelf, (Scenario | null)[]>>>({});
  useEffect(() => {
    if (!isPath(shelf)) return;
    void Promise.all(PATHS[shelf].map(({ kind, id }) => loadBuiltIn(kind, id))).then((scenarios) =>
      setLoaded((before) => ({ ...before, [shelf]: scenarios })),
    );
  }, [shelf]);
  return isPath(shelf) ? (loaded[shelf] ?? null) : [];
}

function courseItems(scenarios: (Scenario | null)[], language: Language, t: Catalog): GalleryItem[] {
  const { gallery, challenge } = t.lessons;
  return scenarios.flatMap((scenario, index) => {
    const kind = scenario?.lesson ? 'lesson' : 'challenge';
    const { id, title, summary = '' } = scenario?.[kind] ?? {};
    if (id === undefined || title === undefined) return [];
    const { step, done } = readProgress(SHARED_AREA, kind, id);
    const finished = kind === 'lesson' ? gallery.done : gallery.solved;
    const status = done ? finished : step > 0 ? gallery.resume(step + 1) : undefined;
    const tag = scenario?.challenge && (scenario.challenge.onCall ? challenge.onCall.title : challenge.region);
    const words = { title: wordsIn(title, language), summary: wordsIn(summary, language) };
    return [{ kind, id, ...words, number: index + 1, done, status, tag }];
  });
}

const exampleItems = (shelf: Shelf, t: Catalog): GalleryItem[] =>
  EXAMPLES.filter(({ group }) => group === shelf).map(({ id }) => ({ kind: 'example', id, ...t.library[id] }));

export function GalleryDialog({ shelf: firstShelf, unknownId }: GalleryProps): ReactNode {
  const t = useFullText();
  const { gallery } = t.lessons;
  const language = useLanguage();
  const [shelf, setShelf] = useState(firstShelf ?? likelyPath);
  const [copy, setCopy] = useState<{ url: string; copied: boolean } | null>(null);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const course = useCourse(shelf);
  const items = isPath(shelf) ? courseItems(course ?? [], language, t) : exampleItems(shelf, t);
  const done = items.filter((item) => item.done).length;
  const hasProgress = allProgress(SHARED_AREA).some(
    (entry) => entry.done || entry.step > 0 || entry.guesses || entry.attempt,
  );
  const isOwn = usePlayground(
    ({ scenario: { lesson, challenge } }) => Boolean(lesson ?? challenge) && (lesson ?? challenge)?.id === undefined,
  );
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
        className="h-[min(70dvh,34rem)]"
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
        {hasProgress && <Button onClick={showHandIn}>{t.lessons.handIn}</Button>}
        <Menu align="end" trigger={<Button icon={Presentation}>{gallery.forTrainers}</Button>}>
          {isOwn && <MenuItem icon={FilePenLine} label={gallery.revise} onSelect={reviseGuide} />}
          <MenuItem icon={PenLine} label={gallery.create} onSelect={() => openDialog(<AuthorDialog />)} />
          <MenuItem icon={Table} label={gallery.results} onSelect={() => showRoom()} />
        </Menu>
      </DialogFooter>
    </Dialog>
  );
}
