import { EXAMPLES, FIRST_EXAMPLE_ID } from '../../../library';
import firstExample from '../../../library/examples/flash-sale.yaml?scenario';
import { sealed } from '../../../scenario/lesson/seal';
import type { LinkResult } from '../../../scenario/link';
import { EMPTY_SCENARIO, type Scenario } from '../../../scenario/scenario';
import { Button } from '../../kit/Button';
import { downloadScenario } from '../../kit/download';
import { MessageDialog } from '../../kit/overlays/MessageDialog';
import { closeDialog, openDialog } from '../../kit/overlays/dialogs';
import { showToast } from '../../kit/overlays/toasts';
import { openScenario, play, setSpeed } from '../../state/commands';
import { SHARED_AREA, TAB_AREA } from '../../state/storage';
import { DEFAULT_SPEED, usePlayground } from '../../state/store';
import { currentText } from '../../state/text';
import { finishSaving, saveMoment, saveWork, useSaveState } from './autosave';
import { readLink } from './read-link';
import { listSaved, readSaved, readSession, type EntryVersion } from './records';

// Every way of putting another scenario on the screen. None of them writes over saved work.

interface Opening {
  scenario: Scenario;
  time?: number;
  /** The saved entry that it comes from. */
  entry?: EntryVersion | null;
  origin?: Scenario | null;
  afterwards?: () => void;
}

function openNow({ scenario, time = 0, entry, origin, afterwards }: Opening): void {
  saveMoment();
  closeDialog();
  useSaveState.setState({ entry: entry ?? null, failure: null });
  openScenario(sealed(scenario), time, origin);
  afterwards?.();
}

/** Asks first if the present changes could not be saved. */
export function open(opening: Opening): void {
  finishSaving();
  if (useSaveState.getState().failure) saveWork();
  if (!useSaveState.getState().failure) return openNow(opening);
  const { saved, top } = currentText().shell;
  return openDialog(
    <MessageDialog title={saved.unsavedTitle} message={saved.unsavedHelp} onClose={closeDialog}>
      <Button variant="danger" onClick={() => openNow(opening)}>
        {saved.discard}
      </Button>
      <Button onClick={downloadScenario}>{top.download}</Button>
    </MessageDialog>,
  );
}

/** For what exists nowhere else in the page, such as an import: it is saved at once. */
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
  // It is built in, so that the first screen does without the importer.
  if (id === FIRST_EXAMPLE_ID) return firstExample;
  const example = EXAMPLES.find((candidate) => candidate.id === id);
  if (!example) return null;
  const loaded = await Promise.all([example.load(), import('../../../scenario/read')]).catch(() => null);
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
    const afterwards = (): void => {
      setSpeed(DEFAULT_SPEED);
      play();
    };
    open({ scenario: { ...scenario, name: id }, afterwards });
  } else {
    if (opened === 0) openEmptyCluster();
    showToast({ message: currentText().shell.top.exampleNotLoaded, lasting: true });
  }
}

/** Null if something else was opened while it was being read. */
export async function readInTime(link: string): Promise<LinkResult | null> {
  const { opened } = usePlayground.getState();
  const run = await readLink(link);
  return usePlayground.getState().opened === opened ? run : null;
}

/** False if it cannot be read. */
export async function openSaved(id: string): Promise<boolean> {
  saveMoment();
  const stored = readSaved(SHARED_AREA, id);
  if (!stored.ok) return false;
  const run = await readInTime(stored.record.link);
  if (!run?.ok) return run === null;
  const { name, time, savedAt } = stored.record;
  open({ scenario: { ...run.scenario, name }, time, entry: { id, savedAt }, origin: run.origin });
  return true;
}

async function restoreSession(): Promise<'restored' | 'absent' | 'unreadable'> {
  const session = readSession(TAB_AREA);
  if (!session.ok) return session.reason === 'absent' ? 'absent' : 'unreadable';
  const { link, time, speed, playing, entry, unsaved } = session.record;
  const run = await readInTime(link);
  if (!run) return 'restored';
  if (!run.ok) return 'unreadable';
  openNow({ scenario: run.scenario, time, entry, origin: run.origin });
  if (unsaved) saveWork();
  setSpeed(speed);
  if (playing) play();
  return 'restored';
}

async function openFirstReadable([id, ...others]: string[]): Promise<void> {
  if (id === undefined) await openExample(FIRST_EXAMPLE_ID);
  else if (!(await openSaved(id))) await openFirstReadable(others);
}

/** What this tab showed before, or else the latest saved work, or else the first example. */
export async function openLatest(): Promise<void> {
  const session = await restoreSession();
  if (session === 'restored') return;
  await openFirstReadable(listSaved(SHARED_AREA).map(({ id }) => id));
  if (session === 'unreadable') showToast({ message: currentText().shell.saved.sessionUnreadable, lasting: true });
}
