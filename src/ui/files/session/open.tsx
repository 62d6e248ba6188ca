import { lazy, type ReactElement } from 'react';
import { fieldsAt } from '../../../kube/schema/plain-data';
import { EXAMPLES, FIRST_EXAMPLE_ID } from '../../../library';
import { isLibraryId } from '../../../library/ids';
import { sealed } from '../../../scenario/lesson/seal';
import { salvageLink, type LinkResult } from '../../../scenario/link';
import { EMPTY_SCENARIO, type Scenario } from '../../../scenario/scenario';
import { openingSpeed } from '../../charts/speeds';
import { Button } from '../../kit/Button';
import { downloadScenario } from '../../kit/download';
import { LazyMessageDialog } from '../../kit/overlays/LazyMessageDialog';
import { closeDialog, openDialog } from '../../kit/overlays/dialogs';
import { showToast } from '../../kit/overlays/toasts';
import { openScenario, play, setSpeed } from '../../state/commands';
import { logError } from '../../state/errors';
import { SHARED_AREA, TAB_AREA } from '../../state/storage';
import { usePlayground } from '../../state/store';
import { currentText } from '../../state/text';
import { finishSaving, saveMoment, saveWork, useSaveState } from './autosave';
import { ownerOfUnsaved } from './drafts';
import { MOST_STORED_BYTES, readLink } from './read-link';
import { findSavedLink, listSaved, readSaved, readSession, type EntryVersion, type SessionRecord } from './records';
import { titleOf } from './title';
import { deleteSaved } from './trash';
import { links, restoreUndoHistory } from './undo-history';
import firstExample from '../../../library/examples/one-app.yaml?scenario';

// The functions that open another scenario. None of them overwrites saved work.

interface Opening {
  scenario: Scenario;
  time?: number;
  /** The saved entry that it comes from. */
  entry?: EntryVersion | null;
  origin?: Scenario | null;
  draftOwner?: string;
  afterwards?: () => void;
}

function openNow({ scenario, time = 0, entry, origin, draftOwner, afterwards }: Opening): void {
  saveMoment();
  closeDialog();
  const stored = entry && readSaved(SHARED_AREA, entry.id);
  useSaveState.setState({
    entry: entry ?? null,
    entryName: stored?.ok ? stored.record.name : null,
    failure: null,
    savedName: scenario.name,
    draftOwner: draftOwner ?? entry?.id ?? ownerOfUnsaved(scenario),
    previousOwner: useSaveState.getState().draftOwner,
  });
  openScenario(sealed(scenario), time, origin);
  setSpeed(openingSpeed(scenario));
  afterwards?.();
}

/** Asks first if the present changes could not be saved. */
export function open(opening: Opening): void {
  finishSaving();
  if (useSaveState.getState().failure) saveWork();
  if (!useSaveState.getState().failure) return openNow(opening);
  const { saved, commands } = currentText().shell;
  return openDialog(
    <LazyMessageDialog title={saved.unsavedTitle} message={saved.unsavedHelp} onClose={closeDialog}>
      <Button variant="danger" onClick={() => openNow(opening)}>
        {saved.discard}
      </Button>
      <Button onClick={downloadScenario}>{commands.download}</Button>
    </LazyMessageDialog>,
  );
}

/** Opens and immediately saves a scenario that exists nowhere else, such as an import. */
export function openAsWork(scenario: Scenario, afterwards: () => void, origin?: Scenario): void {
  open({
    scenario,
    origin,
    afterwards: () => {
      saveWork();
      if (!scenario.lesson && !scenario.challenge) play();
      afterwards();
    },
  });
}

export function openEmptyCluster(): void {
  open({ scenario: { ...EMPTY_SCENARIO, name: currentText().shell.top.untitled } });
}

export async function loadExample(id: string): Promise<Scenario | null> {
  // Bundled, so that the first screen does not need the importer.
  if (id === FIRST_EXAMPLE_ID) return firstExample;
  const example = EXAMPLES.find((candidate) => candidate.id === id);
  if (!example) return null;
  const loaded = await Promise.all([example.load(), import('../../../scenario/read')]).catch(logError);
  if (!loaded) return null;
  const [text, { readScenario }] = loaded;
  return readScenario([{ name: id, text }]).scenario;
}

export async function openExample(id: string): Promise<void> {
  const { opened } = usePlayground.getState();
  const scenario = await loadExample(id);
  // Something else was opened while this was loading.
  if (usePlayground.getState().opened !== opened) return;
  if (scenario) {
    open({ scenario: { ...scenario, name: id }, afterwards: play });
  } else {
    if (opened === 0) openEmptyCluster();
    showToast({ message: currentText().shell.top.exampleNotLoaded, lasting: true });
  }
}

