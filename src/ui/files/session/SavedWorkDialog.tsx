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
import { openSaved } from './open';
import { deleteSaved, listSaved, newSavedId, readSaved, writeSaved, type SavedRecord } from './records';

function rename(id: string, name: string): WriteFailure | null {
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
      writeSaved(SHARED_AREA, newSavedId(), { ...record, name: saved.copyOf(record.name), savedAt: Date.now() }),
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

export function SavedWorkDialog(): ReactNode {
  const { saved, top } = useText().shell;
  const [entries, setEntries] = useState(() => listSaved(SHARED_AREA));
  const [deleted, setDeleted] = useState<{ id: string; name: string; restore: () => WriteFailure | null }[]>([]);
  const [problem, setProblem] = useState<string | null>(null);
  useEffect(() => {
    const refresh = (): void => setEntries(listSaved(SHARED_AREA));
    addEventListener('storage', refresh);
    return () => removeEventListener('storage', refresh);
  }, []);

  function onWritten(failure: WriteFailure | null): void {
    setProblem(failure && saved.failures[failure]);
    setEntries(listSaved(SHARED_AREA));
  }

  function remove(id: string, name: string): void {
    setDeleted([...deleted, { id, name, restore: deleteSaved(SHARED_AREA, id) }]);
    onWritten(null);
  }

  return (
    <Dialog title={saved.title} description={saved.help} onClose={closeDialog}>
      <DialogBody>
        {entries.length === 0 && <p className="rounded-xl bg-sunken p-4 text-center text-muted">{saved.none}</p>}
        <ul className="flex flex-col gap-2 empty:hidden">
          {entries.map((entry) => {
            const name = entry.ok ? entry.record.name : saved.unreadableName;
            return (
              <li key={entry.id} className="flex items-center rounded-xl border pr-1.5 hover:border-line-strong">
                {entry.ok ? (
                  <SavedRow {...entry} onWritten={onWritten} onUnreadable={() => setProblem(saved.cannotOpen)} />
                ) : (
                  <p className="grow px-3 py-2 text-muted">{entry.reason === 'newer' ? saved.newer : saved.damaged}</p>
                )}
                <IconButton icon={Trash2} label={saved.delete(name)} onClick={() => remove(entry.id, name)} />
              </li>
            );
          })}
        </ul>
        <div role="status" className="flex flex-col gap-2 empty:hidden">
          {deleted
            .filter(({ id }, index) => deleted.findLastIndex((other) => other.id === id) === index)
            .filter(({ id }) => !entries.some((entry) => entry.id === id))
            .map(({ id, name, restore }) => (
              <p
                key={id}
                className="flex items-center justify-between gap-2 rounded-xl bg-sunken px-3 py-2 wrap-anywhere"
              >
                {saved.deleted(name)}
                <Button size="small" onClick={() => onWritten(restore())}>
                  {top.undo}
                </Button>
              </p>
            ))}
          {problem && <p className="text-danger-ink">{problem}</p>}
        </div>
      </DialogBody>
    </Dialog>
  );
}
