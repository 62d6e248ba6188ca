import { create } from 'zustand';
import { z } from '../../../kube/schema/zod';
import type { Scenario } from '../../../scenario/scenario';
import { writeScenario } from '../../../scenario/write';
import { revise } from '../../state/commands';
import { readText, TAB_AREA, writeText } from '../../state/storage';
import { usePlayground } from '../../state/store';
import { originAfterEdit } from '../export/as-imported';
import { useSaveState } from '../session/autosave';
import { draftKey, ownerOfUnsaved, UNOWNED_DRAFT_KEY } from '../session/drafts';
import { follow, freshDraft, type Draft } from './draft';
import { withoutSecrets } from './secrets';
import { validateScenario } from './validate';

const draftSchema = z.object({ text: z.string(), base: z.string(), saved: z.string() });

function rewrite(text: string): string | null {
  const { scenario } = validateScenario(text);
  return scenario && writeScenario(scenario);
}

function read(key: string): Draft | null {
  try {
    const draft = draftSchema.parse(JSON.parse(readText(TAB_AREA, key) ?? ''));
    if (rewrite(draft.saved) === draft.base) return draft;
    // Removing secrets made the applied text invalid, so the scenario's generated text is used instead.
    return draft.text === draft.saved ? null : { ...draft, saved: draft.base };
  } catch {
    return null;
  }
}

/** How much of the text a reload would find. */
type Kept = 'all' | 'part' | 'none';

/** Text that can be regenerated from the scenario is not stored. */
function keep(key: string, { text, base, saved }: Draft): Kept {
  writeText(TAB_AREA, key, null);
  if (text === base) return 'all';
  const stored = { base, text: withoutSecrets(text, base), saved: saved === base ? base : withoutSecrets(saved, base) };
  if (writeText(TAB_AREA, key, JSON.stringify(stored))) return 'none';
  return stored.text === text ? 'all' : 'part';
}

const ownKey = (): string => draftKey('yaml', useSaveState.getState().draftOwner);

/** The open scenario's draft. It outlives the editor and, through the tab's storage, a reload. */
export const useDraft = create<{ draft: Draft | null; kept: Kept }>(() => ({ draft: read(ownKey()), kept: 'all' }));

const setDraft = (draft: Draft): void => useDraft.setState({ draft, kept: keep(ownKey(), draft) });

/** Drafts of previously open scenarios that storage does not hold in full. */
const setAside = new Map<string, { draft: Draft | null; kept: Kept }>();

usePlayground.subscribe(({ opened }, before) => {
  if (opened === before.opened) return;
  const { draftOwner, previousOwner } = useSaveState.getState();
  const left = useDraft.getState();
  if (left.kept !== 'all') setAside.set(previousOwner, left);
  useDraft.setState(setAside.get(draftOwner) ?? { draft: read(ownKey()), kept: 'all' });
  setAside.delete(draftOwner);
});

addEventListener('beforeunload', (event) => {
  if ([useDraft.getState(), ...setAside.values()].some(({ kept }) => kept === 'none')) event.preventDefault();
});

/** Migrates the first release's draft to the scenario that it was based on, and removes its secrets from storage. */
export function adoptUnownedDraft(): void {
  const draft = read(UNOWNED_DRAFT_KEY);
  writeText(TAB_AREA, UNOWNED_DRAFT_KEY, null);
  const begunFrom = draft && validateScenario(draft.base).scenario;
  if (!draft || !begunFrom) return;
  if (begunFrom.name === usePlayground.getState().scenario.name) setDraft(draft);
  else keep(draftKey('yaml', ownerOfUnsaved(begunFrom)), draft);
}

export function followScenario(written: string): void {
  const { draft } = useDraft.getState();
  const next = draft ? follow(draft, written, rewrite) : freshDraft(written);
  if (next !== draft) setDraft(next);
}

export function editDraft(text: string): void {
  const { draft } = useDraft.getState();
  if (draft && draft.text !== text) setDraft({ ...draft, text });
}

export function forgetDraft(): void {
  writeText(TAB_AREA, ownKey(), null);
  useDraft.setState({ draft: null, kept: 'all' });
}

/** A sealed challenge is not the learner's to read or edit: it holds the hints, the solution and the seal. */
export const editablePart = ({ challenge, ...rest }: Scenario): Scenario =>
  challenge?.seal === undefined ? { ...rest, challenge } : rest;

export const discardEdits = (written: string): void => setDraft(freshDraft(written));

/** Replays the edited scenario to the moment shown, as one step to undo. */
export function applyDraft(): void {
  const { draft } = useDraft.getState();
  const scenario = draft && draft.text !== draft.saved && validateScenario(draft.text).scenario;
  if (!draft || !scenario) return;
  setDraft({ text: draft.text, saved: draft.text, base: writeScenario(scenario) });
  const open = usePlayground.getState().scenario;
  const cleared = Object.fromEntries(Object.keys(open).map((field) => [field, undefined]));
  const sealed = open.challenge?.seal === undefined ? {} : { challenge: open.challenge };
  revise({ ...cleared, ...scenario, ...sealed }, undefined, originAfterEdit(scenario));
}