/** Null if something else was opened while it was being read. */
export async function readInTime(link: string, mostBytes?: number): Promise<LinkResult | null> {
  const { opened } = usePlayground.getState();
  const run = await readLink(link, mostBytes);
  return usePlayground.getState().opened === opened ? run : null;
}

const RepairDialog = lazy(async () => ({ default: (await import('../editor/RepairDialog')).RepairDialog }));

/** Shows a link's invalid scenario as text, and replaces entry `id` once it is corrected. Null if there is no text. */
export function repairOf(link: string, mostBytes: number, id?: string): ReactElement | null {
  const salvaged = salvageLink(link, mostBytes);
  if (!salvaged) return null;
  const stored = id === undefined ? null : readSaved(SHARED_AREA, id);
  const record = stored?.ok ? stored.record : null;
  const written = fieldsAt(salvaged.documents[0], 'metadata').name;
  const name = record?.name ?? (typeof written === 'string' ? written : EMPTY_SCENARIO.name);
  const onRepaired = (scenario: Scenario): void =>
    open({
      scenario: scenario.name === written ? { ...scenario, name } : scenario,
      time: record?.time,
      origin: salvaged.origin,
      draftOwner: id,
      afterwards: () => {
        if (id !== undefined) deleteSaved(SHARED_AREA, id);
        saveWork();
      },
    });
  return <RepairDialog name={name} documents={salvaged.documents} onRepaired={onRepaired} />;
}

/** Opens an entry that `openSaved` cannot read as text. False if nothing of it can be shown. */
export function repairSaved(id: string): boolean {
  const repair = repairOf(findSavedLink(SHARED_AREA, id) ?? '', MOST_STORED_BYTES, id);
  if (repair) openDialog(repair);
  return repair !== null;
}

/** False if it cannot be read. */
export async function openSaved(id: string): Promise<boolean> {
  saveMoment();
  const stored = readSaved(SHARED_AREA, id);
  if (!stored.ok) return false;
  const run = await readInTime(stored.record.link, MOST_STORED_BYTES);
  if (!run?.ok) return run === null;
  const { name, time, savedAt } = stored.record;
  // An example is known by its id, until the user gives it a name of their own.
  const isExample = isLibraryId(run.scenario.name) && name.startsWith(titleOf(run.scenario, currentText()));
  open({
    scenario: isExample ? run.scenario : { ...run.scenario, name },
    time,
    entry: { id, savedAt },
    origin: run.origin,
  });
  return true;
}

/** False if it cannot be read. */
async function restoreSession({
  link,
  time,
  speed,
  playing,
  entry,
  unsaved,
  draftOwner,
}: SessionRecord): Promise<boolean> {
  const run = await readInTime(link, MOST_STORED_BYTES);
  if (!run?.ok) return run === null;
  openNow({ scenario: run.scenario, time, entry, origin: run.origin, draftOwner });
  // Keep the same link, so that a second reload finds the history even if it is still being read.
  links.set(usePlayground.getState().scenario, { link, origin: run.origin ?? null });
  void restoreUndoHistory(link);
  if (unsaved) saveWork();
  setSpeed(speed);
  if (playing) play();
  return true;
}

async function openFirstReadable([id, ...others]: string[]): Promise<void> {
  if (id === undefined) await openExample(FIRST_EXAMPLE_ID);
  else if (!(await openSaved(id))) await openFirstReadable(others);
}

/** What this tab showed before, or else the latest saved work, or else the first example. */
export async function openLatest(): Promise<void> {
  const session = readSession(TAB_AREA);
  if (session.ok && (await restoreSession(session.record))) return;
  await openFirstReadable(listSaved(SHARED_AREA).map(({ id }) => id));
  if (!session.ok && session.reason === 'absent') return;
  const repair = session.ok && repairOf(session.record.link, MOST_STORED_BYTES, ownEntry(session.record));
  if (repair) openDialog(repair);
  else showToast({ message: currentText().shell.saved.sessionUnreadable, lasting: true });
}

/** The id of the session's entry, unless another tab has changed that since. */
function ownEntry({ entry }: SessionRecord): string | undefined {
  const stored = entry && readSaved(SHARED_AREA, entry.id);
  return stored?.ok && stored.record.savedAt === entry?.savedAt ? entry.id : undefined;
}
