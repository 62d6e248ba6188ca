import { CopyPlus, Pencil, Trash2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { formatClock } from '../../../text/format';
import { Button, IconButton } from '../../kit/Button';
import { Chip } from '../../kit/Chip';
import { Dialog, DialogBody } from '../../kit/Dialog';
import { TextInput } from '../../kit/inputs';
import { closeDialog } from '../../kit/overlays/dialogs';
import { renameScenario } from '../../state/commands';
import { SHARED_AREA, type WriteFailure } from '../../state/storage';
import { useText } from '../../state/text';
import { useSaveState } from './autosave';
import { deleteDrafts } from './drafts';
import { openSaved, repairSaved } from './open';
import {
  listDeleted,
  listSaved,
  newSavedId,
  numberDuplicateNames,
  readSaved,
  restoreDeleted,
  unusedName,
  writeSaved,
  type SavedEntry,
  type SavedRecord,
} from './records';
import { deleteForGood, deleteSaved } from './trash';

function rename(id: string, wanted: string): WriteFailure | null {
  const name = unusedName(SHARED_AREA, wanted, id);
  // Read again, since another tab may have changed the run in it.
  const stored = readSaved(SHARED_AREA, id);
  const failure = stored.ok ? writeSaved(SHARED_AREA, id, { ...stored.record, name }) : null;
  if (!failure && useSaveState.getState().entry?.id === id) renameScenario(name);
  return failure;
}

function RenameForm({ name, onDone }: { name: string; onDone: (name: string) => void }): ReactNode {
  const { saved } = useText().shell;
  const [typed, setTyped] = useState(name);
  return (
    <form
      className="flex grow gap-2 p-1.5"
      onSubmit={(event) => {
        event.preventDefault();
        onDone(typed.trim() || name);
      }}
    >
      <TextInput autoFocus aria-label={saved.name} value={typed} onChange={({ target }) => setTyped(target.value)} />
      <Button type="submit">{saved.save}</Button>
    </form>
  );
}

interface SavedRowProps {
  id: string;
  record: SavedRecord;
  onWritten: (failure: WriteFailure | null) => void;
  onUnreadable: () => void;
}

function SavedRow({ id, record, onWritten, onUnreadable }: SavedRowProps): ReactNode {
  const { saved } = useText().shell;
  const isOpen = useSaveState(({ entry }) => entry?.id === id);
  const [renaming, setRenaming] = useState(false);
  const finishRenaming = (name: string): void => {
    setRenaming(false);
    onWritten(rename(id, name));
  };
  const duplicate = (): void =>
    onWritten(
      writeSaved(SHARED_AREA, newSavedId(), {
        ...record,
        name: unusedName(SHARED_AREA, saved.copyOf(record.name)),
        savedAt: Date.now(),
      }),
    );
  if (renaming) return <RenameForm name={record.name} onDone={finishRenaming} />;
  return (
    <>
      <button
        type="button"
        className="min-w-0 grow rounded-xl px-3 py-2 text-left"
        onClick={() => void openSaved(id).then((isRead) => isRead || onUnreadable())}
      >
        <span className="block truncate font-medium">{record.name}</span>
        <span className="block text-xs text-muted">{saved.when(record.savedAt, formatClock(record.time))}</span>
      </button>
      {isOpen && <Chip>{saved.open}</Chip>}
      <IconButton icon={Pencil} label={saved.rename(record.name)} onClick={() => setRenaming(true)} />
      <IconButton icon={CopyPlus} label={saved.duplicate(record.name)} onClick={duplicate} />
    </>
  );
}

function readLists(): { entries: SavedEntry[]; deleted: SavedEntry[] } {
  return { entries: listSaved(SHARED_AREA), deleted: listDeleted(SHARED_AREA) };
}

export function SavedWorkDialog(): ReactNode {
  const { saved, top } = useText().shell;
  const [{ entries, deleted }, setLists] = useState(() => {
    numberDuplicateNames(SHARED_AREA);
    return readLists();
  });
  const [problem, setProblem] = useState<string | null>(null);
  useEffect(() => {
    const refresh = (): void => setLists(readLists());
    addEventListener('storage', refresh);
    return () => removeEventListener('storage', refresh);
  }, []);

  function onWritten(failure: WriteFailure | null): void {
    setProblem(failure && saved.failures[failure]);
    setLists(readLists());
  }

  function erase(id: string): void {
    deleteDrafts(id);
    onWritten(deleteForGood(SHARED_AREA, id));
  }

  function repair(id: string): void {
    if (!repairSaved(id)) setProblem(saved.cannotOpen);
  }

  const nameOf = (entry: SavedEntry): string => (entry.ok ? entry.record.name : saved.unreadableName);
  return (
    <Dialog title={saved.title} description={saved.help} onClose={closeDialog}>
      <DialogBody>
        {entries.length === 0 && <p className="rounded-xl bg-sunken p-4 text-center text-muted">{saved.none}</p>}
        <ul className="flex flex-col gap-2 empty:hidden">
          {entries.map((entry) => {
            const name = nameOf(entry);
            return (
              <li key={entry.id} className="flex items-center rounded-xl border pr-1.5 hover:border-line-strong">
                {entry.ok ? (
                  <SavedRow {...entry} onWritten={onWritten} onUnreadable={() => repair(entry.id)} />
                ) : (
                  <>
                    <p className="grow px-3 py-2 text-muted">
                      {entry.reason === 'newer' ? saved.newer : saved.damaged}
                    </p>
                    {entry.reason === 'damaged' && (
                      <Button size="small" onClick={() => repair(entry.id)}>
                        {saved.repair.asText}
                      </Button>
                    )}
                  </>
                )}
                <IconButton
                  icon={Trash2}
                  label={saved.delete(name)}
                  onClick={() => onWritten(deleteSaved(SHARED_AREA, entry.id))}
                />
              </li>
            );
          })}
        </ul>
        <div role="status" className="flex flex-col gap-2 empty:hidden">
          {deleted.map((entry) => (
            <div
              key={entry.id}
              role="group"
              aria-label={saved.deleted(nameOf(entry))}
              className="flex items-center gap-1 rounded-xl bg-sunken py-1.5 pr-1.5 pl-3"
            >
              <p className="min-w-0 grow wrap-anywhere">
                {saved.deleted(nameOf(entry))}
                {entry.ok && (
                  <span className="block text-xs text-muted">
                    {saved.when(entry.record.savedAt, formatClock(entry.record.time))}
                  </span>
                )}
              </p>
              <Button size="small" onClick={() => onWritten(restoreDeleted(SHARED_AREA, entry.id))}>
                {top.undo}
              </Button>
              <Button variant="ghost" size="small" onClick={() => erase(entry.id)}>
                {saved.deleteForGood}
              </Button>
            </div>
          ))}
          {deleted.length > 0 && <p className="text-xs text-muted">{saved.deletedHelp}</p>}
          {problem && <p className="text-danger-ink">{problem}</p>}
        </div>
      </DialogBody>
    </Dialog>
  );
}
