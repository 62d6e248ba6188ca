import { create } from 'zustand';
import { encodeLink } from '../../../scenario/link';
import { showToast } from '../../kit/overlays/toasts';
import { latestScenario, momentOf } from '../../state/commands';
import { askEngine } from '../../state/engine';
import { SHARED_AREA, TAB_AREA, type WriteFailure } from '../../state/storage';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { currentText } from '../../state/text';
import { moveDrafts } from './drafts';
import { newSavedId, readSaved, unusedName, writeSaved, writeSession, type EntryVersion } from './records';
import { titleOf } from './title';
import { forgetUndoHistory, knownLink, links, saveUndoHistory } from './undo-history';

interface SaveState {
  /** The saved entry that this tab's changes go to. */
  entry: EntryVersion | null;
  /** What the list of saved work calls that entry. */
  entryName: string | null;
  /** Why the latest changes are not in the saved work. */
  failure: WriteFailure | null;
  /** The scenario's name when it was opened or last saved. The entry is renamed when that changes. */
  savedName: string;
  /** The key under which the scenario's drafts are stored. */
  draftOwner: string;
  /** The draft owner of the previously open scenario. */
  previousOwner: string;
}

export const useSaveState = create<SaveState>(() => ({
  entry: null,
  entryName: null,
  failure: null,
  savedName: '',
  draftOwner: '',
  previousOwner: '',
}));

function linkOf(state: PlaygroundState): string {
  const version = state.unconfirmed.length > 0 ? state.unconfirmed : state.scenario;
  const link =
    knownLink(version, state.origin) ?? encodeLink({ scenario: latestScenario(state), time: 0, origin: state.origin });
  links.set(version, { link, origin: state.origin });
  return link;
}

function saveSession(state: PlaygroundState): void {
  const { speed, playing } = state;
  const { entry, failure, draftOwner } = useSaveState.getState();
  const unsaved = failure !== null;
  const session = { link: linkOf(state), time: momentOf(state), speed, playing, entry, unsaved, draftOwner };
  if (writeSession(TAB_AREA, session) === null) return;
  forgetUndoHistory();
  // If this fails too, a reload opens the latest saved work instead, and a failure to save that is shown.
  writeSession(TAB_AREA, session);
}

/** Writes the open scenario to its entry. It gets a new one if it has none, or if another tab has changed that one. */
export function saveWork(state = usePlayground.getState()): void {
  const t = currentText();
  const { entry, savedName, draftOwner } = useSaveState.getState();
  const stored = entry && readSaved(SHARED_AREA, entry.id);
  const own = entry && stored?.ok && stored.record.savedAt === entry.savedAt ? { ...stored.record, ...entry } : null;
  const clashes = stored?.ok === true && !own;
  const title = titleOf(state.scenario, t);
  const id = own?.id ?? newSavedId();
  const keepsName = own && state.scenario.name === savedName;
  const name = keepsName ? own.name : unusedName(SHARED_AREA, clashes ? t.shell.saved.copyOf(title) : title, id);
  // The timestamp must differ from the last one, so that other tabs detect the change.
  const savedAt = Math.max(Date.now(), (own?.savedAt ?? 0) + 1);
  const failure = writeSaved(SHARED_AREA, id, { name, link: linkOf(state), time: momentOf(state), savedAt });
  if (!failure) moveDrafts(draftOwner, id);
  const saved = { entry: { id, savedAt }, entryName: name, savedName: state.scenario.name, draftOwner: id };
  useSaveState.setState(failure ? { failure } : { failure, ...saved });
  // Deferred, or the toast of the action that caused this save would replace it.
  if (clashes && !failure) queueMicrotask(() => showToast({ message: t.shell.saved.forked(name), lasting: true }));
  saveSession(state);
}

/** Encoding more JSON than this would block the page for longer than a frame. */
const MOST_CHARACTERS_PACKED_HERE = 50_000;

/** The value of `opened` for which the scenario was found to be large. */
let largeOpening = 0;
/** The save that is waiting for the engine to encode its link. */
let pendingSave: typeof saveSession | null = null;

function isLarge({ opened, scenario }: PlaygroundState): boolean {
  if (largeOpening !== opened && JSON.stringify(scenario).length > MOST_CHARACTERS_PACKED_HERE) largeOpening = opened;
  return largeOpening === opened;
}

/** Encodes the link on the main thread if the engine's has not arrived. */
export function finishSaving(): void {
  const save = pendingSave;
  pendingSave = null;
  save?.(usePlayground.getState());
}

async function packInEngine(): Promise<void> {
  const { scenario, unconfirmed, origin } = usePlayground.getState();
  // The engine's confirmation of those changes triggers another save.
  if (unconfirmed.length > 0) return;
  const link = knownLink(scenario, origin) ?? (await askEngine((engine) => engine.link(scenario.name, origin)));
  if (link !== undefined) links.set(scenario, { link, origin });
  const now = usePlayground.getState();
  if (now.scenario === scenario && now.unconfirmed.length === 0) finishSaving();
}

function saveSoon(save: typeof saveSession, state: PlaygroundState): void {
  if (!isLarge(state)) return save(state);
  if (pendingSave !== saveWork) pendingSave = save;
  // Deferred until the command that made the change has sent it to the engine.
  return queueMicrotask(() => void packInEngine());
}

/** Saves the current time and the undo history, which are too costly to write on every change. */
export function saveMoment(): void {
  const state = usePlayground.getState();
  if (state.opened === 0) return;
  finishSaving();
  const { entry, failure } = useSaveState.getState();
  const stored = entry && readSaved(SHARED_AREA, entry.id);
  if (entry && !failure && stored?.ok && stored.record.savedAt === entry.savedAt) {
    writeSaved(SHARED_AREA, entry.id, { ...stored.record, time: momentOf(state) });
  }
  saveSession(state);
  saveUndoHistory(state, linkOf(state));
}

/** An example or a link becomes saved work, in an entry of its own, with its first change. */
export function startAutosave(): void {
  usePlayground.subscribe((state, before) => {
    const edited = state.scenario !== before.scenario || state.unconfirmed !== before.unconfirmed;
    if (state.opened === before.opened && edited) saveSoon(saveWork, state);
    else if (edited || state.playing !== before.playing || state.speed !== before.speed) saveSoon(saveSession, state);
  });
  addEventListener('pagehide', saveMoment);
  document.addEventListener('visibilitychange', saveMoment);
  addEventListener('beforeunload', (event) => {
    saveMoment();
    if (useSaveState.getState().failure) event.preventDefault();
  });
}
