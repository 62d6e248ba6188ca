import { create } from 'zustand';
import { readScenario, type ImportNote } from '../../../scenario/read';
import type { Scenario } from '../../../scenario/scenario';
import { writeScenario } from '../../../scenario/write';
import { z } from '../../../scenario/zod';
import { revise } from '../../state/commands';
import { TAB_AREA } from '../../state/storage';
import { keepOriginBefore } from '../export/as-imported';
import { follow, freshDraft, type Draft } from './draft';

const DRAFT_KEY = 'scalescope.draft';
const draftSchema = z.object({ text: z.string(), base: z.string(), saved: z.string() });

function restore(): Draft | null {
  try {
    return draftSchema.parse(JSON.parse(TAB_AREA().getItem(DRAFT_KEY) ?? ''));
  } catch {
    return null;
  }
}

/** False if the browser refuses. A text that can be written again from the scenario is not worth the room. */
function keep(draft: Draft): boolean {
  try {
    TAB_AREA().removeItem(DRAFT_KEY);
    if (draft.text !== draft.base) TAB_AREA().setItem(DRAFT_KEY, JSON.stringify(draft));
    return true;
  } catch {
    return draft.text === draft.base;
  }
}

/** Outlives the editor and, through the tab's storage, a reload. */
export const useDraft = create<{ draft: Draft | null; isKept: boolean }>(() => ({ draft: restore(), isKept: true }));

const setDraft = (draft: Draft): void => useDraft.setState({ draft, isKept: keep(draft) });

addEventListener('beforeunload', (event) => useDraft.getState().isKept || event.preventDefault());

export interface Verdict {
  /** Null unless all of the text can be applied: a refused document would otherwise vanish from the run. */
  scenario: Scenario | null;
  notes: ImportNote[];
}

export function judge(text: string): Verdict {
  const { scenario, hasScenarioDocument, notes } = readScenario([{ name: 'scenario.yaml', text }]);
  const isWhole = hasScenarioDocument && !notes.some(({ severity }) => severity === 'refused');
  return { scenario: isWhole ? scenario : null, notes };
}

function rewrite(text: string): string | null {
  const { scenario } = judge(text);
  return scenario && writeScenario(scenario);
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

export const discardEdits = (written: string): void => setDraft(freshDraft(written));

/** Replays the edited scenario to the moment shown, as one step to undo. */
export function applyDraft(): void {
  const { draft } = useDraft.getState();
  const scenario = draft && draft.text !== draft.saved && judge(draft.text).scenario;
  if (!draft || !scenario) return;
  setDraft({ text: draft.text, saved: draft.text, base: writeScenario(scenario) });
  keepOriginBefore(scenario);
  revise({ lesson: undefined, challenge: undefined, ...scenario });
}
