import { create } from 'zustand';
import { encodeLink } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';
import { showToast } from '../overlays/toasts';
import { latestScenario, momentOf } from '../store/commands';
import { usePlayground, type PlaygroundState } from '../store/store';
import { currentText } from '../text';
import { newSavedId, readSaved, SHARED_AREA, TAB_AREA, writeSaved, writeSession, type WriteFailure } from './records';
import { titleOf } from './title';

interface SaveState {
  /** The saved entry that this tab's changes go to, and the link that it last saw there. */
  entry: { id: string; link: string } | null;
  /** Why the latest changes are not in the saved work. */
  failure: WriteFailure | null;
}

export const useSaveState = create<SaveState>(() => ({ entry: null, failure: null }));

const links = new WeakMap<Scenario, string>();

function linkOf(state: PlaygroundState): string {
  const scenario = latestScenario(state);
  const link = links.get(scenario) ?? encodeLink({ scenario, time: 0 });
  links.set(scenario, link);
  return link;
}

function saveSession(state: PlaygroundState): void {
  const { speed, playing } = state;
  const savedId = useSaveState.getState().entry?.id ?? null;
  // If this fails, a reload opens the latest saved work instead, and a failure to save that is shown.
  writeSession(TAB_AREA, { link: linkOf(state), time: momentOf(state), speed, playing, savedId });
}

/** Writes the open scenario to its entry. It gets a new one if it has none, or if another tab has changed that one. */
export function saveWork(state = usePlayground.getState()): void {
  const t = currentText();
  const { entry } = useSaveState.getState();
  const stored = entry && readSaved(SHARED_AREA, entry.id);
  const own = stored?.ok && stored.record.link === entry?.link ? { id: entry.id, name: stored.record.name } : null;
  const clashes = stored?.ok === true && !own;
  const title = titleOf(state.scenario, t);
  const { id, name } = own ?? { id: newSavedId(), name: clashes ? t.shell.saved.copyOf(title) : title };
  const link = linkOf(state);
  const failure = writeSaved(SHARED_AREA, id, { name, link, time: momentOf(state), savedAt: Date.now() });
  useSaveState.setState(failure ? { failure } : { failure, entry: { id, link } });
  if (clashes && !failure) showToast({ message: t.shell.saved.forked(name), lasting: true });
  saveSession(state);
}

/** Notes the moment being shown, which moves too often to be written as it goes. */
export function saveMoment(): void {
  const state = usePlayground.getState();
  if (state.opened === 0) return;
  const { entry } = useSaveState.getState();
  const stored = entry && readSaved(SHARED_AREA, entry.id);
  if (entry && stored?.ok && stored.record.link === linkOf(state)) {
    writeSaved(SHARED_AREA, entry.id, { ...stored.record, time: momentOf(state) });
  }
  saveSession(state);
}

/** An example or a link becomes saved work, in an entry of its own, with its first change. */
export function startAutosave(): void {
  usePlayground.subscribe((state, before) => {
    const edited = state.scenario !== before.scenario || state.unconfirmed !== before.unconfirmed;
    if (state.opened === before.opened && edited) saveWork(state);
    else if (edited || state.playing !== before.playing || state.speed !== before.speed) saveSession(state);
  });
  addEventListener('pagehide', saveMoment);
  document.addEventListener('visibilitychange', saveMoment);
  addEventListener('beforeunload', (event) => {
    saveMoment();
    if (useSaveState.getState().failure) event.preventDefault();
  });
}
